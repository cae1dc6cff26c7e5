// Every game is saved under an id of its own, so that tabs never write over each other.

/** @import { Text, Verdict } from "../types.js" */
/** @import { Match } from "../core/engine.js" */
import { findGame } from "../core/engine.js";
import { text } from "../core/i18n.js";
import { notify } from "../core/notices.js";
import { askToPersist, isUnsaved, keysWith, onStored, read, remove, write } from "../core/storage.js";

const FORMAT = 1;
export const PREFIX = "game:";
/** How many games that no one has moved in are kept, for the tabs that may be showing them. */
const KEPT_UNTOUCHED = 12;

const SPLIT = text("This game was also played on in another tab. It is now two games, and My games has both.");
const REVIVED = text("This game was deleted in another tab. As you went on with it, it is saved again.");

/**
 * @typedef {object} Saved
 * @property {string} id
 * @property {string} game
 * @property {string} link The record.
 * @property {number} updated Milliseconds since 1970.
 * @property {boolean} touched Whether any decision has been made in it.
 * @property {boolean} [counted] Whether release 0.1.0 has counted its end.
 * @property {string} [origin] The id of the game that it was split from, as which it is counted.
 * @property {boolean} [randomSeat] Whether the person's seat was drawn by lot.
 * @property {boolean} [study] Whether it belongs on the analysis board, and is no game to resume.
 * @property {number} [seat] The player's, if the game was played in a room.
 * @property {number} ply
 * @property {Text[]} players
 * @property {Text | null} result
 * @property {Verdict | null} verdict The person's, if there was exactly one.
 */

/** 64 random bits. */
export function randomWord() {
  return crypto.getRandomValues(new BigUint64Array(1))[0];
}

/** @param {Pick<Saved, "id" | "game" | "study">} saved */
export function addressOf({ game, id, study }) {
  return study ? studyAddress({ id }) : `#/play/${encodeURIComponent(game)}/${id}`;
}

/** @param {Pick<Saved, "id">} saved */
export function studyAddress({ id }) {
  return `#/study/${id}`;
}

/**
 * @param {string} id
 * @returns {Saved | undefined}
 */
export function findSaved(id) {
  const stored = read(PREFIX + id, FORMAT);
  const isWhole = typeof stored?.link === "string" && Array.isArray(stored.players) && Number.isFinite(stored.updated);
  return isWhole && findGame(stored.game) ? /** @type {Saved} */ ({ ...stored, id }) : undefined;
}

/** This site's games, the latest first. */
export function listSaved() {
  const all = keysWith(PREFIX).flatMap((key) => findSaved(key.slice(PREFIX.length)) ?? []);
  return all.sort((a, b) => b.updated - a.updated);
}

/**
 * The game that Play would go on with: the latest of its kind, if it has begun and not ended.
 * @param {string} game
 */
export function gameInProgress(game, all = listSaved()) {
  const latest = all.find((saved) => saved.game === game && !saved.study && saved.seat === undefined);
  return latest?.touched && !latest.result ? latest : undefined;
}

/**
 * Whether a game is only in this tab's memory, because the storage is full or forbidden.
 * @param {Pick<Saved, "id">} saved
 */
export function isInMemoryOnly({ id }) {
  return isUnsaved(PREFIX + id);
}

/**
 * Calls `listener` now, and whenever this tab or another saves or deletes a game.
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function watchSaved(listener, signal) {
  let isDue = false;
  const soon = () => {
    if (isDue) return;
    isDue = true;
    // Once for a burst of changes, and never in the middle of reading the games.
    setTimeout(() => {
      isDue = false;
      if (!signal.aborted) listener();
    });
  };
  listener();
  onStored(PREFIX, soon, signal);
}

/**
 * Whether another tab has changed or deleted a game since it was read.
 * @param {Saved} saved
 */
export function isStale({ id, link }) {
  return findSaved(id)?.link !== link;
}

function newId() {
  return randomWord().toString(36);
}

/** @param {string} id */
export function deleteSaved(id) {
  remove(PREFIX + id);
}

/**
 * Saves a match as a game of its own.
 * @param {Match} match
 * @param {{ touched?: boolean, study?: boolean, randomSeat?: boolean, link?: string }} [how] `link` is the
 *   match's, if known.
 */
export function saveNew(match, { touched = true, study, randomSeat, link } = {}) {
  const untouched = listSaved().filter((saved) => !saved.touched);
  for (const { id } of untouched.slice(KEPT_UNTOUCHED)) deleteSaved(id);
  return store(match, link ?? match.link(), { id: newId(), touched, study, randomSeat, updated: Date.now() });
}

/**
 * Saves a game of a backup, under its old id if that is free.
 * @param {Match} match
 * @param {string} link
 * @param {Partial<Saved> & { updated: number }} known
 */
export function saveRestored(match, link, { id, updated, study, counted, origin, seat }) {
  const isFree = typeof id === "string" && /^\w+$/.test(id) && !keysWith(PREFIX).includes(PREFIX + id);
  store(match, link, { id: isFree ? id : newId(), touched: true, updated, study, counted, origin, seat });
}

/** @param {string} room */
export function roomGameId(room) {
  return `room${room}`;
}

/**
 * Keeps a game that was played in a room, unless it is kept already.
 * @param {Match} match
 * @param {string} room
 * @param {number} seat The player's.
 */
export function saveFromRoom(match, room, seat) {
  const id = roomGameId(room);
  if (!findSaved(id)) store(match, match.link(), { id, touched: true, seat, updated: Date.now() });
}

/**
 * Saves a match over what it was loaded from; or beside that, if another tab has played on in it.
 * @param {Match} match
 * @param {Saved} before
 * @param {{ keepDate?: boolean }} [how]
 */
export function saveAgain(match, before, { keepDate = false } = {}) {
  const stored = findSaved(before.id);
  const link = match.link();
  if (link === before.link) return before;
  const isSplit = stored !== undefined && stored.link !== before.link && stored.link !== link;
  if (isSplit) notify(SPLIT, { ms: 12_000 });
  if (!stored && before.touched && before.ply > 0) notify(REVIVED, { ms: 12_000 });
  const updated = keepDate && !isSplit ? before.updated : Date.now();
  const split = isSplit ? { id: newId(), origin: before.origin ?? before.id } : {};
  return store(match, link, { ...before, ...split, updated });
}

/**
 * @param {Match} match
 * @param {string} link
 * @param {Omit<Saved, "game" | "link" | "ply" | "players" | "result" | "verdict">} known
 * @returns {Saved}
 */
function store(match, link, { id, ...known }) {
  const { game, ply, seats, outcome, person } = match.view();
  const own = known.seat ?? person;
  const verdict = outcome && own !== null ? outcome.verdicts[own] : null;
  const players = seats.map((seat) => seat.playerName);
  const saved = { ...known, game, link, ply, players, result: outcome?.text ?? null, verdict };
  if (saved.touched) askToPersist();
  write(PREFIX + id, FORMAT, saved);
  return { ...saved, id };
}
