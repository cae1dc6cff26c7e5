// The JSON that the engine sends; see crates/web/src/bridge and the engine's `scene` module.

export type Lang = "en" | "ja" | "zh";
export type Text = Record<Lang, string>;
export type Value = number | boolean | string | Value[];
export type Options = Record<string, Value>;

export type OptionKind =
  | { type: "int"; min: number; max: number }
  | { type: "choice"; choices: [Value, Text][] }
  | { type: "flag" }
  | { type: "word"; form: Text }
  | { type: "list"; item: OptionKind; min: number; max: number };
export type OptionSpec = { key: string; label: Text; kind: OptionKind; default: Value | null; advanced: boolean };
export type GameInfo = {
  id: string;
  name: Text;
  summary: Text;
  rules: Text;
  options: OptionSpec[];
  presets: { id: string; label: Text; options: Options }[];
  seats_after_setup: boolean;
};
export type Opponent = { id: string; name: Text; think_ms: number; learns: boolean };
export type Game = { info: GameInfo; opponents: Opponent[]; extras: Extra[] };

export type Action = { id: string; legal: boolean };
export type Piece = "black" | "white" | "cross" | "nought" | "red" | "yellow" | { letter: string };
export type Cell = { piece: Piece | null; action: Action | null; mark: string | null; last: boolean };
export type Grid = { type: "grid"; width: number; height: number; style: string; cells: Cell[]; ghost: Piece | null };
export type Card = {
  name: Text;
  text: Text | null;
  art: string | null;
  tone: string;
  count: number;
  selected: boolean;
  face_down: boolean;
  action: Action | null;
};
export type Cards = { type: "cards"; title: Text; role: string; cards: Card[]; slots: number };
export type Take = { prefix: string; min: number; max: number; legal: boolean };
export type Pile = { type: "pile"; title: Text; count: number; take: Take | null };
export type Wheel = { type: "wheel"; lamps: string[]; lit: number | null; spinning: boolean };
export type Counter = { type: "counter"; label: Text; value: string; art: string | null };
export type Note = { type: "note"; text: Text; call: boolean };
export type Part = Grid | Cards | Pile | Wheel | Counter | Note;
export type Scene = { theme: string; prompt: Text | null; parts: Part[]; buttons: { id: string; label: Text }[] };

export type Step = {
  number: number;
  mover: number | "chance" | null;
  mover_name: Text | null;
  id: string | null;
  automated: boolean;
  text: Text;
  cue: string;
  pace: "quick" | "normal" | "slow";
};
export type Verdict = "win" | "draw" | "loss";
export type Outcome = { reason: string; scores: number[]; verdicts: Verdict[]; text: Text };
export type View = {
  game: string;
  options: Options;
  seed: string;
  scene: Scene;
  next: "person" | "opponent" | "automatic" | "seat" | "over";
  seat: number | null;
  seats: { name: Text; player: string; playerName: Text }[];
  person: number | null;
  status: Text;
  outcome: Outcome | null;
  lastStep: Step | null;
  ply: number;
  length: number;
  canUndo: boolean;
  canRedo: boolean;
  assisted: boolean;
};

export type Worth = { score: number; exact: boolean; plies: number | null };
export type Advice = {
  best: string;
  reason: Text | null;
  lines: { moves: string[]; value: Worth }[];
  winning: string[] | null;
  nodes: number;
  depth: number;
};
export type Tally = { wins: number; draws: number; losses: number; assisted: number; best_score: number | null };

/** What is written beside the cell, card or button of a move. */
export type Badge = { label: string; tone?: "good" | "bad" | "even"; best?: boolean };
/** Badges by move id. */
export type Badges = Map<string, Badge>;

export type Extra = "memory" | "odds" | "table" | "purse";
export type Results = { wins: number; draws: number; losses: number };
export type Recollection = { id: string; node: string | null; results: Results; opinion: number | null };
export type Spot = { scene: Scene; caption: Text; moves: Recollection[] };
export type Exam = { games: number; wins: number; losses: number };
export type Bar = { from: number; to: number; chance: number };
