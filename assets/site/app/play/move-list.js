/** @import { Step } from "../types.js" */
/** @import { Panel } from "./panels.js" */
/** @import { Sitting } from "./sitting.js" */
import { fill, h } from "../core/dom.js";
import { formatNumber, text } from "../core/i18n.js";
import { stepsIn } from "./sitting.js";

/** A long game shows this many steps at a time. */
const PAGE = 200;

/**
 * @param {Sitting} sitting
 * @returns {Panel}
 */
export function movesPanel(sitting) {
  return { id: "moves", label: text("Moves"), draw: (signal) => drawMoves(sitting, signal) };
}

/**
 * @param {Sitting} sitting
 * @param {AbortSignal} signal
 */
function drawMoves(sitting, signal) {
  const list = h("ol.move-list");
  const none = h("p.muted", {}, text("No moves yet."));
  let room = PAGE;
  let shownPly = -1;
  const showAll = () => {
    const { ply } = sitting.view;
    fill(list, sitting.steps(Math.max(ply - room, 0), ply).map(drawStep));
  };
  const showEarlier = () => {
    room += PAGE;
    showAll();
    earlier.hidden = shownPly <= room;
  };
  const earlier = h("button", { onclick: showEarlier }, text("Earlier moves"));
  sitting.watch((news) => {
    const { ply } = sitting.view;
    const steps = stepsIn(news);
    if (ply === shownPly) return;
    if (shownPly >= 0 && ply === shownPly + steps.length) list.append(...steps.map(drawStep));
    else showAll();
    while (list.children.length > room) list.firstElementChild?.remove();
    shownPly = ply;
    earlier.hidden = ply <= room;
    none.hidden = ply > 0;
    requestAnimationFrame(() => list.closest(".panel")?.scrollTo(0, list.scrollHeight));
  }, signal);
  return h("div", {}, none, earlier, list);
}

/** @param {Step} step */
function drawStep({ move_number: number, mover_name: who, text: what, automated, ms }) {
  const seconds = { style: /** @type {const} */ ("unit"), unit: "second", maximumFractionDigits: 1 };
  const time = typeof ms === "number" && !automated && h("small", {}, formatNumber(ms / 1000, seconds));
  const parts = [h("i", {}, number), who && h("b", {}, who), h("span", {}, what), time];
  return h("li", { "data-automated": automated }, parts);
}
