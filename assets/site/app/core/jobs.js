import { compiled } from "./engine.js";
import { loadPart } from "./parts.js";
import { Refusal } from "./refusal.js";

/** @type {Map<string, Worker>} The worker of each kind of job, while it has no job. */
const idle = new Map();

/**
 * Calls one of the wasm's functions in a worker. Its arguments and its answer must be plain data.
 *
 * Jobs of one kind reuse one worker, and so its tables. Wasm cannot be interrupted, so an abort
 * ends the worker, and the promise rejects with the signal's reason.
 * @template {(...args: any[]) => unknown} Job
 * @param {Job} job
 * @param {Parameters<Job>} args
 * @param {{ game?: string, signal?: AbortSignal, onProgress?: (progress: any) => void }} [how] `game` is the one that it thinks about.
 * @returns {Promise<ReturnType<Job>>}
 */
export async function runJob(job, args, { game, signal, onProgress } = {}) {
  const part = await loadPart(game);
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const worker = idle.get(job.name) ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    idle.delete(job.name);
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
      idle.get(job.name)?.terminate();
      idle.set(job.name, worker);
      if (data.refusal) reject(new Refusal(data.refusal));
      else resolve(data.answer);
    };
    worker.postMessage({ compiled, part, name: job.name, args });
  });
}
