// The ways to the analysis board.

/** @import { Game } from "../types.js" */
/** @import { Saved } from "../play/saved.js" */
/** @import { Command } from "../core/controls.js" */
/** @import { Opening } from "./board.js" */
import { h } from "../core/dom.js";
import { findGame, Match } from "../core/engine.js";
import { text } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { Refusal } from "../core/refusal.js";
import { addRoute, go } from "../core/router.js";
import { settings } from "../core/settings.js";
import { findSaved, listSaved, studyAddress } from "../play/saved.js";
import { seatsOf } from "../play/start.js";
import { Board } from "./board.js";
import { ANALYSIS_BOARD, showStudy } from "./screen.js";

/** @type {Command} */
export const REVIEW = { id: "review", label: text("Review"), icon: "chart" };
/** The address of a study until it has been saved, which for a large book takes a moment. */
const UNSAVED = "#/study";

/** @type {Opening & { match?: Match, review?: boolean, ply?: number } | undefined} For the next visit only. */
let arrival;
/** @type {Board | undefined} */
let current;

/**
 * Shows a saved game on the analysis board, and starts its review.
 * @param {Saved} saved
 */
export function review(saved) {
  arrival = { review: true };
  go(studyAddress(saved));
}

/**
 * Shows a match on the analysis board, and saves it among the player's games unless it is there already.
 * @param {Match} match It is used up.
 * @param {Pick<Opening, "notes" | "reopen"> & { replace?: boolean, again?: boolean, isBorrowed?: boolean, review?: boolean, ply?: number }} [how]
 *   With `again`, it is another reading of the game on the board. One that `isBorrowed` is saved only if it changes.
 */
export function studyMatch(match, { replace, again, isBorrowed, ...opening } = {}) {
  if (again && current && !current.signal.aborted) return current.reopen(match, opening);
  arrival = { ...opening, match, isNew: !isBorrowed };
  go(UNSAVED, { replace });
}

/**
 * @param {import("../core/router.js").Visit} visit
 * @param {Match} match
 * @param {Opening} opening
 */
function open({ root, signal }, match, opening) {
  current = new Board(match, opening, signal);
  showStudy(root, current);
  // At no time for a step, nothing could be watched.
  current.send({ type: "beat", ms: settings.beatMs || current.view.beatMs });
  return current;
}

function takeArrival() {
  const taken = arrival;
  arrival = undefined;
  return taken ?? {};
}

/** @param {Game} game */
export function boardLink({ info }) {
  const canSetUp = info.options.some(({ key }) => key === "to_move");
  const link = { href: `#/board/${encodeURIComponent(info.id)}`, "aria-label": ANALYSIS_BOARD, title: ANALYSIS_BOARD };
  return canSetUp && h("a.button", { ...link, "data-command": "board" }, icon("chart"));
}

addRoute(/^\/board\/([^/?]+)\??(.*)$/, (visit) => {
  const [id, query] = visit.params;
  const game = findGame(decodeURIComponent(id));
  if (!game) throw new Refusal(text("This site has no such game."));
  const options = Object.fromEntries(new URLSearchParams(query));
  const match = Match.start({ game: game.info.id, options, players: seatsOf(game, options).map(() => "human") });
  const board = open(visit, match, {});
  board.send({ type: "lines", settings: { ...board.view.lineSettings, on: true } });
});

addRoute(/^\/study$/, (visit) => {
  const { match, review, ply, ...opening } = takeArrival();
  if (match) {
    const board = open(visit, match, opening);
    if (ply !== undefined) board.send({ type: "seek-main", ply });
    if (review && board.view.canReview) board.send({ type: "review" });
    return;
  }
  const latest = listSaved().find((saved) => saved.study);
  go(latest ? studyAddress(latest) : "#/", { replace: true });
});

addRoute(/^\/study\/(\w+)$/, (visit) => {
  const { review } = takeArrival();
  const saved = findSaved(visit.params[0]);
  if (!saved) {
    throw new Refusal(text("That game is not saved in this browser."));
  }
  const board = open(visit, Match.load(saved.link), { saved });
  if (review && board.view.canReview) board.send({ type: "review" });
});
