/** @import { Text } from "../types.js" */
/** @import { Sitting } from "./sitting.js" */
import { fill, h, set } from "../core/dom.js";

/**
 * @typedef {object} Panel A tab beside the table.
 * @property {string} id
 * @property {Text} label
 * @property {boolean} [leads] Whether it is open until the person picks another.
 * @property {(signal: AbortSignal) => Node} draw Called when the tab is picked; `signal` aborts when it is left.
 */

/** @type {Map<string, string>} The tab last picked in each game. */
const picked = new Map();

/**
 * The tabs beside the table.
 * @param {Sitting} sitting
 * @param {Panel[]} panels
 */
export function drawPanels(sitting, panels) {
  const body = h("div.panel", { id: "panel", role: "tabpanel", tabindex: 0 });
  let showing = new AbortController();
  sitting.signal.addEventListener("abort", () => showing.abort());

  const show = (/** @type {number} */ chosen) => {
    showing.abort();
    showing = new AbortController();
    if (body.hasChildNodes()) picked.set(sitting.view.game, panels[chosen].id);
    tabs.forEach((tab, at) => set(tab, { "aria-selected": at === chosen, tabindex: at === chosen ? 0 : -1 }));
    set(body, { "aria-labelledby": tabs[chosen].id });
    fill(body, panels[chosen].draw(showing.signal));
  };
  const tabs = panels.map(({ id, label }, at) => {
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      const step = { ArrowLeft: panels.length - 1, ArrowRight: 1 }[event.key];
      if (!step) return;
      show((at + step) % panels.length);
      tabs[(at + step) % panels.length].focus();
    };
    return h(
      "button",
      { id: `tab-${id}`, role: "tab", "aria-controls": "panel", onclick: () => show(at), onkeydown },
      label,
    );
  });
  // Someone who has not moved yet is more likely to want the rules than an empty list of moves.
  const leading = panels.find((panel) => panel.leads)?.id;
  const first = picked.get(sitting.view.game) ?? leading ?? (sitting.view.hasBegun ? "moves" : "rules");
  const firstAt = panels.findIndex((panel) => panel.id === first);
  show(Math.max(firstAt, 0));
  return h("section.panels", {}, h("div.tabs", { role: "tablist" }, tabs), body);
}
