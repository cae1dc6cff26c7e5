// The JSON of the analysis board; see crates/web/src/bridge/studying.rs and the engine's `study` module.

import type { Options, Puzzle, Scene, Step, Text, Worth } from "../types.js";

export type Kind = "inaccuracy" | "mistake" | "blunder" | "missed-win" | "missed-defence" | "bad-luck" | "good-luck";
export type Remark = {
  step: number;
  move_number: number | null;
  seat: number;
  played: string;
  kind: Kind;
  better: string[];
  text: Text;
};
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
export type Shape = "triangle" | "square" | "circle" | "cross";
export type Tool = "move" | "black" | "white" | "remove" | "cycle" | "erase" | { mark: Shape } | { label: string };
export type LineSettings = { on: boolean; count: number; endless: boolean };
export type Tone = "good" | "even" | "bad";
export type BestLine = { id: string; worth: Text; tone: Tone; moves: Text };
export type StudyView = {
  game: string;
  options: Options;
  title: string | null;
  rules: Text;
  opening: Text | null;
  seats: [Text, Text][];
  clocks: string[];
  notes: Text[];
  scene: Scene;
  hasBoard: boolean;
  isLive: boolean;
  badges: { id: string; label: Text | null; tone: Tone; best: boolean }[];
  numbers: boolean;
  tool: Tool;
  blackToMove: boolean | null;
  status: Text;
  seat: number | null;
  lastStep: Step | null;
  ply: number;
  length: number;
  variationStart: number | null;
  comment: string | null;
  deleteQuestion: Text | null;
  revision: number;
  isPlaying: boolean;
  beatMs: number;
  lineSettings: LineSettings;
  lines: { lines: BestLine[]; reason: Text | null; depth: number; nodes: number } | null;
  isThinking: boolean;
  canFindWin: boolean;
  isFindingWin: boolean;
  gauge: number | null;
  opponent: string | null;
  awaitsAnswer: boolean;
  canReview: boolean;
  reviewProgress: [number, number] | null;
  review: Review | null;
  puzzles: number;
  chartPly: number;
  remark: Remark | null;
  standing: Text | null;
  toRetry: Remark | null;
};

export type StudySource = "played" | "kept" | "new";
/** The page only carries jobs and reports between the board and a worker. */
export type StudyJob = { id: number; learns: boolean };
export type StudyReport = object;
export type StudyCommand =
  | { type: "seek" | "seek-main"; ply: number }
  | { type: "step"; by: number }
  | { type: "seek-remark" | "switch"; forwards: boolean }
  | { type: "enter"; ply: number; id: string }
  | { type: "autoplay" | "numbers" | "hold"; on: boolean }
  | { type: "beat"; ms: number }
  | { type: "pick" | "play"; id: string }
  | { type: "comment"; text: string }
  | { type: "tool"; tool: Tool }
  | { type: "set-turn"; black: boolean }
  | { type: "set-option"; key: string; value: string }
  | { type: "lines"; settings: LineSettings }
  | { type: "find-win"; by: "fours" | "threats" | null }
  | { type: "play-on"; opponent: string }
  | { type: "report"; job: number; report: StudyReport }
  | { type: "leave-variation" | "turn" | "mirror" | "promote" | "delete" | "empty-board" }
  | { type: "review" | "cancel-review" | "show-better" | "retry" | "stop-playing" | "tick" | "flush" };
export type StudyEffect =
  | { type: "show"; moved: boolean; stepped: boolean }
  | { type: "say"; text: Text; isRefusal: boolean }
  | { type: "reviewed"; verdict: Text }
  | { type: "puzzles"; puzzles: Puzzle[] }
  | { type: "start"; job: StudyJob }
  | { type: "cancel"; job: number }
  | { type: "wake"; at: number }
  | { type: "save"; beside: boolean }
  | { type: "assisted" }
  | { type: "bookmark" };
export type FileSummary = {
  format: string;
  count: number;
  notes: Text[];
  error: Text | null;
  moves: number;
};
