// The review: its progress, its chart, its conclusions, and the gauge beside the table.

/** @import { Board } from "./board.js" */
/** @import { Kind, Review } from "./types.js" */
import { commandButton } from "../core/controls.js";
import { CANCEL } from "../core/dialog.js";
import { h, refill, set, svg } from "../core/dom.js";
import { text, tr } from "../core/i18n.js";
import { icon } from "../core/icons.js";

/** @type {Record<Kind, string>} */
export const SYMBOLS = {
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
  "missed-win": "??",
  "missed-defence": "??",
  "bad-luck": "−",
  "good-luck": "+",
};
/** More points than this could not be told apart. */
const MOST_POINTS = 1000;
const MOST_MARKS = 200;

/** @param {Board} board */
export function drawReview(board) {
  const element = h("section.study-review", { "aria-label": text("Review") });
  const bar = h("progress", { "aria-label": text("Reviewing") });
  const cursor = h("div.chart-cursor");
  /** @type {HTMLElement | undefined} */
  let chart;
  board.watch(() => {
    const { view } = board;
    const { review, reviewProgress: progress, canReview, puzzles: count } = view;
    const state = progress ? "working" : review ? "done" : canReview ? "offered" : "none";
    const draw = () => {
      if (progress) {
        const cancel = commandButton(
          { id: "cancel-review", label: CANCEL, icon: "close" },
          () => board.send({ type: "cancel-review" }),
          "plain",
        );
        return h("div.review-progress", {}, h("span", {}, text("Reviewing…")), bar, cancel);
      }
      const label = text("Review this game");
      const start = () => board.send({ type: "review" });
      const offer = commandButton({ id: "start-review", label, icon: "chart" }, start, review ? "plain" : "primary");
      if (!review) return offer;
      chart = review.chart.length > 1 ? drawChart(board, review, cursor) : undefined;
      return [
        chart,
        h(
          "ul.review-summary",
          {},
          review.summary.map((line) => h("li", {}, line)),
        ),
        count > 0 &&
          h(
            "a.button",
            { href: "#/puzzles/due", "data-command": "puzzles" },
            icon("puzzle"),
            text("Solve what you missed ({count})", { count }),
          ),
        canReview && offer,
      ];
    };
    set(element, { "data-state": state, hidden: state === "none" || view.tool !== "move" });
    refill(element, [state, canReview, count], draw);
    if (progress) set(bar, { value: progress[0], max: progress[1] });
    if (review && chart) {
      const ply = view.chartPly;
      set(cursor, { style: { left: `${(100 * ply) / review.plies}%` } });
      set(chart, { "aria-valuenow": ply, "aria-valuetext": `${ply}: ${tr(view.standing ?? "")}` });
    }
  });
  return element;
}

/**
 * @param {Review} review
 * @param {number} score
 */
function heightOf({ range: [bottom, top] }, score) {
  return Math.min(Math.max((score - bottom) / (top - bottom), 0), 1);
}

/**
 * @param {Board} board
 * @param {Review} review
 * @param {HTMLElement} cursor
 */
function drawChart(board, review, cursor) {
  const x = (/** @type {number} */ ply) => (100 * ply) / review.plies;
  const y = (/** @type {number} */ score) => 95 - 90 * heightOf(review, score);
  const stride = Math.ceil(review.chart.length / MOST_POINTS);
  const shown = review.chart.filter((_, at) => at % stride === 0 || at === review.chart.length - 1);
  const line = `M0 ${y(shown[0].worth.score)}${shown.map(({ ply, worth }) => `L${x(ply)} ${y(worth.score)}`).join("")}H100`;
  const marks = review.remarks.slice(-MOST_MARKS).map(({ step, kind, text: words }) => {
    const place = {
      left: `${x(step)}%`,
      top: `${y((review.chart.find(({ ply }) => ply >= step) ?? shown[0]).worth.score)}%`,
    };
    const about = { "data-kind": kind, "data-losing": step === review.losing_step, "data-step": step, title: words };
    return h("span.chart-mark", { ...about, style: place });
  });
  const seek = (/** @type {PointerEvent} */ event) => {
    if (event.type === "pointermove" && event.buttons !== 1) return;
    const { left, width } = chart.getBoundingClientRect();
    const marked = event.type === "pointerdown" && /** @type {HTMLElement} */ (event.target).dataset.step;
    const ply = marked ? Number(marked) : Math.max(Math.round(((event.clientX - left) / width) * review.plies), 0);
    if (ply !== board.view.ply || board.view.variationStart !== null) board.send({ type: "seek-main", ply });
  };
  const [side] = board.view.seats[review.seat];
  const name = text("How it stood for {side}", { side });
  const slider = { role: "slider", tabindex: 0, "aria-label": name, "aria-valuemin": 0, "aria-valuemax": review.plies };
  const chart = h(
    "div.chart",
    { ...slider, title: name, onpointerdown: seek, onpointermove: seek },
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true },
      svg("path.chart-area", { d: `${line}V${y(0)}H0z` }),
      svg("path.chart-level", { d: `M0 ${y(0)}H100` }),
      svg("path.chart-line", { d: line }),
    ),
    cursor,
    marks,
  );
  return chart;
}

/**
 * How the game stands, filling from the bottom for the first seat.
 * @param {Board} board
 */
export function drawGauge(board) {
  const element = h("div.gauge", { "aria-hidden": true });
  board.watch(() => {
    const { review, gauge, seats, lineSettings } = board.view;
    set(element, { "data-shown": seats.length === 2 && (lineSettings.on || review !== null) });
    if (gauge !== null) set(element, { style: { "--share": `${100 * gauge}%` } });
  });
  return element;
}
