/** @import { Badge, Badges, Hint, Worth } from "../types.js" */
import { h } from "../core/dom.js";
import { tr } from "../core/i18n.js";

/** Beyond this, a chance is coloured as good or bad. */
const CLEAR_SCORE = 0.2;

/**
 * What a hint writes on the table.
 * @param {Hint} hint
 * @returns {Badges}
 */
export function hintBadges({ best, seat, lines }) {
  // Points in a game that is scored are neither good nor bad.
  const inPoints = lines.some(({ value }) => Math.abs(value.score) > 1);
  /** @type {Badges} */
  const badges = new Map();
  for (const { id, worth, value } of lines)
    badges.set(id, { label: tr(worth), tone: inPoints ? undefined : toneOf(value) });
  const id = best ?? `seat:${seat}`;
  return badges.set(id, { label: "★", ...badges.get(id), best: true });
}

/**
 * @param {Worth} worth
 * @returns {Badge["tone"]}
 */
function toneOf({ score }) {
  return score > CLEAR_SCORE ? "good" : score < -CLEAR_SCORE ? "bad" : "even";
}

/**
 * @param {Badges} badges
 * @param {string | undefined} id
 */
export function badgeFor(badges, id) {
  const badge = id === undefined ? undefined : badges.get(id);
  return badge && h("span.badge", { "data-tone": badge.tone, "data-best": badge.best }, badge.label);
}
