// localStorage that never throws. What cannot be stored is kept in memory, so that play goes on.

import { text } from "./i18n.js";
import { notify } from "./notices.js";

const PREFIX = "teban:";

/** @type {Map<string, string>} */
const unsaved = new Map();
/** @type {Set<string>} Keys that a later release wrote, which this one must leave alone. */
const tooNew = new Set();
let warned = false;

/**
 * @param {string} key
 * @returns {string | undefined}
 */
export function readText(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function writeText(key, value) {
  unsaved.set(key, value);
  if (tooNew.has(key)) return;
  try {
    localStorage.setItem(PREFIX + key, value);
    unsaved.delete(key);
  } catch (error) {
    if (!warned) warnOfStorage(error instanceof DOMException && error.name === "QuotaExceededError");
    warned = true;
  }
}

/** @param {string} key */
export function remove(key) {
  unsaved.delete(key);
  try {
    localStorage.removeItem(PREFIX + key);
    warned = false;
  } catch {
    // Forbidden storage holds nothing to remove.
  }
}

/** @param {string} prefix */
export function keysWith(prefix) {
  const keys = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
  } catch {
    // Forbidden storage holds no keys.
  }
  return [...keys].filter((key) => key.startsWith(prefix));
}

/**
 * Reads an object that {@link write} stored. One that is damaged or too new reads as nothing, and is kept.
 * @param {string} key
 * @param {number} format The newest that the caller understands.
 * @returns {Record<string, any> | undefined}
 */
export function read(key, format) {
  const json = readText(key);
  if (json === undefined) return undefined;
  const stored = parseOrNull(json);
  if (!Number.isInteger(stored?.format)) setAside(key);
  else if (stored.format > format) tooNew.add(key);
  else return stored;
  return undefined;
}

/**
 * Stores an object with the version of its format.
 * @param {string} key
 * @param {number} format
 * @param {object} value
 */
export function write(key, format, value) {
  writeText(key, JSON.stringify({ ...value, format }));
}

/**
 * Moves a damaged value out of the way without losing it.
 * @param {string} key
 */
export function setAside(key) {
  const value = readText(key) ?? "";
  remove(key);
  writeText(`damaged:${key}`, value);
  const message = text(
    `Stored data (${key}) was damaged, and has been set aside.`,
    `保存データ（${key}）が壊れていたため、別の場所に移しました。`,
    `存储的数据（${key}）已损坏，已另行保存。`,
  );
  notify(message, { problem: true });
}

/** @param {string} json */
function parseOrNull(json) {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}

/** @param {boolean} full */
function warnOfStorage(full) {
  const message = full
    ? text(
        "The browser's storage is full, so this is not being saved. Delete old games, or download this one.",
        "ブラウザの保存領域がいっぱいで保存できません。古い対局を削除するか、棋譜をダウンロードしてください。",
        "浏览器存储已满，无法保存。请删除旧对局，或下载本局棋谱。",
      )
    : text(
        "The browser forbids storage, so nothing is being saved. Download a game to keep it.",
        "ブラウザが保存を許可していないため保存できません。残したい対局はダウンロードしてください。",
        "浏览器禁止了存储，无法保存。如需保留对局请下载棋谱。",
      );
  notify(message, { problem: true, ms: 15_000 });
}
