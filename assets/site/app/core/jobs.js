import { compiled } from "./engine.js";
import { Refusal } from "./refusal.js";

/** @type {Map<string, Worker>} The worker of each lane, while it has no job. */
const idle = new Map();

/**
 * Calls a function that the wasm exports in a worker, and reads its JSON.
 *
 * Jobs of one lane reuse one worker, and so its tables. Wasm cannot be interrupted, so an abort
 * ends the worker, and the promise rejects with the signal's reason.
 * @param {string} name
 * @param {unknown[]} args
 * @param {{ lane?: string, signal?: AbortSignal, onProgress?: (progress: any) => void }} [how]
 * @returns {Promise<any>}
 */
export function runJob(name, args, { lane = name, signal, onProgress } = {}) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const worker = idle.get(lane) ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    idle.delete(lane);
    /** @param {unknown} reason */
    const giveUp = (reason) => {
      signal?.removeEventListener("abort", abort);
      worker.onmessage = null;
      worker.terminate();
      reject(reason);
    };
    const abort = () => giveUp(signal?.reason);
    signal?.addEventListener("abort", abort);
    worker.onerror = (event) => giveUp(new Error(event.message ?? "The worker could not be loaded."));
    worker.onmessage = ({ data }) => {
      if (data.progress) return onProgress?.(JSON.parse(data.progress));
      if (data.fault) return giveUp(new Error(data.fault));
      signal?.removeEventListener("abort", abort);
      idle.get(lane)?.terminate();
      idle.set(lane, worker);
      if (data.refusal) reject(Refusal.from(data.refusal));
      else resolve(typeof data.answer === "string" ? JSON.parse(data.answer) : data.answer);
    };
    worker.postMessage({ compiled, name, args });
  });
}
