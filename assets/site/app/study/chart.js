// The review: its progress, its chart, its conclusions, and the gauge beside the table.

/** @import { Desk } from "./desk.js" */
/** @import { Kind, Review } from "./types.js" */
import { commandButton } from "../core/controls.js";
import { CANCEL } from "../core/dialog.js";
import { h, refill, set, svg } from "../core/dom.js";
import { text, tr } from "../core/i18n.js";
import { announce } from "../core/notices.js";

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

/** @param {Desk} desk */
export function drawReview(desk) {
  const element = h("section.study-review", { "aria-label": text("Review", "検討", "复盘") });
  const bar = h("progress", { "aria-label": text("Reviewing", "検討中", "正在复盘") });
  const cursor = h("div.chart-cursor");
  /** @type {HTMLElement | undefined} */
  let chart;
  desk.watch(() => {
    const { review, progress, view } = desk;
    const state = progress ? "working" : review ? "done" : view.length > 0 ? "offered" : "none";
    const draw = () => {
      if (progress) {
        const cancel = commandButton(
          { id: "cancel-review", label: CANCEL, icon: "close" },
          () => desk.cancelReview(),
          "plain",
        );
        return h("div.review-progress", {}, h("span", {}, text("Reviewing…", "検討中…", "正在复盘…")), bar, cancel);
      }
      if (!review) {
        const label = text("Review this game", "この対局を検討する", "复盘这局");
        return commandButton({ id: "start-review", label, icon: "chart" }, () => desk.startReview(), "primary");
      }
      announce(review.summary[0] ?? "");
      chart = review.chart.length > 1 ? drawChart(desk, review, cursor) : undefined;
      return [
        chart,
        h(
          "ul.review-summary",
          {},
          review.summary.map((line) => h("li", {}, line)),
        ),
      ];
    };
    set(element, { "data-state": state, hidden: state === "none" || desk.brush !== undefined });
    refill(element, state, draw);
    if (progress) set(bar, { value: progress[0], max: progress[1] });
    if (review && chart) {
      const ply = Math.min(view.ply, view.variationStart ?? review.plies, review.plies);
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
 * @param {Review} review
 * @param {number} ply
 */
function scoreAt({ chart }, ply) {
  return (chart.filter((standing) => standing.ply <= ply).at(-1) ?? chart[0])?.worth.score ?? 0;
}

/**
 * @param {Desk} desk
 * @param {Review} review
 * @param {HTMLElement} cursor
 */
function drawChart(desk, review, cursor) {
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
    if (ply !== desk.view.ply || desk.view.variationStart !== null) desk.act("seekMain", ply);
  };
  const [side] = desk.view.seats[review.seat];
  const name = text(`How it stood for ${side.en}`, `${side.ja}から見た形勢`, `${side.zh}的形势`);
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
 * @param {Desk} desk
 */
export function drawGauge(desk) {
  const element = h("div.gauge", { "aria-hidden": true });
  desk.watch(() => {
    const { review, advice, view, isAnalysing } = desk;
    const live = advice?.lines[0]?.value.score;
    const isDuel = view.seats.length === 2;
    set(element, { "data-shown": isDuel && (isAnalysing || review !== undefined) });
    const reviewed = review && view.standing ? scoreAt(review, view.ply) : undefined;
    const [score, seat] = live === undefined ? [reviewed, review?.seat] : [live, view.seat];
    if (score !== undefined) set(element, { style: { "--share": `${50 + (seat === 0 ? 50 : -50) * score}%` } });
  });
  return element;
}
