// All that the play screen knows of a game, whether it runs in this tab or on a server.

/** @import { Command, Game, News, Step, Text, View } from "../types.js" */
import { findGame } from "../core/engine.js";

/**
 * @typedef {object} Controls What stands behind a {@link Feed}.
 * @property {(command: Command) => void | Promise<void>} send Throws, or rejects with, a `Refusal`.
 * @property {(from: number, to: number) => Step[]} steps The steps that start from these plies.
 * @property {() => Text | string} describe The table in words.
 */

/** @typedef {Feed & Controls} Sitting */

/** The views of one game, as they come. */
export class Feed {
  #events = new EventTarget();
  #shownAt = performance.now();

  /**
   * @param {View} view
   * @param {AbortSignal} signal Aborts when the screen is left.
   */
  constructor(view, signal) {
    this.view = view;
    this.signal = signal;
    this.game = /** @type {Game} */ (findGame(view.game));
  }

  /** The present moment, on the clock that the view's times are on. */
  get now() {
    return this.view.now + performance.now() - this.#shownAt;
  }

  /** Whether the game goes on without a person. */
  get isRunning() {
    return this.view.waiting === "automatic" || this.view.waiting === "opponent";
  }

  /**
   * Calls `listener` now, and with every new view.
   * @param {(news: News[]) => void} listener Is told what led to the view.
   * @param {AbortSignal} [signal]
   */
  watch(listener, signal = this.signal) {
    const relay = (/** @type {Event} */ event) => listener(/** @type {CustomEvent<News[]>} */ (event).detail);
    this.#events.addEventListener("change", relay, { signal });
    listener([]);
  }

  /**
   * @param {View} view
   * @param {News[]} [news]
   */
  show(view, news = []) {
    if (view !== this.view) this.#shownAt = performance.now();
    this.view = view;
    this.#events.dispatchEvent(new CustomEvent("change", { detail: news }));
  }
}

/** @param {News[]} news */
export function stepsIn(news) {
  return news.flatMap((item) => (item.type === "show" ? [item.step] : []));
}
