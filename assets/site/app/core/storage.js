// localStorage that never throws. What cannot be stored is kept in memory, so that play goes on,
// and is stored as soon as there is room.

import { text } from "./i18n.js";
import { notify } from "./notices.js";

const PREFIX = "teban:";
/** Nothing tells a page that the browser has found room, so it tries again this often. */
const RETRY_MS = 5000;

/** @type {Map<string, string>} */
const unsaved = new Map();
/** @type {Set<string>} Keys that a later release wrote, which this one must leave alone. */
const tooNew = new Set();
const changes = new EventTarget();
let isFull = false;
let hasAskedToPersist = false;

window.addEventListener("storage", ({ key }) => {
  if (key === null || key.startsWith(PREFIX)) tellOf(key?.slice(PREFIX.length));
  storeUnsaved();
});
window.addEventListener("beforeunload", (event) => {
  storeUnsaved();
  if (isFull && unsaved.size > 0) event.preventDefault();
});
setInterval(storeUnsaved, RETRY_MS);

/**
 * Calls `listener` when this tab or another changes a value whose key starts with `prefix`.
 * @param {string} prefix
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onStored(prefix, listener, signal) {
  const relay = (/** @type {Event} */ event) => {
    const key = /** @type {CustomEvent<string | null>} */ (event).detail;
    if (key === null || key.startsWith(prefix)) listener();
  };
  changes.addEventListener("change", relay, { signal });
}

/** @param {string} [key] None if all have changed. */
function tellOf(key) {
  changes.dispatchEvent(new CustomEvent("change", { detail: key }));
}

/**
 * Whether a value is only in this tab's memory.
 * @param {string} key
 */
export function isUnsaved(key) {
  return unsaved.has(key);
}

/** Asks the browser not to clear the storage when the disk runs low. Some ask the player, so not before it matters. */
export function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}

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
  const wasUnsaved = unsaved.has(key);
  unsaved.set(key, value);
  if (!store(key, value) && !wasUnsaved && !tooNew.has(key)) notify(whyUnsaved(), { problem: true, ms: 15_000 });
  tellOf(key);
}

/**
 * @param {string} key
 * @param {string} value
 */
function store(key, value) {
  if (tooNew.has(key)) return false;
  try {
    localStorage.setItem(PREFIX + key, value);
    unsaved.delete(key);
    return true;
  } catch (error) {
    isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    return false;
  }
}

function storeUnsaved() {
  const stored = [...unsaved].filter(([key, value]) => store(key, value));
  for (const [key] of stored) tellOf(key);
  if (stored.length > 0 && unsaved.size === 0) {
    notify(text("Everything is saved now."));
  }
}

/** @param {string} key */
export function remove(key) {
  unsaved.delete(key);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Forbidden storage holds nothing to remove.
  }
  storeUnsaved();
  tellOf(key);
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
  const message = text("Stored data ({key}) was damaged, and has been set aside.", { key });
  notify(message, { problem: true });
}

/** @param {string} json */
export function parseOrNull(json) {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}

function whyUnsaved() {
  return isFull
    ? text("The browser's storage is full, so this is not being saved. Delete old games, or download this one.")
    : text("The browser forbids storage, so nothing is being saved. Download a game to keep it.");
}
