// The words around the table: whose turn it is, the hint, and the result.

/** @import { Advice, Step } from "../types.js" */
/** @import { Session } from "./session.js" */
import { commandButton } from "../core/controls.js";
import { fill, h, refill, set } from "../core/dom.js";
import { hooks } from "../core/hooks.js";
import { formatNumber, text, tr } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { announce } from "../core/notices.js";
import { badgeFor } from "../scene/badges.js";
import { rematch } from "./start.js";

/**
 * What happened in a step, after the mover's name.
 * @param {Step} step
 */
export function summarise({ mover_name: who, text: what }) {
  return who ? `${tr(who)}${tr(text(": ", ": ", "："))}${tr(what)}` : tr(what);
}

/** @param {Session} session */
export function drawStatus(session) {
  const headline = h("p.headline");
  const detail = h("p.detail");
  const element = h("section.status", {}, h("h1", {}, session.game.info.name), headline, detail);
  session.watch(() => {
    const { view, thinking, paused } = session;
    const last = view.lastStep && view.next !== "automatic" && !view.lastStep.automated ? summarise(view.lastStep) : "";
    const progress = thinking?.progress && describeProgress(thinking.progress);
    const hinting = thinking?.forHint && text("Looking for a hint", "ヒントを考えています", "正在寻找提示");
    const resting = paused && session.isRunning && text("Paused", "一時停止中", "已暂停");
    const over = view.outcome && text("Game over", "終局", "对局结束");
    const prompt = session.isLive && view.scene.prompt;
    set(element, { "data-next": view.next, "data-thinking": thinking !== undefined });
    fill(headline, hinting || resting || over || view.status);
    fill(detail, progress || [view.seats.length > 1 && last && h("span.last-step", {}, last), prompt]);
    // It only ever grows, so that the table under it does not jump from turn to turn.
    if (element.isConnected) element.style.minHeight = `${element.offsetHeight}px`;
  });
  addEventListener("resize", () => element.style.removeProperty("min-height"), { signal: session.signal });
  return element;
}

/** @param {Advice} progress */
function describeProgress({ nodes, depth }) {
  const count = formatNumber(nodes, { notation: "compact" });
  const searched = tr(text(`${count} positions`, `${count}局面`, `${count}个局面`));
  return depth > 0 ? `${tr(text("Depth", "深さ", "深度"))} ${depth} · ${searched}` : searched;
}

/** @param {Session} session */
export function drawAdvice(session) {
  const element = h("div.advice");
  session.watch(() => {
    const { advice, badges } = session;
    element.hidden = !advice;
    const draw = () =>
      advice && [
        icon("hint"),
        h(
          "p",
          {},
          h("b", {}, session.match.label(advice.best)),
          " ",
          badgeFor(badges, advice.best),
          " ",
          advice.reason,
        ),
      ];
    if (refill(element, advice, draw) && advice) announce(element.textContent ?? "");
  });
  return element;
}

/** @param {Session} session */
export function drawResult(session) {
  const element = h("div.result");
  session.watch(() => {
    const { outcome, person, assisted } = session.view;
    set(element, { hidden: !outcome, "data-verdict": person !== null && outcome?.verdicts[person] });
    const again = {
      id: "rematch",
      label: text("Rematch", "もう一度", "再来一局"),
      icon: /** @type {const} */ ("again"),
    };
    const draw = () =>
      outcome && [
        h("p", {}, outcome.text, assisted && h("small", {}, text("Assisted", "アシストあり", "使用了辅助"))),
        commandButton(again, () => rematch(session), "primary"),
        ...hooks.afterGame.map((command) => commandButton(command, () => command.run(session))),
      ];
    refill(element, outcome, draw);
  });
  return element;
}
