// The analysis board: the table with its evaluation, the lines, the moves and the review.

/** @import { Badges } from "../types.js" */
/** @import { Desk } from "./desk.js" */
import { h, refill, set } from "../core/dom.js";
import { text, tr } from "../core/i18n.js";
import { announce, explain, notify, report } from "../core/notices.js";
import { setTitle } from "../core/router.js";
import { playSound } from "../core/sound.js";
import { summarise } from "../play/status.js";
import { badgesOf } from "../scene/badges.js";
import { Table } from "../scene/table.js";
import { drawGauge, drawReview, SYMBOLS } from "./chart.js";
import { drawControls, drawTools } from "./controls.js";
import { drawLines } from "./lines.js";
import { drawMoves } from "./moves.js";
import { drawNotes } from "./notes.js";
import { drawSetUp } from "./set-up.js";

export const ANALYSIS_BOARD = text("Analysis board", "検討盤", "分析棋盘");

/**
 * @param {HTMLElement} root
 * @param {Desk} desk
 * @param {Node} [banner] What was assumed in opening the file.
 */
export function showStudy(root, desk, banner) {
  const { name } = desk.game.info;
  const players = h("p.muted");
  desk.watch(() => {
    const { seats } = desk.view;
    refill(players, seats, () =>
      seats.map(([side, player]) => h("span", {}, seats.length > 1 && h("b", {}, side), " ", player)),
    );
  });
  // A board shrinks to leave room for the chart under it; cards cannot.
  const isBoard = desk.view.scene.parts.some((part) => part.type === "grid");
  const review = drawReview(desk);
  setTitle(`${tr(ANALYSIS_BOARD)} · ${tr(name)}`);
  root.append(
    h(
      "div.study",
      { "data-game": desk.view.game },
      h("div.study-main", {}, h("div.stage", {}, drawGauge(desk), drawTable(desk)), isBoard && review),
      h(
        "div.study-side",
        {},
        h("header.study-title", {}, h("h1", {}, name), players, banner),
        drawLines(desk),
        !isBoard && review,
        drawMoves(desk),
        drawSetUp(desk),
        drawNotes(desk),
        drawControls(desk),
        drawTools(desk),
      ),
    ),
  );
}

/** @param {Desk} desk */
function drawTable(desk) {
  const onMove = (/** @type {string} */ id) => {
    if (desk.view.awaitsAnswer) return;
    try {
      if (desk.brush) desk.act("setStone", id, pieceAt(desk, id) === desk.brush ? "none" : desk.brush);
      else desk.act("play", id);
    } catch (error) {
      playSound("refused");
      if (error instanceof Error && "text" in error) notify(explain(error), { problem: true, ms: 2500 });
      else report(error);
    }
  };
  const table = new Table({ title: desk.game.info.name, onMove, onRefuse: (why) => notify(why) });
  let { view, advice } = desk;
  let isFirst = true;
  desk.watch(() => {
    if (!isFirst && view === desk.view && advice === desk.advice) return;
    const stepped = desk.view.ply === view.ply + 1;
    const moved = desk.view.ply !== view.ply || desk.view.lastStep?.id !== view.lastStep?.id;
    [{ view, advice }, isFirst] = [desk, false];
    table.show(view.scene, {
      live: view.seat !== null && !view.awaitsAnswer,
      badges: badgesOn(desk),
      animated: stepped,
    });
    set(table.element, { "data-ply": view.ply, "data-brush": desk.brush });
    if (stepped && view.lastStep) playSound(view.lastStep.cue === "move" ? "select" : view.lastStep.cue);
    if (moved)
      announce(
        [view.lastStep && summarise(view.lastStep), view.remark?.text, view.comment]
          .map((part) => tr(part ?? ""))
          .join(" "),
      );
  });
  return table.element;
}

/**
 * The live lines' worths, and on a board the mistake just made with the move that was better.
 * @param {Desk} desk
 */
function badgesOn({ advice, view: { remark, scene } }) {
  /** @type {Badges} */
  const badges = advice ? badgesOf(advice) : new Map();
  if (remark?.better.length && scene.parts.some((part) => part.type === "grid")) {
    badges.set(remark.played, { label: SYMBOLS[remark.kind], tone: "bad" });
    if (!advice) badges.set(remark.better[0], { label: "★", tone: "good", best: true });
  }
  return badges;
}

/**
 * @param {Desk} desk
 * @param {string} id
 */
function pieceAt({ view }, id) {
  const cells = view.scene.parts.flatMap((part) => (part.type === "grid" ? part.cells : []));
  return cells.find((cell) => cell.action?.id === id)?.piece;
}
