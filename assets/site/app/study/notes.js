// What is said of the position: whose move it is, its comment, the review's remark, and the way to try again.

/** @import { Board } from "./board.js" */
/** @import { Text } from "../types.js" */
/** @import { Remark } from "./types.js" */
import { commandButton, select } from "../core/controls.js";
import { h, refill, set } from "../core/dom.js";
import { text } from "../core/i18n.js";
import { summarise } from "../play/status.js";

/** @param {Board} board */
export function drawNotes(board) {
  const element = h("section.study-notes", { tabindex: -1 });
  board.watch(() => {
    const { view } = board;
    const { remark, toRetry, opponent, comment, lastStep, standing, review } = view;
    const lost = remark?.step === review?.losing_step && text("This move lost the game.");
    const thinking = view.awaitsAnswer && text("The computer is thinking…");
    const chore = lastStep && view.seat === null && view.ply < view.length && summarise(lastStep);
    const status = thinking || chore || view.status;
    const side = review && view.seats.length > 1 && [view.seats[review.seat][0], text(": ")];
    const draw = () => [
      comment && h("p.study-comment", { tabindex: 0 }, comment),
      h("p.study-status", {}, status, standing && h("small.muted", {}, side, standing)),
      view.scene.prompt && h("p.muted", {}, view.scene.prompt),
      remark &&
        !opponent &&
        h("p.review-remark", { "data-kind": remark.kind }, lost && h("b", {}, lost, " "), remark.text),
      opponent ? drawSparring(board, opponent) : toRetry && drawRetry(board, toRetry),
    ];
    const hadFocus = element.contains(document.activeElement);
    set(element, { hidden: view.tool !== "move" });
    const source = [status, view.ply, view.scene.prompt, standing, remark, toRetry?.step, opponent, comment];
    if (refill(element, source, draw) && hadFocus) element.focus({ preventScroll: true });
  });
  return element;
}

/**
 * @param {Board} board
 * @param {Remark} mistake
 */
function drawRetry(board, { step, move_number: number }) {
  const { remark } = board.view;
  const label =
    remark?.step === step || number === null ? text("Try again") : text("Try again from move {number}", { number });
  const better = text("Show better");
  return h(
    "div.row",
    {},
    commandButton({ id: "retry", label, icon: "again" }, () => board.send({ type: "retry" }), "primary"),
    Boolean(remark?.better.length) &&
      commandButton({ id: "better", label: better, icon: "hint" }, () => board.send({ type: "show-better" })),
  );
}

/**
 * @param {Board} board
 * @param {string} opponent
 */
function drawSparring(board, opponent) {
  const { view } = board;
  const choices = board.game.opponents.map(({ id, name }) => /** @type {[string, Text]} */ ([id, name]));
  const menu = select(choices, opponent, (opponent) => board.send({ type: "play-on", opponent }));
  menu.disabled = view.awaitsAnswer || view.seat === null;
  const stop = commandButton({ id: "stop", label: text("Stop"), icon: "close" }, () =>
    board.send({ type: "stop-playing" }),
  );
  const against = view.seats.length > 1 && h("label", {}, text("Playing on against"), " ", menu);
  return h("div.row.sparring", {}, against || text("Playing on"), stop);
}
