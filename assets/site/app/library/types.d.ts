// The data of the library and of backups; see crates/web/src/bridge/library.rs and the engine's `library` module.

import type { Text, Verdict } from "../types.js";

export type Filter = Partial<
  Record<"shelf" | "words" | "game" | "rule" | "player" | "opening" | "result" | "from" | "to", string>
>;
export type Listed = {
  shelf: string;
  number: number;
  game: string;
  title: Text;
  players: Text;
  result: Text;
  verdict: Verdict | null;
  facts: Text;
  hasComments: boolean;
  isReviewed: boolean;
  /** SVG. */
  picture: string | null;
};
export type Found = { total: number; rows: Listed[] };
export type Continuation = { id: string; label: Text; games: number; wins: number; draws: number; losses: number };
export type Exploration = { games: number; moves: Continuation[]; examples: Listed[] };
/** `about` is the engine's stored form of it. */
export type Collection = { id: string; name: string; about: string; games: number };
export type Indexed = Collection & { runs: string[]; report: Text[] };
export type BackedUpGame = { link: string; updated: number; study: boolean; notes?: Record<string, any> };
