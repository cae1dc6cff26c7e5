/** @import { Game, Tally } from "../types.js" */
import { fill, h } from "../core/dom.js";
import { call } from "../core/engine.js";
import { hooks } from "../core/hooks.js";
import { formatNumber, text } from "../core/i18n.js";
import { Refusal } from "../core/refusal.js";
import { read, setAside, write } from "../core/storage.js";

/** The engine's own stored form, and its version. */
const KEY = "statistics";
const FORMAT = 1;

hooks.finished.push(({ match }) => write(KEY, FORMAT, withStored("countMatch", match)));

hooks.panels.push({
  id: "statistics",
  label: text("Results", "成績", "战绩"),
  draw(session, signal) {
    const element = h("div");
    const none = text(
      "Finish a game, and it is counted here.",
      "対局を終えるとここに記録されます。",
      "完成一局后，战绩会显示在这里。",
    );
    session.watch(() => {
      if (!element.hasChildNodes() || session.view.outcome)
        fill(element, drawStatistics(session.game) || h("p.muted", {}, none));
    }, signal);
    return element;
  },
});

/**
 * Calls the engine with the stored statistics, or with none if they are damaged.
 * @param {string} name
 * @param {unknown} argument
 */
function withStored(name, argument) {
  try {
    return call(name, JSON.stringify(read(KEY, FORMAT)), argument);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setAside(KEY);
    return call(name, undefined, argument);
  }
}

/**
 * A table of the person's results in one game, if there are any.
 * @param {Game} game
 */
export function drawStatistics({ info, opponents }) {
  /** @type {[string, Tally][]} */
  const tallies = withStored("tallies", info.id);
  if (tallies.length === 0) return false;
  const modes = info.options.flatMap(({ kind }) => (kind.type === "choice" ? kind.choices : []));
  const nameOf = (/** @type {string} */ key) =>
    opponents.find(({ id }) => id === key)?.name ??
    modes.find(([mode]) => mode === key)?.[1] ??
    text("Solo", "ひとり", "单人");
  const rank = (/** @type {string} */ key) => opponents.findIndex(({ id }) => id === key);
  const isScored = tallies.some(([, tally]) => Math.abs(tally.best_score ?? 0) > 1);
  const headings = [
    text("Won", "勝", "胜"),
    text("Drawn", "分", "和"),
    text("Lost", "負", "负"),
    text("Assisted", "アシスト", "辅助"),
    ...(isScored ? [text("Best", "最高", "最高")] : []),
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
