/** @import { Advice, Badge, Badges, Worth } from "../types.js" */
import { h } from "../core/dom.js";
import { formatNumber, text, tr } from "../core/i18n.js";

/** Beyond this, a chance is coloured as good or bad. */
const CLEAR_SCORE = 0.2;

/**
 * What a hint writes on the table.
 * @param {Advice} advice
 * @returns {Badges}
 */
export function badgesOf(advice) {
  const inPoints = advice.lines.some(({ value }) => Math.abs(value.score) > 1);
  /** @type {Badges} */
  const badges = new Map(
    (advice.winning ?? []).map((id) => [id, describeWorth({ score: 1, exact: true, plies: null })]),
  );
  for (const { moves, value } of advice.lines) if (moves.length) badges.set(moves[0], describeWorth(value, inPoints));
  return badges.set(advice.best, { label: "★", ...badges.get(advice.best), best: true });
}

/**
 * A forced result, a chance of winning, or the points expected in a game that is scored.
 * @param {Worth} worth
 * @returns {Badge}
 */
export function describeWorth({ score, exact, plies }, inPoints = Math.abs(score) > 1) {
  if (inPoints)
    return { label: formatNumber(score, { maximumFractionDigits: Math.abs(score) < 100 ? 1 : 0 }), tone: "even" };
  const tone = score > CLEAR_SCORE ? "good" : score < -CLEAR_SCORE ? "bad" : "even";
  if (exact && score === 0) return { label: tr(text("Draw", "引分", "和")), tone };
  if (exact && Math.abs(score) === 1) {
    const [en, ja, zh] = score > 0 ? ["Win", "勝ち", "胜"] : ["Loss", "負け", "负"];
    return {
      label: tr(plies ? text(`${en} in ${plies}`, `${plies}手で${ja}`, `${plies}步${zh}`) : text(en, ja, zh)),
      tone,
    };
  }
  // An estimate never claims certainty.
  return { label: `${Math.min(Math.max(Math.round((score + 1) * 50), 1), 99)}%`, tone };
}

/**
 * @param {Badges} badges
 * @param {string | undefined} id
 */
export function badgeFor(badges, id) {
  const badge = id === undefined ? undefined : badges.get(id);
  return badge && h("span.badge", { "data-tone": badge.tone, "data-best": badge.best }, badge.label);
}
