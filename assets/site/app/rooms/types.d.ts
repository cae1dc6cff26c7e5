// What the client for rooms gives and takes; see the engine's `session::room`.

import type { Options, Step, Text, View } from "../types.js";

export type RoomSeat = {
  player: string;
  name: string | null;
  open: boolean;
  connected: boolean;
  score: number;
  rematch: boolean;
};

export type RoomInfo = {
  id: string;
  game: string;
  options: Options;
  clock: View["clock"];
  public: boolean;
  phase: "waiting" | "playing" | "over";
  you: number | null;
  seats: RoomSeat[];
  spectators: number;
  round: number;
  next: string | null;
};

export type RoomView = {
  link: "connecting" | "live" | "reconnecting" | "closed";
  notice: Text | null;
  info: RoomInfo | null;
  claimAt: number | null;
  canClaim: boolean;
  canRematch: boolean;
};

export type RoomAction =
  { type: "claim" | "rematch" | "decline" | "leave" } | { type: "computer"; player: string; seat?: number };

export type RoomEffect =
  | { type: "connect" | "disconnect" | "yourTurn" | "unseated" }
  | { type: "finished" }
  | { type: "send"; text: string }
  | { type: "show"; step: Step }
  | { type: "tell"; text: Text }
  | { type: "store"; record: string; seat: number }
  | { type: "rematch"; room: string };
