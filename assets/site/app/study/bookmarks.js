// Where each of the games last studied was left: the place and the notes of its import.

import { keysWith, read, remove, write } from "../core/storage.js";

const FORMAT = 1;
const PREFIX = "place:";
const KEPT = 12;

/**
 * @param {string} id The saved game's.
 * @returns {string | undefined}
 */
export function readBookmark(id) {
  const bookmark = read(PREFIX + id, FORMAT)?.bookmark;
  return typeof bookmark === "string" ? bookmark : undefined;
}

/**
 * @param {string} id
 * @param {string} bookmark
 */
export function writeBookmark(id, bookmark) {
  const others = keysWith(PREFIX).filter((key) => key !== PREFIX + id);
  if (others.length >= KEPT) {
    const dated = others.map((key) => ({ key, updated: read(key, FORMAT)?.updated ?? 0 }));
    for (const { key } of dated.sort((a, b) => b.updated - a.updated).slice(KEPT - 1)) remove(key);
  }
  write(PREFIX + id, FORMAT, { bookmark, updated: Date.now() });
}
