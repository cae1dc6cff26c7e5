// The wasm's exports, with the types of wasm/teban.d.ts. A call that is refused throws a `Refusal`.

/** @import { Game } from "../types.js" */
import init, * as wasm from "../wasm/teban.js";

export * from "../wasm/teban.js";

/** The engine refuses a file that is larger. */
export const MAX_BYTES = 64 << 20;

/** @type {WebAssembly.Module} Compiled once, and shared with the workers. */
export let compiled;
/** @type {WebAssembly.Memory} */
export let memory;
/** @type {Game[]} */
export let games = [];
/** @type {Set<string>} */
const askedFor = new Set();

export async function loadEngine() {
  // Not streamed, since that fails on hosts that do not know wasm's media type.
  const file = await fetchOwn("../wasm/teban_bg.wasm");
  compiled = await WebAssembly.compile(await file.arrayBuffer());
  ({ memory } = await init({ module_or_path: compiled }));
  games = wasm.listGames();
}

/**
 * Fetches a file that is too large to load before it is needed.
 * @param {string} name
 */
export function fetchData(name) {
  const path = `../data/${name}`;
  // The offline copy keeps only what is fetched through it, and on a first visit it comes late.
  const fetchAgain = () => fetchOwn(path).catch(() => {});
  if (!askedFor.has(path)) navigator.serviceWorker?.addEventListener("controllerchange", fetchAgain, { once: true });
  askedFor.add(path);
  return fetchOwn(path);
}

/** @param {string} path */
async function fetchOwn(path) {
  const response = await fetch(new URL(path, import.meta.url));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response;
}

/** @param {string} id */
export function findGame(id) {
  return games.find((game) => game.info.id === id);
}
