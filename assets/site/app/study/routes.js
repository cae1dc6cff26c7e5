// The ways to the analysis board.

/** @import { Saved } from "../play/saved.js" */
/** @import { Command } from "../core/hooks.js" */
import { h } from "../core/dom.js";
import { call, findGame, Match } from "../core/engine.js";
import { hooks } from "../core/hooks.js";
import { text } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { Refusal } from "../core/refusal.js";
import { addRoute, go } from "../core/router.js";
import { findSaved, listSaved, saveNew, studyAddress } from "../play/saved.js";
import { seatsOf } from "../play/start.js";
import { Desk } from "./desk.js";
import { ANALYSIS_BOARD, showStudy } from "./screen.js";

/** @type {Command} */
export const REVIEW = { id: "review", label: text("Review", "検討する", "复盘"), icon: "chart" };

/** @type {{ match?: Match, review?: boolean, analyse?: boolean, banner?: Node } | undefined} For the next visit only. */
let arrival;

/**
 * Shows a saved game on the analysis board, and starts its review.
 * @param {Saved} saved
 */
export function review(saved) {
  arrival = { review: true };
  go(studyAddress(saved));
}

/**
 * Saves a match among the player's games, unless it is there already, and shows it on the analysis board.
 * @param {Match} match
 * @param {{ replace?: boolean, banner?: Node }} [how]
 */
export function studyMatch(match, { replace, banner } = {}) {
  const resting = restingOf(match);
  const link = resting.link();
  const saved = listSaved().find((known) => known.link === link) ?? saveNew(resting, { study: true });
  arrival = { match, banner };
  go(studyAddress(saved), { replace });
}

/** @param {Match} match */
function restingOf(match) {
  return new Match(new Match(call("study", match)).call("resting"));
}

hooks.afterGame.push({ ...REVIEW, run: (session) => review(session.saved) });

hooks.homeLinks.push(({ info }) => {
  const canSetUp = info.options.some(({ key }) => key === "to_move");
  const link = { href: `#/board/${encodeURIComponent(info.id)}`, "aria-label": ANALYSIS_BOARD, title: ANALYSIS_BOARD };
  return canSetUp && h("a.button", { ...link, "data-command": "board" }, icon("chart"));
});

addRoute(/^\/board\/([^/?]+)\??(.*)$/, ({ params: [id, query] }) => {
  const game = findGame(decodeURIComponent(id));
  if (!game) throw new Refusal(text("This site has no such game.", "そのゲームはありません。", "本站没有这个游戏。"));
  const options = Object.fromEntries(new URLSearchParams(query));
  const match = Match.start({ game: game.info.id, options, players: seatsOf(game, options).map(() => "human") });
  arrival = { analyse: true };
  go(studyAddress(saveNew(match, { touched: false, study: true })), { replace: true });
});

addRoute(/^\/study\/(\w+)$/, ({ root, params: [id], signal }) => {
  const { match, review, analyse = false, banner } = arrival ?? {};
  const saved = findSaved(id);
  arrival = undefined;
  if (!saved) {
    throw new Refusal(
      text(
        "That game is not saved in this browser.",
        "その対局はこのブラウザに保存されていません。",
        "此浏览器中没有保存该对局。",
      ),
    );
  }
  const left = history.state?.link ? Match.load(history.state.link) : undefined;
  const desk = new Desk(
    saved,
    match ?? (left && restingOf(left).link() === saved.link ? left : Match.load(saved.link)),
    signal,
  );
  showStudy(root, desk, banner);
  desk.change({ isAnalysing: analyse });
  if (review) desk.startReview();
});
