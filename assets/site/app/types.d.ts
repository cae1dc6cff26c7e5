// The data that crosses to and from the wasm; see crates/web/src/bridge and the engine's `scene` module.

export type * from "./learn/types.js";
export type * from "./library/types.js";
export type * from "./play/types.js";
export type * from "./rooms/types.js";
export type * from "./study/types.js";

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
  presets: { id: string; label: Text; options: Options; clock: [initialMs: number, incrementMs: number] | null }[];
  seats_after_setup: boolean;
};
export type Opponent = { id: string; name: Text; think_ms: number; learns: boolean };
export type Game = { info: GameInfo; opponents: Opponent[]; extras: Extra[]; hasLesson: boolean };

export type Action = { id: string; legal: boolean };
export type Button = { id: string; label: Text };
export type Piece =
  | ("black" | "white" | "cross" | "nought" | "red" | "yellow")
  | { letter: string }
  | { disc: [seat: number, glyph: string | null] }
  | { glyph: [seat: number, glyph: string] };
export type Tint = "light" | "dark" | { seat: number };
export type Palette = { seats: number[]; squares: [number, number]; table: number | null };
export type Route = { action: Action; label: Text; places: number[] };
export type Selection = { path: number[]; targets: number[]; choices: Button[]; play: string | null };
export type BoardPlan = { names: string[]; below: string[]; beside: string[]; indents: number[]; isTiled: boolean };
export type Art = { cover: string | null; icon: string | null; pictures: Record<string, string> };
export type Sign = { number: number } | { label: string } | { shape: "triangle" | "square" | "circle" | "cross" };
export type Orientation = { transposed: boolean; mirrored: boolean; flipped: boolean };
export type Cell = {
  piece: Piece | null;
  action: Action | null;
  mark: string | null;
  last: boolean;
  tint?: Tint;
  hole?: boolean;
  name?: string;
  art?: string;
  flipped?: boolean;
  barred?: boolean;
  sign?: Sign;
};
export type Grid = {
  type: "grid";
  width: number;
  height: number;
  style: string;
  cells: Cell[];
  ghost: Piece | null;
  routes?: Route[];
  labels?: [string[], string[]];
  edges?: [number, number];
  trail?: number[];
  orientation?: Orientation;
};
export type Card = {
  name: Text;
  text: Text | null;
  art: string | null;
  suit?: string;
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
export type Die = { face: number; held: boolean; action: Action | null };
export type Dice = { type: "dice"; title: Text; dice: Die[]; holds: Route[] };
export type Part = Grid | Cards | Pile | Wheel | Counter | Note | Dice;
export type Scene = {
  theme: string;
  prompt: Text | null;
  parts: Part[];
  buttons: Button[];
  palette: Palette;
  seat_names?: Text[];
};

export type Step = {
  number: number;
  mover: number | "chance" | null;
  move_number: number | null;
  mover_name: Text | null;
  id: string | null;
  automated: boolean;
  text: Text;
  cue: string;
  /** How long it took, in a timed game. */
  ms?: number | null;
  pace: "quick" | "normal" | "slow";
};
export type Verdict = "win" | "draw" | "loss";
export type Outcome = { reason: string; scores: number[]; verdicts: Verdict[]; text: Text };
export type Summary = {
  game: string;
  options: Options;
  seed: string;
  title: string | null;
  seats: { name: Text; playerName: Text }[];
  person: number | null;
  outcome: Outcome | null;
  ply: number;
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
export type RememberedMove = { id: string; node: string | null; results: Results; opinion: number | null };
export type MemoryNode = { scene: Scene; caption: Text; moves: RememberedMove[] };
export type CurvePoint = { games: number; wins: number; losses: number };
export type Bar = { from: number; to: number; chance: number };
export type Learning = { games: number; text: Text; curve: CurvePoint[] };
export type Odds = { figures: [Text, string][]; bars: Bar[]; mean: number; options: Options };
export type TablePage = {
  table: { note: Text; columns: Text[]; options: string[] };
  rows: string[][];
  first: number;
  total: number;
  /** The row of the position being played. */
  current: number | null;
};

export type Start = {
  game: string;
  options?: Options;
  /** `human` or an opponent's id for each seat. */
  players?: string[];
  /** Digits, since a number would lose some of them. */
  seed?: string;
  /** Minutes and seconds a move, such as `5+3`. */
  clock?: string;
  date?: string;
  offerSeats?: boolean;
};
