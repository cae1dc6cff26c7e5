// The choice of a clock, in a form.

import { chips, field } from "../core/controls.js";
import { h } from "../core/dom.js";
import { usualClocks } from "../core/engine.js";
import { text } from "../core/i18n.js";

export const CLOCK = text("Clock");
const CUSTOM = "custom";
const FIRST_CUSTOM = "20+10";

/**
 * A clock as the engine reads it.
 * @param {number} initialMs
 * @param {number} incrementMs
 */
export function writeClock(initialMs, incrementMs) {
  return `${Number((initialMs / 60_000).toFixed(5))}+${incrementMs / 1000}`;
}

/**
 * The usual clocks, and one's own. What is typed goes to the engine as it is, to be checked there.
 * @param {string} clock Minutes and seconds a move, such as `5+3`; or empty for none.
 * @param {(clock: string) => void} change
 */
export function clockField(clock, change) {
  const usual = usualClocks();
  const isCustom = clock !== "" && !usual.includes(clock);
  const [minutes, seconds] = (isCustom ? clock : FIRST_CUSTOM).split("+");
  const numeric = { inputmode: "decimal", autocomplete: "off" };
  const initial = h("input", { ...numeric, name: "minutes", value: minutes });
  const increment = h("input", { ...numeric, name: "increment", value: seconds });
  const typed = () => `${initial.value}+${increment.value || 0}`;
  const custom = h(
    "div.fields",
    { hidden: !isCustom, oninput: () => change(typed()) },
    field(text("Minutes each"), initial),
    field(text("Seconds added a move"), increment),
  );
  const choose = (/** @type {string} */ chosen) => {
    custom.hidden = chosen !== CUSTOM;
    custom.scrollIntoView({ block: "nearest" });
    change(chosen === CUSTOM ? typed() : chosen);
  };
  /** @type {Parameters<typeof chips>[2]} */
  const choices = [["", text("None")]];
  for (const clock of usual) choices.push([clock, clock]);
  choices.push([CUSTOM, text("Custom")]);
  const legend = text("Clock (minutes + seconds a move)");
  return h("div.stacked", {}, chips("clock", legend, choices, isCustom ? CUSTOM : clock, choose), custom);
}
