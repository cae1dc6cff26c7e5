/** @import { Advice, Badge, Badges, Hint, Worth } from "../types.js" */
import { h } from "../core/dom.js";
import { describeWorth as wordsFor } from "../core/engine.js";
import { formatNumber, tr } from "../core/i18n.js";

/** Beyond this, a chance is coloured as good or bad. */
const CLEAR_SCORE = 0.2;

/**
 * What a hint writes on the table.
 * @param {Hint} hint
 * @returns {Badges}
 */
export function hintBadges({ best, seat, lines }) {
  const inPoints = lines.some(({ value }) => Math.abs(value.score) > 1);
  /** @type {Badges} */
  const badges = new Map();
  for (const { id, worth, value } of lines) badges.set(id, { ...describeWorth(value, inPoints), label: tr(worth) });
  const id = best ?? `seat:${seat}`;
  return badges.set(id, { label: "★", ...badges.get(id), best: true });
}

/**
 * What a search writes on the table.
 * @param {Advice} advice
 * @returns {Badges}
 */
export function badgesOf(advice) {
  const inPoints = advice.lines.some(({ value }) => Math.abs(value.score) > 1);
  const won = describeWorth({ score: 1, exact: true, plies: null });
  /** @type {Badges} */
  const badges = new Map(advice.winning?.map((id) => [id, won]));
  for (const { moves, value } of advice.lines) {
    if (moves.length) badges.set(moves[0], describeWorth(value, inPoints));
  }
  return badges.set(advice.best, { label: "★", ...badges.get(advice.best), best: true });
}

/**
 * A forced result, a chance of winning, or the points expected in a game that is scored.
 * @param {Worth} worth
 * @returns {Badge}
 */
export function describeWorth(worth, inPoints = Math.abs(worth.score) > 1) {
  const { score } = worth;
  if (inPoints) return { label: formatNumber(score, { maximumFractionDigits: Math.abs(score) < 100 ? 1 : 0 }) };
  const tone = score > CLEAR_SCORE ? "good" : score < -CLEAR_SCORE ? "bad" : "even";
  return { label: tr(wordsFor(worth)), tone };
}

/**
 * @param {Badges} badges
 * @param {string | undefined} id
 */
export function badgeFor(badges, id) {
  const badge = id === undefined ? undefined : badges.get(id);
  return badge && h("span.badge", { "data-tone": badge.tone, "data-best": badge.best }, badge.label);
}
