// The learner plays from the memory of every game, and shows what it thinks.

/** @import { Badges, CurvePoint, MemoryNode, Text } from "../types.js" */
/** @import { LocalSitting } from "../play/local.js" */
/** @import { Panel } from "../play/panels.js" */
import { commandButton } from "../core/controls.js";
import { fill, h, set, svg } from "../core/dom.js";
import { learningCurve, recallMatch, trainMemory } from "../core/engine.js";
import { formatNumber, text } from "../core/i18n.js";
import { wait } from "../core/motion.js";
import { announce, report } from "../core/notices.js";
import { memory } from "../core/profile.js";
import { drawChart, SPAN } from "./chart.js";
import { linkTo } from "./pages.js";

export const LEARNER = text("Learner");
export const OPINIONS = text(
  "On each square is what the learner thinks of it for the side to move: 100 wins, 50 draws, 0 loses, and ? is untried.",
);
/** Training goes in small steps, so that the curve can be watched. */
const TRAINING = { games: 10, pauseMs: 25 };

/** @param {LocalSitting} sitting */
const hasLearner = ({ game, view }) =>
  view.seats.some(({ player }) => game.opponents.some(({ id, learns }) => learns && id === player));

/**
 * What the learner thinks of each move, in a game that it plays in.
 * @param {LocalSitting} sitting
 */
export function learnerBadges(sitting) {
  return hasLearner(sitting) && !sitting.view.outcome ? badgesOf(recallMatch(memory.json, sitting.match)) : undefined;
}

/**
 * @param {LocalSitting} sitting
 * @returns {Panel}
 */
export function learnerPanel(sitting) {
  const draw = (/** @type {AbortSignal} */ signal) => {
    const walk = linkTo("memory", sitting.game, text("Walk the memory"));
    return h("div.stacked", {}, drawLearning(signal, walk), hasLearner(sitting) && h("small", {}, OPINIONS));
  };
  return { id: "learner", label: LEARNER, leads: hasLearner(sitting), draw };
}

/**
 * The learner's opinion of each move.
 * @param {MemoryNode} here
 * @returns {Badges}
 */
export function badgesOf({ moves }) {
  const toneOf = (/** @type {number} */ opinion) => (opinion > 50 ? "good" : opinion < 50 ? "bad" : "even");
  return new Map(
    moves.map(({ id, opinion }) => [
      id,
      { label: `${opinion ?? "?"}`, tone: opinion === null ? "even" : toneOf(opinion) },
    ]),
  );
}

/**
 * The learning curve, and the button that trains.
 * @param {AbortSignal} signal
 * @param {Node} beside Goes next to the button.
 */
export function drawLearning(signal, beside) {
  const verdict = h("p.verdict");
  const chart = h("div");
  const train = async () => {
    set(button, { "aria-disabled": true });
    try {
      for (let before = -1; before !== games && !signal.aborted; await wait(TRAINING.pauseMs, signal)) {
        before = games;
        memory.replace(trainMemory(memory.json, TRAINING.games, Math.random() * 2 ** 32));
      }
      announce(verdict.textContent ?? "");
    } catch (error) {
      report(error);
    }
    set(button, { "aria-disabled": false });
  };
  const button = commandButton({ id: "train", label: text("Train"), icon: "chart" }, train, "primary");
  let games = 0;
  memory.watch(() => {
    const learning = learningCurve(memory.json);
    games = learning.games;
    fill(verdict, learning.text);
    fill(chart, drawCurve(learning.curve, learning.text));
  }, signal);
  return h("div.stacked.learning", {}, h("div.row", {}, button, beside), verdict, chart);
}

/**
 * @param {CurvePoint[]} curve
 * @param {Text} label
 */
function drawCurve(curve, label) {
  const most = Math.max(curve[curve.length - 1].games, 10);
  const line = (/** @type {"wins" | "losses"} */ which) => {
    const points = curve.map((point) => `${(point.games / most) * SPAN} ${(1 - point[which]) * SPAN}`);
    // A step of no length shows as a dot, which marks where the learner is now.
    return svg(
      `g.${which}`,
      {},
      svg("path.line", { d: `M${points.join("L")}` }),
      svg("path.line.now", { d: `M${points.at(-1)}h0` }),
    );
  };
  const ticks = [0, Math.round(most / 2), most].map(
    (games) => /** @type {[number, string]} */ ([games / most, formatNumber(games)]),
  );
  const unit = text("Games remembered");
  return [
    drawChart({ label, top: 1, ticks, unit }, line("wins"), line("losses")),
    h("p.legend", {}, h("span.wins", {}, text("Wins")), h("span.losses", {}, text("Losses"))),
  ];
}
