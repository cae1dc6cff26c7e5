// The line being followed, with the other lines that leave it, the comments and the review's marks.

/** @import { Desk } from "./desk.js" */
/** @import { Row } from "./types.js" */
import { fill, h, refill, set } from "../core/dom.js";
import { text } from "../core/i18n.js";
import { SYMBOLS } from "./chart.js";

/** A long game shows this many steps on either side of the current page. */
const PAGE = 100;

/** @param {Desk} desk */
export function drawMoves(desk) {
  const list = h("div.study-moves", { role: "group", tabindex: 0, "aria-label": text("Moves", "棋譜", "着法") });
  /** @type {Desk["view"] | undefined} */
  let shown;
  desk.watch(() => {
    const { view } = desk;
    if (view === shown) return;
    shown = view;
    const from = Math.max(Math.floor(view.ply / PAGE) - 1, 0) * PAGE;
    const to = from + 3 * PAGE;
    /** @type {Row[]} */
    const rows = desk.ask("rows", from, to);
    const paired = view.seats.length === 2 && view.scene.parts.some((part) => part.type === "grid");
    const jump = (/** @type {number} */ ply, /** @type {import("../types.js").Text} */ label) =>
      h("button.plain.wide", { onclick: () => desk.act("seek", ply) }, label);
    const hadFocus = list.contains(document.activeElement);
    set(list, { "data-paired": paired });
    refill(list, [rows, view.length > to], () => [
      from > 0 && jump(from, text("Earlier moves", "前の手へ", "更早的着法")),
      ...rows.flatMap((row) => drawRow(desk, row, paired)),
      view.length > to && jump(to, text("Later moves", "先の手へ", "之后的着法")),
    ]);
    if (rows.length === 0)
      fill(list, h("p.muted.wide", {}, text("Try a move on the table.", "盤上で手を試せます。", "可以在棋盘上试下。")));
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
 * @param {Desk} desk
 * @param {Row} row
 * @param {boolean} paired Whether the two sides' moves stand in two columns.
 */
function drawRow(desk, { step, mark, others, comment, in_variation: inVariation }, paired) {
  const { number, mover_name: who, text: what, automated } = step;
  const facts = { "data-step": number, "data-kind": mark, "data-automated": automated, "data-variation": inVariation };
  const move = h(
    "button.move",
    {
      ...facts,
      tabindex: -1,
      style: paired ? { "grid-column": 2 - (number % 2) } : {},
      onclick: () => desk.act("seek", number),
    },
    h("i", {}, number),
    !paired && who && h("b", {}, who),
    h("span", {}, what),
    mark && h("em", {}, SYMBOLS[mark]),
  );
  const other = (/** @type {Row["others"][number]} */ [id, words]) =>
    h(
      "button.other-line",
      { "data-other": id, onclick: () => desk.act("enter", number - 1, id) },
      h("i", {}, number),
      words,
    );
  const hasAside = others.length > 0 || comment !== null;
  return [move, hasAside && h("div.aside.wide", {}, comment && h("p", {}, comment), others.map(other))];
}
