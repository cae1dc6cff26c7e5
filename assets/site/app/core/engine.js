/** @import { Game, Options, Step, Text, View } from "../types.js" */
import * as wasm from "../wasm/teban.js";
import { Refusal } from "./refusal.js";

const bridge = /** @type {Record<string, any>} */ (wasm);

/** @type {WebAssembly.Module} Compiled once, and shared with the workers. */
export let compiled;
/** @type {Game[]} */
export let games = [];

export async function loadEngine() {
  const response = await fetch(new URL("../wasm/teban_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  // Not streamed, since that fails on hosts that do not know wasm's media type.
  compiled = await WebAssembly.compile(await response.arrayBuffer());
  await wasm.default({ module_or_path: compiled });
  games = call("games");
}

/** @param {string} id */
export function findGame(id) {
  return games.find((game) => game.info.id === id);
}

/**
 * Calls a function that the wasm exports, and reads its JSON. A {@link Match} may be an argument.
 * @param {string} name
 * @param {...unknown} args
 * @throws {Refusal}
 */
export function call(name, ...args) {
  return parsed(invoke(bridge, name, args));
}

/**
 * @param {Record<string, any>} target
 * @param {string} name
 * @param {unknown[]} args
 */
function invoke(target, name, args) {
  try {
    return target[name](...args.map((arg) => (arg instanceof Match ? arg.handle : arg)));
  } catch (thrown) {
    throw Refusal.from(thrown);
  }
}

/**
 * @param {unknown} answer
 * @returns {any}
 */
function parsed(answer) {
  return typeof answer === "string" ? JSON.parse(answer) : answer;
}

/**
 * @typedef {object} Start
 * @property {string} game
 * @property {Options} [options]
 * @property {string[]} [players] `human` or an opponent's id for each seat.
 * @property {string} [seed] Digits, since a number would lose some of them.
 * @property {boolean} [offerSeats]
 * @property {Match} [after] The match that this is a rematch of.
 */

/** The engine's `Match`. Its memory is freed when it is collected. */
export class Match {
  /** @param {Record<string, any>} handle A `PageMatch` from the wasm. */
  constructor(handle) {
    this.handle = handle;
  }

  /** @param {Start} start */
  static start({ game, options = {}, players = [], seed = "0", offerSeats = false }) {
    return new Match(invoke(bridge.Match, "start", [game, JSON.stringify(options), players, seed, offerSeats]));
  }

  /** @param {string} source A link, or a record's JSON. */
  static load(source) {
    return new Match(invoke(bridge.Match, "load", [source]));
  }

  /** @param {string} link */
  static fromLink(link) {
    return new Match(invoke(bridge.Match, "fromLink", [link]));
  }

  /**
   * Calls any method of `PageMatch`, and reads its JSON.
   * @param {string} method
   * @param {...unknown} args
   */
  call(method, ...args) {
    return parsed(invoke(this.handle, method, args));
  }

  /** @returns {View} */
  view() {
    return this.call("view");
  }

  /**
   * The steps that start from the plies `from` up to `to`.
   * @param {number} from
   * @param {number} to
   * @returns {Step[]}
   */
  steps(from, to) {
    return this.call("steps", from, to);
  }

  /**
   * The words for a move.
   * @param {string} id
   * @returns {Text | string}
   */
  label(id) {
    return this.call("label", id) ?? id;
  }

  /** @returns {string} The record's JSON. */
  record() {
    return this.handle.record();
  }

  /** @returns {string} The record as a link, which is also its compact form. */
  link() {
    return this.handle.link();
  }
}
