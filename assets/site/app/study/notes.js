// What is said of the position: whose move it is, the review's remark, and the way to try again.

/** @import { Desk } from "./desk.js" */
/** @import { Text } from "../types.js" */
import { commandButton, select } from "../core/controls.js";
import { h, refill, set } from "../core/dom.js";
import { text } from "../core/i18n.js";
import { summarise } from "../play/status.js";

/** Whom "try again" and "play on" are against, until another is picked. */
export const FIRST_OPPONENT = "best";

/** @param {Desk} desk */
export function drawNotes(desk) {
  const element = h("section.study-notes");
  desk.watch(() => {
    const { view, review } = desk;
    const { remark, stepToRetry: step, opponent } = view;
    const retry = () => {
      const label =
        remark?.step === step
          ? text("Try again", "打ち直す", "重新试试")
          : text(`Try again from move ${step}`, `${step}手目からやり直す`, `从第${step}步重试`);
      return commandButton(
        { id: "retry", label, icon: "again" },
        () => desk.act("retry", step, FIRST_OPPONENT),
        "primary",
      );
    };
    const better = () =>
      commandButton({ id: "better", label: text("Show better", "正着を見る", "查看正解"), icon: "hint" }, () =>
        desk.act("showBetter"),
      );
    const lost =
      remark &&
      remark.step === review?.losing_step &&
      text("This move lost the game.", "この手が敗着です。", "这一步导致了失败。");
    const thinking =
      view.awaitsAnswer && text("The computer is thinking…", "コンピューターが考えています…", "电脑正在思考…");
    const isChore = view.lastStep && view.seat === null && view.ply < view.length;
    const draw = () => [
      h(
        "p.study-status",
        {},
        thinking || (isChore && view.lastStep ? summarise(view.lastStep) : view.status),
        drawStanding(desk),
      ),
      view.scene.prompt && h("p.muted", {}, view.scene.prompt),
      remark && !opponent && h("p.remark", { "data-kind": remark.kind }, lost && h("b", {}, lost, " "), remark.text),
      view.ply === 0 && view.comment && h("p.first-comment", {}, view.comment),
      opponent
        ? drawSparring(desk, opponent)
        : step !== null && h("div.row", {}, retry(), Boolean(remark?.better.length) && better()),
    ];
    const hadFocus = element.contains(document.activeElement);
    set(element, { hidden: desk.brush !== undefined, tabindex: -1 });
    const source = [
      view.status,
      view.ply,
      view.lastStep,
      view.standing,
      remark,
      step,
      opponent,
      thinking,
      view.comment,
    ];
    if (refill(element, source, draw) && hadFocus) element.focus({ preventScroll: true });
  });
  return element;
}

/** @param {Desk} desk */
function drawStanding({ view, review }) {
  const side = review && view.seats.length > 1 && view.seats[review.seat][0];
  return view.standing && h("small.muted", {}, side, side && text(": ", ": ", "："), view.standing);
}

/**
 * @param {Desk} desk
 * @param {string} opponent
 */
function drawSparring(desk, opponent) {
  const choices = desk.game.opponents.map(({ id, name }) => /** @type {[string, Text]} */ ([id, name]));
  const menu = select(choices, opponent, (id) => desk.act("playOn", id));
  menu.disabled = desk.view.awaitsAnswer || desk.view.seat === null;
  const stop = commandButton({ id: "stop", label: text("Stop", "やめる", "停止"), icon: "close" }, () =>
    desk.act("stopPlaying"),
  );
  const against =
    desk.view.seats.length > 1 && h("label", {}, text("Playing on against", "続きの相手", "续下对手"), " ", menu);
  return h("div.row.sparring", {}, against || text("Playing on", "続きを対局中", "正在续下"), stop);
}
