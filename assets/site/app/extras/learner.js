// Every game goes into the memory; the learner plays from it, and shows what it thinks.

/** @import { Badges, Exam, Spot, Text } from "../types.js" */
/** @import { Session } from "../play/session.js" */
import { commandButton } from "../core/controls.js";
import { fill, h, set, svg } from "../core/dom.js";
import { call } from "../core/engine.js";
import { hooks } from "../core/hooks.js";
import { formatNumber, text } from "../core/i18n.js";
import { wait } from "../core/motion.js";
import { announce, report } from "../core/notices.js";
import { drawChart, SPAN } from "./chart.js";
import { linkTo } from "./pages.js";
import { Stored } from "./stored.js";

export const memory = new Stored("memory", (json) => call("learningCurve", json));
export const LEARNER = text("Learner", "学習者", "学习者");
export const OPINIONS = text(
  "On each square is what the learner thinks of it for the side to move: 100 wins, 50 draws, 0 loses, and ? is untried.",
  "各マスの数字は、手番側にとっての学習者の評価です。100は勝ち、50は引き分け、0は負け、?は未経験です。",
  "每格的数字是学习者对行棋方的评价：100为胜，50为平，0为负，?为尚未尝试。",
);
/** Training goes in small steps, so that the curve can be watched. */
const TRAINING = { games: 10, pauseMs: 25 };

/** @param {Session} session */
const remembers = ({ game }) => game.extras.includes("memory");
/** @param {Session} session */
const hasLearner = ({ game, view }) =>
  view.seats.some(({ player }) => game.opponents.some(({ id, learns }) => learns && id === player));

hooks.lend.push((session) => (hasLearner(session) ? memory.json : undefined));

hooks.finished.push((session) => remembers(session) && memory.change("rememberMatch", session.match));

hooks.shown.push((session, signal) => {
  if (!remembers(session)) return;
  const keepUnfinished = () => {
    if (session.saved.touched && !session.match.view().outcome) memory.change("rememberMatch", session.match);
  };
  addEventListener("pagehide", keepUnfinished, { signal });
  signal.addEventListener("abort", keepUnfinished);

  const showOpinions = () => {
    const isShown = hasLearner(session) && !session.advice && !session.view.outcome && !session.revealing;
    if (isShown) session.showBadges(badgesOf(memory.ask("recallMatch", session.match)));
  };
  session.watch(() => session.badges.size === 0 && showOpinions());
  memory.watch(showOpinions, signal);
});

hooks.panels.push({
  id: "learner",
  label: LEARNER,
  appliesTo: remembers,
  leads: hasLearner,
  draw: (session, signal) =>
    h(
      "div.stacked",
      {},
      drawLearning(signal, linkTo("memory", session.game, text("Walk the memory", "記憶をたどる", "浏览记忆"))),
      hasLearner(session) && h("small", {}, OPINIONS),
    ),
});

/**
 * The learner's opinion of each move.
 * @param {Spot} spot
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
        memory.change("trainMemory", TRAINING.games, Math.random() * 2 ** 32);
      }
      announce(verdict.textContent ?? "");
    } catch (error) {
      report(error);
    }
    set(button, { "aria-disabled": false });
  };
  const button = commandButton(
    { id: "train", label: text("Train", "特訓する", "训练"), icon: "chart" },
    train,
    "primary",
  );
  let games = 0;
  memory.watch(() => {
    /** @type {{ games: number, text: Text, curve: Exam[] }} */
    const learning = memory.ask("learningCurve");
    games = learning.games;
    fill(verdict, learning.text);
    fill(chart, drawCurve(learning.curve, learning.text));
  }, signal);
  return h("div.stacked.learning", {}, h("div.row", {}, button, beside), verdict, chart);
}

/**
 * @param {Exam[]} curve
 * @param {Text} label
 */
function drawCurve(curve, label) {
  const most = Math.max(curve[curve.length - 1].games, 10);
  const line = (/** @type {"wins" | "losses"} */ which) => {
    const points = curve.map((exam) => `${(exam.games / most) * SPAN} ${(1 - exam[which]) * SPAN}`);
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
  const unit = text("Games remembered", "覚えた対局数", "记住的对局数");
  return [
    drawChart({ label, top: 1, ticks, unit }, line("wins"), line("losses")),
    h(
      "p.legend",
      {},
      h("span.wins", {}, text("Wins", "勝ち", "胜")),
      h("span.losses", {}, text("Losses", "負け", "负")),
    ),
  ];
}
