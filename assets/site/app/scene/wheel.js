/** @import { Wheel } from "../types.js" */
import { h, refill, set } from "../core/dom.js";
import { text, tr } from "../core/i18n.js";
import { motionIsWelcome, wait } from "../core/motion.js";
import { playSound } from "../core/sound.js";

const RUNNING_MS = 60;
/** The light slows over this many lamps, in this share of its time, and then rests. */
const SLOWING = { lamps: 16, share: 0.8 };

export class WheelView {
  element = h("div.wheel", { role: "img" });
  #light = 0;
  #running = new AbortController();

  /** @param {Wheel} wheel */
  update({ lamps, lit, spinning }) {
    const longest = Math.max(...lamps.map((lamp) => lamp.length));
    const stop = lit === null ? "" : ` → ${lamps[lit]}`;
    set(this.element, {
      "aria-label": `${tr(text("Wheel"))}: ${lamps.join(" ")}${stop}`,
      "data-spokes": lamps.length > 16 || longest > 3,
      "data-spinning": spinning,
      style: { "--lamps": lamps.length, "--longest": longest },
    });
    const top = Math.max(...lamps.map(Number));
    const draw = (/** @type {string} */ lamp, /** @type {number} */ at) =>
      h(
        "span.lamp",
        { "data-top": Number(lamp) === top, "data-left": at * 2 > lamps.length, style: { "--at": at } },
        h("b", {}, lamp),
      );
    refill(this.element, lamps, () => lamps.map(draw));
    this.#running.abort();
    this.#shine(lit);
    if (spinning && motionIsWelcome()) this.#run();
  }

  /**
   * Slows the light until it stops on a lamp.
   * @param {number} lamp
   * @param {number} ms
   */
  async runTo(lamp, ms) {
    this.#running.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    if (!motionIsWelcome()) return;
    const count = this.element.children.length;
    const ahead = (lamp - this.#light + count) % count;
    const steps = ahead + count * Math.max(Math.ceil((SLOWING.lamps - ahead) / count), 0);
    const weights = Array.from({ length: steps }, (_, at) => 1 + 8 * (at / steps) ** 4);
    const unit = (SLOWING.share * ms) / weights.reduce((sum, weight) => sum + weight);
    for (const weight of weights) {
      if (signal.aborted || !this.element.isConnected) return;
      this.#shine((this.#light + 1) % count);
      playSound("lamp");
      await wait(weight * unit, signal);
    }
  }

  async #run() {
    const { signal } = (this.#running = new AbortController());
    while (!signal.aborted && this.element.isConnected) {
      this.#shine((this.#light + 1) % this.element.children.length);
      await wait(RUNNING_MS, signal);
    }
  }

  /** @param {number | null} lamp */
  #shine(lamp) {
    this.#light = lamp ?? this.#light;
    [...this.element.children].forEach((element, at) => element.toggleAttribute("data-lit", at === lamp));
  }
}
