// The line being followed, with the other lines that leave it, the comments and the review's marks.

/** @import { Board } from "./board.js" */
/** @import { Row } from "./types.js" */
import { fill, h, refill, set } from "../core/dom.js";
import { formatNumber, text } from "../core/i18n.js";
import { SYMBOLS } from "./chart.js";

/** A long game shows this many steps on either side of the current page. */
const PAGE = 100;
/** @type {Intl.NumberFormatOptions} */
const SECONDS = { style: "unit", unit: "second", unitDisplay: "narrow", maximumFractionDigits: 1 };

/** @param {Board} board */
export function drawMoves(board) {
  const list = h("div.study-moves", { role: "group", tabindex: 0, "aria-label": text("Moves") });
  let shown = -1;
  board.watch(() => {
    const { view } = board;
    if (view.revision === shown) return;
    shown = view.revision;
    const from = Math.max(Math.floor(view.ply / PAGE) - 1, 0) * PAGE;
    const to = from + 3 * PAGE;
    const rows = board.rows(from, to);
    const paired = view.seats.length === 2 && view.hasBoard;
    const jump = (/** @type {number} */ ply, /** @type {import("../types.js").Text} */ label) =>
      h("button.plain.wide", { onclick: () => board.send({ type: "seek", ply }) }, label);
    const hadFocus = list.contains(document.activeElement);
    set(list, { "data-paired": paired });
    refill(list, [rows, view.length > to], () => [
      from > 0 && jump(from, text("Earlier moves")),
      ...rows.flatMap((row) => drawRow(board, row, paired)),
      view.length > to && jump(to, text("Later moves")),
    ]);
    if (rows.length === 0) fill(list, h("p.muted.wide", {}, text("Try a move on the table.")));
    for (const move of list.querySelectorAll("[aria-current]")) move.removeAttribute("aria-current");
    const current = list.querySelector(`[data-step="${view.ply}"]`);
    current?.setAttribute("aria-current", "step");
    if (hadFocus && !list.contains(document.activeElement)) list.focus({ preventScroll: true });
    // Not scrollIntoView, which would move the page too.
    requestAnimationFrame(() =>
      list.scrollTo(0, current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 : 0),
    );
  });
  return list;
}

/**
 * @param {Board} board
 * @param {Row} row
 * @param {boolean} paired Whether the two sides' moves stand in two columns.
 */
function drawRow(board, { step, mark, others, comment, in_variation: inVariation }, paired) {
  const { number, move_number: shown, mover_name: who, text: what, automated, ms } = step;
  const facts = { "data-step": number, "data-kind": mark, "data-automated": automated, "data-variation": inVariation };
  const move = h(
    "button.move",
    {
      ...facts,
      tabindex: -1,
      style: paired ? { "grid-column": shown === null ? "1 / -1" : 2 - (shown % 2) } : {},
      onclick: () => board.send({ type: "seek", ply: number }),
    },
    h("i", {}, shown),
    (!paired || shown === null) && who && h("b", {}, who),
    h("span", {}, what),
    mark && h("em", {}, SYMBOLS[mark]),
    typeof ms === "number" && h("small", {}, formatNumber(ms / 1000, SECONDS)),
  );
  const other = (/** @type {Row["others"][number]} */ [id, words]) =>
    h(
      "button.other-line",
      { "data-other": id, onclick: () => board.send({ type: "enter", ply: number - 1, id }) },
      h("i", {}, shown),
      words,
    );
  const hasAside = others.length > 0 || comment !== null;
  return [move, hasAside && h("div.aside.wide", {}, comment && h("p", {}, comment), others.map(other))];
}
