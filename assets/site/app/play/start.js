/** @import { Game, Options } from "../types.js" */
/** @import { Start } from "../core/engine.js" */
/** @import { Session } from "./session.js" */
import { Match } from "../core/engine.js";
import { hooks } from "../core/hooks.js";
import { go } from "../core/router.js";
import { read, write } from "../core/storage.js";
import { addressOf, randomWord, saveNew } from "./saved.js";

const FORMAT = 1;

/**
 * @typedef {object} Setup What the new-game form holds.
 * @property {string} mode `computer`, `people` or `watch`.
 * @property {string} opponent
 * @property {string} rival Who sits first in a game that is watched.
 * @property {string} seat The person's, or `random`.
 * @property {Options} options
 */

/** @type {Setup} */
const STANDARD = { mode: "computer", opponent: "medium", rival: "best", seat: "0", options: {} };

/**
 * How this game was last set up, if that still works.
 * @param {Game} game
 * @returns {Setup}
 */
export function lastSetup(game) {
  const setup = { ...STANDARD, ...read(`setup:${game.info.id}`, FORMAT) };
  try {
    Match.start(startFrom(game, setup));
    return setup;
  } catch {
    return structuredClone(STANDARD);
  }
}

/**
 * @param {Game} game
 * @param {Setup} setup
 */
export function rememberSetup(game, setup) {
  write(`setup:${game.info.id}`, FORMAT, setup);
}

/**
 * @param {Game} game
 * @param {Options} options
 * @throws If the options are refused.
 */
export function seatsOf(game, options) {
  return Match.start({ game: game.info.id, options }).view().seats;
}

/**
 * @param {Game} game
 * @param {Setup} setup
 * @returns {Start}
 */
export function startFrom(game, { mode, opponent, rival, seat, options }) {
  const seats = seatsOf(game, options);
  const own = seat === "random" ? Math.floor(Math.random() * seats.length) : Number(seat) % seats.length || 0;
  const players = seats.map((_, at) => {
    if (mode === "watch") return at === 0 ? rival : opponent;
    return mode === "people" || at === own ? "human" : opponent;
  });
  return { game: game.info.id, options, players, offerSeats: true };
}

/**
 * Starts a game and shows it.
 * @param {Start} how
 * @param {{ replace?: boolean }} [visit]
 * @throws If the engine refuses it.
 */
export function startGame(how, visit) {
  const start = { ...how, options: { ...how.options }, seed: how.seed || `${randomWord()}` };
  for (const adjust of hooks.beforeStart) adjust(start);
  const match = Match.start(start);
  match.call("setTag", "date", new Date().toISOString().slice(0, 10));
  go(addressOf(saveNew(match, { touched: false })), visit);
}

/**
 * Starts a game with the same options and seats, and new luck.
 * @param {Session} session
 */
export function rematch({ view, match }) {
  const players = view.seats.map((seat) => seat.player);
  startGame({ game: view.game, options: view.options, players, offerSeats: true, after: match }, { replace: true });
}
