// The data of the engine's `session` module. Times are milliseconds.

import type { Options, Outcome, Scene, Step, Text, Worth } from "../types.js";

export type Seat = {
  name: Text;
  /** `human`, or an opponent's id. */
  player: string;
  playerName: Text;
  clockMs: number | null;
  /** The moment from which its clock runs down, on the clock of the view's `now`. */
  runsFrom: number | null;
  hasLeft: boolean;
};
export type Hint = {
  best: string | null;
  seat: number | null;
  text: Text;
  lines: { id: string; label: Text; worth: Text; value: Worth }[];
};
export type OfferKind = "draw" | "takeback";
export type Spin = { lamps: number; lamp: number; stopsAt: number; ms: number };
export type Abilities = {
  play: boolean;
  undo: boolean;
  redo: boolean;
  hint: boolean;
  pause: boolean;
  handOver: boolean;
  resign: number[];
  offerDraw: number[];
  offerTakeback: number[];
  answerOffer: number[];
};
export type View = {
  game: string;
  options: Options;
  clock: { initial_ms: number; increment_ms: number } | null;
  now: number;
  ply: number;
  hasBegun: boolean;
  turn: number | "chance" | null;
  waiting: "person" | "opponent" | "automatic" | "seat" | "over";
  you: number | null;
  scene: Scene;
  moves: string[];
  seats: Seat[];
  status: Text;
  recent: Step[];
  outcome: Outcome | null;
  remark: Text | null;
  fault: Text | null;
  notes: { kind: string; label: Text; text: Text }[];
  paused: boolean;
  spin: Spin | null;
  /** At a shared screen, the seat that it must be passed to. */
  passTo: number | null;
  thinking: { forHint: boolean; progress: Text } | null;
  hint: Hint | null;
  offer: { kind: OfferKind; agreed: number[] } | null;
  can: Abilities;
};

export type Command =
  | { type: "play"; input: string }
  | { type: "reveal" }
  | { type: "chooseSeat" | "resign" | "decline"; seat: number }
  | { type: "offer"; seat: number; kind: OfferKind }
  | { type: "handOver"; seat: number; player: string }
  | { type: "setBeat"; ms: number }
  | { type: "undo" | "redo" | "hint" | "consult" | "pause" | "resume" | "skip" | "close" };

export type Kept = "statistics" | "purse" | "memory";
export type Task = { id: number; seat: number; opponent: string; lines: number; ms: number; learns: boolean };
/** The effects that a screen shows. */
export type News = { type: "show"; step: Step } | { type: "tell"; text: Text } | { type: "finished" };
export type Effect =
  News | { type: "update"; kept: Kept } | { type: "save" } | { type: "think"; task: Task } | { type: "stopThinking" };
