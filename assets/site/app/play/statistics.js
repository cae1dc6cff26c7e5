/** @import { Game, Tally } from "../types.js" */
/** @import { Panel } from "./panels.js" */
import { fill, h } from "../core/dom.js";
import { tallies as talliesOf } from "../core/engine.js";
import { formatNumber, text, textIn } from "../core/i18n.js";
import { statistics } from "../core/profile.js";

/**
 * @param {Game} game
 * @returns {Panel}
 */
export function statisticsPanel(game) {
  const none = text("Finish a game, and it is counted here.");
  const draw = (/** @type {AbortSignal} */ signal) => {
    const element = h("div");
    statistics.watch(() => fill(element, drawStatistics(game) || h("p.muted", {}, none)), signal);
    return element;
  };
  return { id: "statistics", label: text("Results"), draw };
}

/**
 * A table of the person's results in one game, if there are any.
 * @param {Game} game
 */
export function drawStatistics({ info, opponents }) {
  const tallies = talliesOf(statistics.json, info.id);
  if (tallies.length === 0) return false;
  const modes = info.options.flatMap(({ kind }) => (kind.type === "choice" ? kind.choices : []));
  const nameOf = (/** @type {string} */ key) =>
    opponents.find(({ id }) => id === key)?.name ?? modes.find(([mode]) => mode === key)?.[1] ?? text("Solo");
  const rank = (/** @type {string} */ key) => opponents.findIndex(({ id }) => id === key);
  const isScored = tallies.some(([, tally]) => Math.abs(tally.best_score ?? 0) > 1);
  const headings = [
    text("Won"),
    text("Drawn"),
    text("Lost"),
    text("Assisted"),
    ...(isScored ? [textIn("score", "Best")] : []),
  ];
  const drawRow = (/** @type {[string, Tally]} */ [key, { wins, draws, losses, assisted, best_score: best }]) => {
    const figures = [wins, draws, losses, assisted, best].slice(0, headings.length);
    const cells = figures.map((figure) => h("td", {}, figure === null ? "–" : formatNumber(figure)));
    return h("tr", {}, h("th", { scope: "row" }, nameOf(key)), cells);
  };
  return h(
    "table.figures",
    {},
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("td"),
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
    ),
    h("tbody", {}, tallies.sort(([a], [b]) => rank(a) - rank(b)).map(drawRow)),
  );
}
