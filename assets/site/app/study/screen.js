// The analysis board: the table with its evaluation, the lines, the moves and the review.

/** @import { Board } from "./board.js" */
import { h, refill, set } from "../core/dom.js";
import { text, tr } from "../core/i18n.js";
import { announce, notify } from "../core/notices.js";
import { setTitle } from "../core/router.js";
import { playSound } from "../core/sound.js";
import { summarise } from "../play/status.js";
import { SceneView } from "../scene/view.js";
import { drawGauge, drawReview } from "./chart.js";
import { drawControls, drawTools } from "./controls.js";
import { drawExplorer } from "./explorer.js";
import { drawLines } from "./lines.js";
import { drawMoves } from "./moves.js";
import { drawNotes } from "./notes.js";
import { drawToolOptions } from "./set-up.js";

export const ANALYSIS_BOARD = text("Analysis board");

/**
 * @param {HTMLElement} root
 * @param {Board} board
 */
export function showStudy(root, board) {
  // A board shrinks to leave room for the chart under it; cards cannot.
  const { hasBoard, game } = board.view;
  const review = drawReview(board);
  const stage = h("div.stage", {}, drawGauge(board), drawTable(board));
  setTitle(`${tr(ANALYSIS_BOARD)} · ${tr(board.game.info.name)}`);
  root.append(
    h(
      "div.study",
      { "data-game": game },
      h("div.study-main", {}, stage, hasBoard && review),
      h(
        "div.study-side",
        {},
        drawTitle(board),
        drawBanner(board),
        drawLines(board),
        !hasBoard && review,
        drawExplorer(board),
        drawMoves(board),
        drawToolOptions(board, stage),
        drawNotes(board),
        drawControls(board),
        drawTools(board),
      ),
    ),
  );
}

/** @param {Board} board */
function drawTitle(board) {
  const element = h("header.study-title");
  board.watch(() => {
    const { title, rules, opening, seats, clocks } = board.view;
    const seat = (/** @type {(typeof seats)[number]} */ [side, player], /** @type {number} */ at) =>
      h("span", {}, seats.length > 1 && h("b", {}, side), " ", player, " ", clocks[at]);
    refill(element, [title, rules, opening, seats, clocks], () => [
      h("h1", {}, title ?? board.game.info.name),
      h("p.study-rules", {}, rules, opening && [" · ", opening]),
      h("p.muted", {}, seats.map(seat)),
    ]);
  });
  return element;
}

/**
 * What was assumed in opening the file.
 * @param {Board} board
 */
function drawBanner(board) {
  const element = h("p.study-banner");
  const change = { "data-command": "reopen", onclick: () => board.offerReopening?.() };
  board.watch(() => {
    const { notes } = board.view;
    element.hidden = notes.length === 0;
    refill(element, notes, () => [
      h("span", {}, notes.map(tr).join("; ")),
      board.offerReopening && h("button.plain", change, text("Change")),
    ]);
  });
  return element;
}

/** @param {Board} board */
function drawTable(board) {
  const table = new SceneView({
    game: board.game.info.id,
    title: board.game.info.name,
    onMove: (id) => board.send({ type: "pick", id }),
    onRefuse: (why) => notify(why),
  });
  let drawn = "";
  board.watch(({ moved, stepped }) => {
    const { scene, isLive, badges, ply, lastStep, remark, comment } = board.view;
    // Drawing again would drop a stone that a finger has aimed, or those picked from a pile.
    const wanted = JSON.stringify([scene, isLive, badges]);
    const written = badges.map(
      ({ id, label, ...look }) => /** @type {const} */ ([id, { ...look, label: tr(label ?? "★") }]),
    );
    if (wanted !== drawn) table.show(scene, { live: isLive, badges: new Map(written), animated: stepped });
    drawn = wanted;
    set(table.element, { "data-ply": ply });
    if (stepped && lastStep) playSound(lastStep.cue);
    if (moved)
      announce([lastStep && summarise(lastStep), remark?.text, comment].map((part) => tr(part ?? "")).join(" "));
  });
  return table.element;
}
