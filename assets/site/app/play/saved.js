// Every game is saved under an id of its own, so that tabs never write over each other.

/** @import { Text, Verdict } from "../types.js" */
/** @import { Match } from "../core/engine.js" */
import { findGame } from "../core/engine.js";
import { keysWith, read, remove, write } from "../core/storage.js";

const FORMAT = 1;
const PREFIX = "game:";
/** How many games that no one has moved in are kept, for the tabs that may be showing them. */
const KEPT_UNTOUCHED = 12;

/**
 * @typedef {object} Saved
 * @property {string} id
 * @property {string} game
 * @property {string} link The record.
 * @property {number} updated Milliseconds since 1970.
 * @property {boolean} touched Whether any decision has been made in it.
 * @property {boolean} counted Whether its end has been counted already.
 * @property {boolean} [study] Whether it belongs on the analysis board, and is no game to resume.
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

/** @param {string} id */
export function deleteSaved(id) {
  remove(PREFIX + id);
}

/**
 * Saves a match as a game of its own.
 * @param {Match} match
 * @param {{ touched?: boolean, counted?: boolean, study?: boolean }} [how]
 */
export function saveNew(match, { touched = true, counted = match.view().next === "over", study } = {}) {
  for (const { id } of listSaved()
    .filter((saved) => !saved.touched)
    .slice(KEPT_UNTOUCHED))
    deleteSaved(id);
  return store(match, { id: randomWord().toString(36), touched, counted, study });
}

/**
 * Saves a match over what it was loaded from; or beside that, if another tab has played on in it.
 * @param {Match} match
 * @param {Saved} before
 */
export function saveAgain(match, before) {
  const stored = findSaved(before.id);
  const link = match.link();
  if (link === before.link && stored?.counted === before.counted) return before;
  const isShared = stored && stored.link !== before.link && stored.link !== link;
  return isShared ? saveNew(match, before) : store(match, before, link);
}

/**
 * @param {Match} match
 * @param {Pick<Saved, "id" | "touched" | "counted" | "study">} known
 * @returns {Saved}
 */
function store(match, { id, touched, counted, study }, link = match.link()) {
  const { game, ply, seats, outcome, person } = match.view();
  const verdict = outcome && person !== null ? outcome.verdicts[person] : null;
  const players = seats.map((seat) => seat.playerName);
  const saved = {
    game,
    link,
    updated: Date.now(),
    touched,
    study,
    counted,
    ply,
    players,
    result: outcome?.text ?? null,
    verdict,
  };
  write(PREFIX + id, FORMAT, saved);
  return { ...saved, id };
}
