// The wasm comes without the large data that only one game needs. That game's part is a module
// which writes the data into the engine's memory, and is fetched when the game is first opened.

import parted from "../wasm/parts.js";
import { fetchData, findGame, memory } from "./engine.js";
import { text } from "./i18n.js";
import { Refusal } from "./refusal.js";

/** The game of the club's files. Its part has the tables for their encodings, and for gzip. */
export const CLUB_GAME = "gomoku";

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const parts = new Map();

/**
 * Completes the page's engine for a game.
 * @param {string | undefined} game
 * @returns {Promise<WebAssembly.Module | undefined>} The game's part, which a worker needs too.
 */
export async function loadPart(game) {
  if (!game || !parted.includes(game)) return;
  if (!parts.has(game)) parts.set(game, fetchPart(game));
  return parts.get(game);
}

/**
 * Completes the page's engine for reading a file. One in UTF-8 needs nothing, and so opens offline.
 * @param {Uint8Array} bytes
 */
export async function loadPartToRead(bytes) {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    await loadPart(CLUB_GAME);
  }
}

/** @param {string} game */
async function fetchPart(game) {
  try {
    const file = await fetchData(`${game}.wasm`);
    return (await WebAssembly.instantiate(await file.arrayBuffer(), { engine: { memory } })).module;
  } catch {
    parts.delete(game);
    const name = findGame(game)?.info.name;
    throw new Refusal(text("The rest of {name} could not be downloaded. Connect, and try again.", { name }));
  }
}
