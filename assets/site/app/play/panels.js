/** @import { Session } from "./session.js" */
import { fill, h, set } from "../core/dom.js";
import { hooks } from "../core/hooks.js";

/** @type {Map<string, string>} The tab last picked in each game. */
const picked = new Map();

/**
 * The tabs beside the table.
 * @param {Session} session
 */
export function drawPanels(session) {
  const panels = hooks.panels.filter((panel) => panel.appliesTo?.(session) ?? true);
  const body = h("div.panel", { id: "panel", role: "tabpanel", tabindex: 0 });
  let showing = new AbortController();
  session.signal.addEventListener("abort", () => showing.abort());

  const show = (/** @type {number} */ chosen) => {
    showing.abort();
    showing = new AbortController();
    if (body.hasChildNodes()) picked.set(session.view.game, panels[chosen].id);
    tabs.forEach((tab, at) => set(tab, { "aria-selected": at === chosen, tabindex: at === chosen ? 0 : -1 }));
    set(body, { "aria-labelledby": tabs[chosen].id });
    fill(body, panels[chosen].draw(session, showing.signal));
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
  const leading = panels.find((panel) => panel.leads?.(session))?.id;
  const first = picked.get(session.view.game) ?? leading ?? (session.saved.touched ? "moves" : "rules");
  show(
    Math.max(
      panels.findIndex((panel) => panel.id === first),
      0,
    ),
  );
  return h("section.panels", {}, h("div.tabs", { role: "tablist" }, tabs), body);
}
