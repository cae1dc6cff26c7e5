// The data of puzzles and lessons; see crates/web/src/bridge/learning.rs and the engine's `exercise` module.

import type { Scene, Step, Text, Tone } from "../types.js";

/** The page only carries puzzles and rulings about. */
export type Puzzle = { game: string };
export type Ruling = { type: string };
export type Problem = { puzzle: Puzzle | null; fault: Text | null };
export type Course = { type: string; theme?: string };
export type Offered = { course: Course; name: Text; about: Text };
export type ExerciseAction = "hint" | "retry" | "reveal" | "continue" | "next" | "analyse" | "play";
export type ExerciseView = {
  game: string;
  title: Text;
  task: Text;
  words: Text;
  tone: Tone;
  facts: Text[];
  scene: Scene;
  ply: number;
  recent: Step[];
  isLive: boolean;
  isJudging: boolean;
  pointed: string[];
  actions: [ExerciseAction, Text][];
  link: string | null;
};
export type ExerciseCommand =
  | { type: "play"; input: string }
  | { type: "act"; action: ExerciseAction }
  | { type: "ruled"; ruling: Ruling }
  | { type: "tick" };
export type ExerciseEffect =
  | { type: "show"; step: Step }
  | { type: "refuse"; why: Text }
  | { type: "judge"; job: object }
  | { type: "update" }
  | { type: "ended"; isSuccess: boolean };
