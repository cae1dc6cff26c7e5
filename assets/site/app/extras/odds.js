// The exact odds of a run of games, for any options.

/** @import { Bar, Game, Odds, Options } from "../types.js" */
/** @import { Panel } from "../play/panels.js" */
/** @import { Sitting } from "../play/sitting.js" */
import { commandButton, field } from "../core/controls.js";
import { fill, h, set, svg } from "../core/dom.js";
import { lastingOptions, odds as workOutOdds } from "../core/engine.js";
import { formatNumber, text, textIn, tr } from "../core/i18n.js";
import { runJob } from "../core/jobs.js";
import { explain } from "../core/notices.js";
import { optionField } from "../play/options.js";
import { startGame } from "../play/start.js";
import { drawChart, percent, roundUp, SPAN } from "./chart.js";
import { addPage } from "./pages.js";
import { drawPurse, stakeFor } from "./purse.js";

const ODDS = text("Odds");
const MOST_BARS = 50;
const TYPING_MS = 200;

addPage("odds", ODDS, (game, signal) => {
  const boxes = drawOdds(game, stakeFor(game), signal).map((part) => h("section.box", {}, part));
  return h("div.columns", {}, boxes);
});

/**
 * The odds of the machine being played, for the medals in the purse.
 * @param {Sitting} sitting
 * @returns {Panel}
 */
export function oddsPanel({ game, view }) {
  const draw = (/** @type {AbortSignal} */ signal) => {
    const options = { ...lastingOptions(game.info.id, view.options), ...stakeFor(game) };
    return h("div.stacked", {}, drawOdds(game, options, signal));
  };
  return { id: "odds", label: ODDS, draw };
}

/**
 * The answer, and the form that asks.
 * @param {Game} game
 * @param {Options} options Edited in place.
 * @param {AbortSignal} signal
 */
function drawOdds(game, options, signal) {
  const answer = h("div.stacked.odds");
  const problem = h("p.problem", { role: "alert" });
  const games = h("input", { name: "games", value: "100", inputmode: "numeric", autocomplete: "off" });
  const payback = h("input", { name: "payback", placeholder: "85%", autocomplete: "off" });
  let asking = new AbortController();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let typing;
  let shown = options;
  signal.addEventListener("abort", () => asking.abort());

  const ask = async () => {
    asking.abort();
    asking = new AbortController();
    const job = { game: game.info.id, signal: asking.signal };
    set(answer, { "aria-busy": true });
    try {
      const odds = await runJob(workOutOdds, [game.info.id, options, games.value, payback.value, MOST_BARS], job);
      shown = odds.options;
      fill(answer, drawBars(odds), drawFacts(odds));
      fill(problem);
      set(answer, { "aria-busy": false });
    } catch (error) {
      if (!job.signal.aborted) fill(problem, explain(error));
    }
  };
  const oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(() => signal.aborted || ask(), TYPING_MS);
  };
  const offered = { ...options };
  const play = () => {
    if (answer.ariaBusy !== "false") return;
    // The purse may have changed since the form was drawn, so only a stake that was typed is passed on.
    const typed = Object.entries(options).filter(([key, value]) => value !== offered[key]);
    const lasting = lastingOptions(game.info.id, shown);
    startGame({ game: game.info.id, options: { ...Object.fromEntries(typed), ...lasting } });
  };
  const fields = h(
    "div.fields",
    { oninput },
    field(textIn("at the machine", "Games"), games),
    field(text("Payback wanted"), payback, h("small", {}, text("Sets the win chance"))),
    game.info.options.map((spec) => optionField(spec, options)),
  );
  const tryIt = commandButton({ id: "play-machine", label: text("Play this machine"), icon: "play" }, play);
  ask();
  return [answer, h("div.stacked", {}, problem, fields, h("div.row", {}, tryIt), drawPurse(game, signal))];
}

/** @param {Odds} odds */
function drawFacts({ figures }) {
  const rows = figures.map(([name, value]) => h("tr", {}, h("th", { scope: "row" }, name), h("td", {}, value)));
  return h("table.figures", {}, h("tbody", {}, rows));
}

/** @param {Odds} odds */
function drawBars({ bars, mean, figures }) {
  const top = Math.min(roundUp(Math.max(...bars.map(({ chance }) => chance))), 1);
  const width = SPAN / bars.length;
  const drawBar = (/** @type {Bar} */ { from, to, chance }, /** @type {number} */ at) => {
    const height = (chance / top) * SPAN;
    const place = { x: (at + 0.08) * width, width: 0.84 * width, y: SPAN - height, height };
    const range = from === to ? formatNumber(from) : `${formatNumber(from)}–${formatNumber(to)}`;
    const kind = to === 0 ? "broke" : from - 1 < mean && mean <= to ? "mean" : "plain";
    return svg("rect", { ...place, "data-kind": kind }, svg("title", {}, `${range}: ${percent(chance)}`));
  };
  const every = Math.ceil(bars.length / 5);
  // The last bar takes in the far tail, so its end says nothing about the scale.
  const ticks = bars.flatMap(({ from, to }, at) => {
    const name = formatNumber(at === bars.length - 1 ? from : to, to >= 10_000 ? { notation: "compact" } : {});
    return at % every === 0 ? [/** @type {[number, string]} */ ([(at + 0.5) / bars.length, name])] : [];
  });
  const label = `${tr(figures[0][0])}: ${figures[0][1]}`;
  const unit = text("Medals at the end");
  return h(
    "div",
    {},
    drawChart({ label, top, ticks, unit }, bars.map(drawBar)),
    h("p.legend", {}, h("span.losses", {}, text("Broke")), h("span.mean", {}, text("Mean"))),
  );
}
