// The seats that this browser holds, and the player's name. A token is a seat's only key, so it is
// stored apart from all that goes into a backup.

import { text } from "../core/i18n.js";
import { notify } from "../core/notices.js";
import { askToPersist, parseOrNull } from "../core/storage.js";

const KEY = "teban-rooms";
const FORMAT = 1;
/** The seats of finished games are kept for a rematch, but only the latest. */
const KEPT_FINISHED = 20;

/**
 * @typedef {object} Held
 * @property {string} token
 * @property {string} game
 * @property {number} since Milliseconds since 1970.
 * @property {boolean} [isOver]
 */

/** @typedef {{ format: number, name: string, seats: Record<string, Held> }} Holdings */

/** @type {Holdings | undefined} Stands in while the storage is full or forbidden. */
let unsaved;

/** @returns {Holdings} */
export function holdings() {
  const none = { format: FORMAT, name: "", seats: {} };
  try {
    return unsaved ?? { ...none, ...parseOrNull(localStorage.getItem(KEY) ?? "") };
  } catch {
    return none;
  }
}

/** @param {(holdings: Holdings) => void} edit */
function change(edit) {
  const all = holdings();
  edit(all);
  const finished = Object.entries(all.seats).filter(([, seat]) => seat.isOver);
  finished.sort(([, a], [, b]) => b.since - a.since);
  for (const [room] of finished.slice(KEPT_FINISHED)) delete all.seats[room];
  try {
    localStorage.setItem(KEY, JSON.stringify(all));
    unsaved = undefined;
  } catch {
    const warning = text("This browser cannot keep your seat. Do not close or reload the tab.");
    if (!unsaved) notify(warning, { problem: true });
    unsaved = all;
  }
}

/** @param {string} name */
export function rememberName(name) {
  change((all) => (all.name = name));
}

/**
 * @param {string} room
 * @returns {Held | undefined}
 */
export function heldSeat(room) {
  return holdings().seats[room];
}

/**
 * @param {string} room
 * @param {string} game
 * @param {string} token
 */
export function holdSeat(room, game, token) {
  askToPersist();
  change((all) => (all.seats[room] ??= { token, game, since: Date.now() }));
}

/** @param {string} room */
export function noteEnd(room) {
  change((all) => room in all.seats && (all.seats[room].isOver = true));
}

/** @param {string} room */
export function dropSeat(room) {
  change((all) => delete all.seats[room]);
}
