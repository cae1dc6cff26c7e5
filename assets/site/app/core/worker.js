// Runs the wasm's slow functions, one at a time, away from the page. See jobs.js.

import * as wasm from "../wasm/teban.js";
import { Refusal } from "./refusal.js";

const bridge = /** @type {Record<string, any>} */ (wasm);
/** @type {ReturnType<typeof wasm.default> | undefined} */
let ready;

Object.assign(globalThis, { reportProgress: (/** @type {string} */ progress) => postMessage({ progress }) });

addEventListener("message", async ({ data: { compiled, part, name, args } }) => {
  try {
    const { memory } = await (ready ??= wasm.default({ module_or_path: compiled }));
    if (part) await WebAssembly.instantiate(part, { engine: { memory } });
    postMessage({ answer: bridge[name](...args) });
  } catch (thrown) {
    postMessage(thrown instanceof Refusal ? { refusal: thrown.text } : { fault: `${thrown}` });
  }
});
