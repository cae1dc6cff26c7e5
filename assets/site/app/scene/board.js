// What is drawn on a board: its pieces, and what is written on them.

/** @import { Badge, Cell, Palette, Piece, Sign, Text } from "../types.js" */
import { h, svg } from "../core/dom.js";
import { text, tr } from "../core/i18n.js";
import { css, inkOn, seatColour } from "./colours.js";

const PIECE_NAMES = {
  black: text("Black"),
  white: text("White"),
  red: text("Red"),
  yellow: text("Yellow"),
  cross: "X",
  nought: "O",
};
/** @type {Record<string, Text>} */
const MARK_NAMES = {
  winning: text("winning line"),
  forbidden: text("forbidden"),
  offered: text("offered"),
  twin: text("symmetrical to an offer"),
};
const SHAPES = {
  triangle: { name: text("triangle"), d: "M50 18L80 70H20Z" },
  square: { name: text("square"), d: "M26 26H74V74H26Z" },
  circle: { name: text("circle"), d: "M23 50a27 27 0 1 0 54 0a27 27 0 1 0-54 0" },
  cross: { name: text("cross"), d: "M27 27L73 73M73 27L27 73" },
};
/** A cell has room for this many characters of a label. */
const LABEL_LENGTH = 4;

/**
 * What a screen reader says of a cell, after its name.
 * @param {Cell} cell
 * @param {Text[]} seatNames
 */
export function describeCell({ piece, mark, last, barred, sign }, seatNames) {
  return [
    piece && nameOf(piece, seatNames),
    sign && ("shape" in sign ? SHAPES[sign.shape].name : wordsOf(sign)),
    MARK_NAMES[mark ?? ""],
    barred && !piece && text("not allowed now"),
    last && text("last move"),
  ];
}

/** @param {{ number: number } | { label: string }} sign */
function wordsOf(sign) {
  return "number" in sign ? String(sign.number) : sign.label;
}

/** @param {Sign} sign */
export function drawSign(sign) {
  if ("shape" in sign) {
    const shape = svg("svg", { viewBox: "0 0 100 100" }, svg("path", { d: SHAPES[sign.shape].d }));
    return h("span.sign", { "data-shape": sign.shape }, shape);
  }
  const shown = [...wordsOf(sign)].slice(0, LABEL_LENGTH);
  return h("span.sign", { "data-length": shown.length }, shown.join(""));
}

/**
 * A badge's figure alone, for a cell too small for its words: 56 for "56%", and +5 for "win in 5".
 * @param {Badge} badge
 */
export function briefly({ label, tone }) {
  const words = tr(label);
  const figure = words.match(/\d+/)?.[0] ?? "";
  if (words.endsWith("%")) return figure;
  return tone ? { good: "+", bad: "−", even: "=" }[tone] + figure : words;
}

/**
 * A shade over the cells where the next piece may not go, as one shape so that it has no seams.
 * @param {number[]} barred
 * @param {number} width
 */
export function drawShade(barred, width) {
  const d = barred.map((at) => `M${at % width} ${Math.floor(at / width)}h1v1h-1z`).join("");
  return barred.length > 0 && svg("path", { d });
}

/** @param {Piece} piece */
export function kindOf(piece) {
  return typeof piece === "string" ? piece : Object.keys(piece)[0];
}

/**
 * The seat that a piece belongs to, if it has that seat's colour, and what is written on it.
 * @param {Piece} piece
 * @returns {[seat?: number, glyph?: string | null]}
 */
function ownerOf(piece) {
  if (typeof piece === "string") return [];
  return "letter" in piece ? [undefined, piece.letter] : "disc" in piece ? piece.disc : piece.glyph;
}

/**
 * @param {Piece} piece
 * @param {Text[]} seatNames
 */
function nameOf(piece, seatNames) {
  if (typeof piece === "string") return PIECE_NAMES[piece];
  const [seat, glyph] = ownerOf(piece);
  return [seat === undefined ? "" : tr(seatNames[seat] ?? `${seat + 1}`), glyph].filter(Boolean).join(" ");
}

/**
 * @param {Piece} piece
 * @param {string} classes
 * @param {Palette} palette
 * @param {Element} [art] In place of its usual look.
 */
export function drawPiece(piece, classes, palette, art) {
  const strokes = { cross: "M22 20Q48 46 79 80M78 21Q52 45 21 79", nought: "M52 18C8 18 7 82 50 82C93 82 94 20 44 19" };
  const stroke = strokes[/** @type {keyof strokes} */ (piece)];
  const [seat, glyph] = ownerOf(piece);
  const face = art ?? (stroke ? svg("svg", { viewBox: "0 0 100 100" }, svg("path", { d: stroke })) : glyph);
  const colour = seat === undefined ? undefined : seatColour(palette, seat);
  const style = colour === undefined ? {} : { "--body": css(colour), "--on-body": inkOn(colour) };
  return h("span", { class: classes, "data-piece": kindOf(piece), "data-written": Boolean(art ?? glyph), style }, face);
}

/**
 * A stroke along each of the longest straight runs of winning cells.
 * @param {number[]} winning
 * @param {number} width
 */
export function strikeThrough(winning, width) {
  const has = (/** @type {number} */ x, /** @type {number} */ y) =>
    x >= 0 && x < width && winning.includes(y * width + x);
  const runs = winning.flatMap((at) => {
    const [x, y] = [at % width, Math.floor(at / width)];
    return [
      [1, 0],
      [0, 1],
      [1, 1],
      [-1, 1],
    ].map(([dx, dy]) => {
      let steps = 0;
      while (!has(x - dx, y - dy) && has(x + (steps + 1) * dx, y + (steps + 1) * dy)) steps += 1;
      return { steps, d: `M${x + 0.5} ${y + 0.5}l${steps * dx} ${steps * dy}` };
    });
  });
  const longest = Math.max(2, ...runs.map((run) => run.steps));
  return runs.filter((run) => run.steps === longest).map(({ d }) => svg("path", { d, pathLength: 1 }));
}
