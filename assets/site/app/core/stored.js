import { Refusal } from "./refusal.js";
import { onStored, read, remove, setAside, write } from "./storage.js";

/** The version of the engine's own stored forms. */
const FORMAT = 1;

/** A value that the engine reads and writes, and the page only keeps. */
export class Stored {
  /** @type {string | undefined} The last value that the engine accepted. */
  #checked;

  /**
   * @param {string} key
   * @param {(json?: string) => void} check Throws if the engine refuses the value.
   */
  constructor(key, check) {
    this.key = key;
    this.check = check;
  }

  /** The value's JSON. A damaged one is set aside. */
  get json() {
    /** @type {string | undefined} */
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

  /** @param {string} json What the engine made of the value. */
  replace(json) {
    write(this.key, FORMAT, JSON.parse(json));
  }

  reset() {
    remove(this.key);
  }

  /**
   * Calls `listener` now, and whenever this tab or another changes the value.
   * @param {() => void} listener
   * @param {AbortSignal} signal
   */
  watch(listener, signal) {
    onStored(this.key, listener, signal);
    listener();
  }
}
