/** @import { Game, Options, Start } from "../types.js" */
/** @import { LocalSitting } from "./local.js" */
import { lastingOptions, Match } from "../core/engine.js";
import { purse } from "../core/profile.js";
import { go } from "../core/router.js";
import { read, write } from "../core/storage.js";
import { addressOf, randomWord, saveNew } from "./saved.js";

const FORMAT = 1;

/**
 * @typedef {object} Setup What the new-game form holds.
 * @property {string} mode `computer`, `people`, `friend` or `watch`.
 * @property {string} opponent
 * @property {string} rival Who sits first in a game that is watched.
 * @property {string} seat The person's, or `random`.
 * @property {string} clock Such as `5+3`, or empty.
 * @property {Options} options
 */

/** @returns {Setup} */
function standardSetup() {
  return { mode: "computer", opponent: "medium", rival: "best", seat: "0", clock: "", options: {} };
}

/**
 * How this game was last set up, if that still works.
 * @param {Game} game
 * @returns {Setup}
 */
export function lastSetup(game) {
  const setup = { ...standardSetup(), ...read(`setup:${game.info.id}`, FORMAT) };
  try {
    setup.options = lastingOptions(game.info.id, setup.options);
    Match.start(startFrom(game, setup));
    return setup;
  } catch {
    return standardSetup();
  }
}

/**
 * Whether two sets of options say the same, typed or not.
 * @param {Options} one
 * @param {Options} other
 */
export function isSame(one, other) {
  return Object.keys({ ...one, ...other }).every((key) => `${one[key]}` === `${other[key]}`);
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
 * @param {Setup["seat"]} seat
 * @param {number} count How many seats there are, which may be fewer than when it was chosen.
 */
export function ownSeat(seat, count) {
  return seat === "random" ? Math.floor(Math.random() * count) : Number(seat) % count || 0;
}

/**
 * @param {Game} game
 * @param {Setup} setup
 * @returns {Start}
 */
function startFrom(game, { mode, opponent, rival, seat, clock, options }) {
  const seats = seatsOf(game, options);
  const own = ownSeat(seat, seats.length);
  const players = seats.map((_, at) => {
    if (mode === "watch") return at === 0 ? rival : opponent;
    return mode === "people" || at === own ? "human" : opponent;
  });
  return { game: game.info.id, options, players, clock: seats.length > 1 ? clock : "", offerSeats: true };
}

/**
 * Starts a game and shows it.
 * @param {Start} start
 * @param {{ replace?: boolean, randomSeat?: boolean }} [how]
 * @throws If the engine refuses it.
 */
export function startGame(start, { replace, randomSeat } = {}) {
  const seed = start.seed || `${randomWord()}`;
  const match = Match.start({ ...start, seed, date: new Date().toISOString().slice(0, 10) }, purse.json);
  go(addressOf(saveNew(match, { touched: false, randomSeat })), { replace });
}

/**
 * @param {Game} game
 * @param {Setup} setup
 * @param {{ replace: boolean, seed?: string }} how
 */
export function startAsSetUp(game, setup, { replace, seed }) {
  const randomSeat = setup.mode === "computer" && setup.seat === "random";
  startGame({ ...startFrom(game, setup), seed }, { replace, randomSeat });
}

/**
 * Starts a game with the same options and players, and new luck.
 * @param {LocalSitting} sitting
 */
export function rematch({ match, saved: { randomSeat } }) {
  const { players = [], ...start } = match.rematch(purse.json);
  const turn = randomSeat ? Math.floor(Math.random() * players.length) : 0;
  const seated = [...players.slice(turn), ...players.slice(0, turn)];
  startGame({ ...start, players: seated }, { replace: true, randomSeat });
}
