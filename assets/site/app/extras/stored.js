import { call } from "../core/engine.js";
import { Refusal } from "../core/refusal.js";
import { read, remove, setAside, write } from "../core/storage.js";

/** The version of the engine's own stored forms. */
const FORMAT = 1;

/** A value that the engine reads and writes, and the page only keeps. */
export class Stored extends EventTarget {
  /**
   * @param {string} key
   * @param {(json?: string) => void} check Throws if the engine refuses the value.
   */
  constructor(key, check) {
    super();
    this.key = key;
    this.check = check;
    window.addEventListener("storage", (event) => event.key?.endsWith(`:${key}`) && this.#changed());
  }

  /** @type {string | undefined} The last value that the engine accepted. */
  #checked;

  /** The value's JSON. A damaged one is set aside. */
  get json() {
    const json = JSON.stringify(read(this.key, FORMAT));
    try {
      if (json !== this.#checked) this.check(json);
      return (this.#checked = json);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setAside(this.key);
      return undefined;
    }
  }

  /**
   * Calls the engine with the value.
   * @param {string} name
   * @param {...unknown} args
   */
  ask(name, ...args) {
    return call(name, this.json, ...args);
  }

  /**
   * Replaces the value with the engine's answer.
   * @param {string} name
   * @param {...unknown} args
   */
  change(name, ...args) {
    write(this.key, FORMAT, this.ask(name, ...args));
    this.#changed();
  }

  reset() {
    remove(this.key);
    this.#changed();
  }

  /**
   * Calls `listener` now, and whenever this tab or another changes the value.
   * @param {() => void} listener
   * @param {AbortSignal} signal
   */
  watch(listener, signal) {
    this.addEventListener("change", listener, { signal });
    listener();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
