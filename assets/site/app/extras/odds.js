// The exact odds of a run of games, for any options.

/** @import { Bar, Game, Options, Text } from "../types.js" */
import { commandButton, field } from "../core/controls.js";
import { fill, h, set, svg } from "../core/dom.js";
import { hooks } from "../core/hooks.js";
import { formatNumber, text, tr } from "../core/i18n.js";
import { runJob } from "../core/jobs.js";
import { explain } from "../core/notices.js";
import { optionField } from "../play/setup.js";
import { startGame } from "../play/start.js";
import { drawChart, percent, roundUp, SPAN } from "./chart.js";
import { addPage } from "./pages.js";
import { drawPurse, stakeFor } from "./purse.js";

const ODDS = text("Odds", "確率", "概率");
const MOST_BARS = 50;
const TYPING_MS = 200;

/** @typedef {{ figures: [Text, string][], bars: Bar[], mean: number, options: Options }} Odds */

addPage("odds", ODDS, (game, signal) => {
  const boxes = drawOdds(game, stakeFor(game), signal).map((part) => h("section.box", {}, part));
  return h("div.columns", {}, boxes);
});

hooks.panels.push({
  id: "odds",
  label: ODDS,
  appliesTo: ({ game }) => game.extras.includes("odds"),
  draw: ({ game, view }, signal) => h("div.stacked", {}, drawOdds(game, { ...view.options }, signal)),
});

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
    const job = { signal: asking.signal };
    set(answer, { "aria-busy": true });
    try {
      /** @type {Odds} */
      const odds = await runJob(
        "odds",
        [game.info.id, JSON.stringify(options), games.value, payback.value, MOST_BARS],
        job,
      );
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
  const play = () => answer.ariaBusy === "false" && startGame({ game: game.info.id, options: shown });
  const fields = h(
    "div.fields",
    { oninput },
    field(text("Games", "ゲーム数", "局数"), games),
    field(
      text("Payback wanted", "目標の還元率", "目标返还率"),
      payback,
      h("small", {}, text("Sets the win chance", "勝率を決めます", "据此设定胜率")),
    ),
    game.info.options.map((spec) => optionField(spec, options)),
  );
  const tryIt = commandButton(
    { id: "play-machine", label: text("Play this machine", "この台で遊ぶ", "玩这台机器"), icon: "play" },
    play,
  );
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
  const unit = text("Medals at the end", "最後のメダル枚数", "最终代币数");
  return h(
    "div",
    {},
    drawChart({ label, top, ticks, unit }, bars.map(drawBar)),
    h(
      "p.legend",
      {},
      h("span.losses", {}, text("Broke", "破産", "输光")),
      h("span.mean", {}, text("Mean", "平均", "平均")),
    ),
  );
}
