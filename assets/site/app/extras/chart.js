// The frame that the learning curve and the odds are drawn in.

/** @import { Text } from "../types.js" */
/** @import { Child } from "../core/dom.js" */
import { h, svg } from "../core/dom.js";
import { formatNumber } from "../core/i18n.js";

/** The plot's own coordinates run from 0 to this each way, and stretch to any size. */
export const SPAN = 100;

/**
 * A plot with shares up the side, from 0 to `top`, and labels along the bottom.
 * @param {{ label: Text | string, top: number, ticks: [number, string][], unit: Text }} axes Each tick is at a place from 0 to 1.
 * @param {...(Child | Child[])} marks
 */
export function drawChart({ label, top, ticks, unit }, ...marks) {
  const levels = [1, 0.5, 0];
  const rules = levels.map((level) => svg("path.rule", { d: `M0 ${level * SPAN}H${SPAN}` }));
  const plot = svg("svg", { viewBox: `0 0 ${SPAN} ${SPAN}`, preserveAspectRatio: "none" }, rules, ...marks);
  const side = levels.map((level) => h("span", {}, percent(level * top)));
  const bottom = ticks.map(([at, name]) => h("span", { style: { left: `${at * 100}%` } }, name));
  return h(
    "div.plot",
    { role: "img", "aria-label": label },
    h("div.side", {}, side),
    plot,
    h("div.bottom", {}, bottom),
    h("div.unit", {}, unit),
  );
}

/** @param {number} share */
export function percent(share) {
  return formatNumber(share, { style: "percent", maximumSignificantDigits: 3 });
}

/**
 * The first of 1, 2, 4, 6, 8 and 10 times a power of ten that is at least `value`.
 * @param {number} value
 */
export function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 4, 6, 8].find((step) => step * power >= value) ?? 10);
}
