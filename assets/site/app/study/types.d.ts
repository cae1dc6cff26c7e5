// The JSON of the analysis board; see crates/web/src/bridge/studying.rs and the engine's `review` module.

import type { Options, Scene, Step, Text, Worth } from "../types.js";

export type Kind = "inaccuracy" | "mistake" | "blunder" | "missed-win" | "missed-defence" | "bad-luck" | "good-luck";
export type Remark = { step: number; seat: number; played: string; kind: Kind; better: string[]; text: Text };
export type Review = {
  seat: number;
  plies: number;
  chart: { ply: number; worth: Worth }[];
  range: [number, number];
  remarks: Remark[];
  losing_step: number | null;
  summary: Text[];
};
export type Row = {
  step: Step;
  mark: Kind | null;
  others: [string, Text][];
  comment: string | null;
  in_variation: boolean;
};
export type StudyView = {
  game: string;
  options: Options;
  scene: Scene;
  status: Text;
  seats: [Text, Text][];
  seat: number | null;
  lastStep: Step | null;
  ply: number;
  length: number;
  variationStart: number | null;
  comment: string | null;
  remark: Remark | null;
  standing: Text | null;
  reviewed: boolean;
  stepToRetry: number | null;
  opponent: string | null;
  awaitsAnswer: boolean;
  canSetUp: boolean;
  changed: boolean;
};
export type Reading = {
  format: string;
  count: number;
  notes: Text[];
  error: Text | null;
  moves: number;
};
