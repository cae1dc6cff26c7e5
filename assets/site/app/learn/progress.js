// The player's puzzles, and the starter set that they are picked from.

/** @import { Puzzle } from "../types.js" */
import { addPuzzles, fetchData, findGame, loadStarterSet } from "../core/engine.js";
import { progress } from "../core/profile.js";
import { askToPersist } from "../core/storage.js";

const DAY_MS = 86_400_000;

/** @type {Promise<void> | undefined} */
let starter;

/** The days since 1970, by the player's calendar. */
export function today() {
  const now = new Date();
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / DAY_MS;
}

/** Fetches the starter set once. Without it, the player's own puzzles still work. */
export function fetchStarterSet() {
  const load = async () => loadStarterSet(await (await fetchData("puzzles.txt")).text());
  starter ??= findGame("gomoku") ? load().catch(() => (starter = undefined)) : Promise.resolve();
  return starter;
}

/** @param {Puzzle[]} puzzles */
export function keepPuzzles(puzzles) {
  progress.replace(addPuzzles(progress.json, today(), puzzles));
  askToPersist();
}
