// Gomoku's weights are large, so the wasm comes with zeros in their place until gomoku is opened.

import place from "../wasm/weights.js";
import { compiled, fetchData, fetchWasm } from "./engine.js";
import { text } from "./i18n.js";
import { Refusal } from "./refusal.js";

export const WEIGHED_GAME = "gomoku";

/** @type {Promise<WebAssembly.Module> | undefined} */
let whole;

/**
 * The module that can think about a game.
 * @param {string | undefined} game
 */
export function moduleFor(game) {
  if (game !== WEIGHED_GAME || place === null) return Promise.resolve(compiled);
  whole ??= compileWhole(place).catch(() => {
    whole = undefined;
    throw new Refusal(text("Gomoku's engine could not be downloaded. Connect, and try again."));
  });
  return whole;
}

/** @param {number} at */
async function compileWhole(at) {
  const [wasm, weights] = await Promise.all([fetchWasm(), fetchData("gomoku.bin").then((file) => file.arrayBuffer())]);
  new Uint8Array(wasm).set(new Uint8Array(weights), at);
  return WebAssembly.compile(wasm);
}
