/** @import { Counter, Note } from "../types.js" */
/** @import { Host, State } from "./view.js" */
import { picture } from "../art/index.js";
import { fill, h, refill, set } from "../core/dom.js";
import { animate, motionIsWelcome } from "../core/motion.js";

const MOST_DROPPED = 20;

export class CounterView {
  #art = h("span.counter-art");
  #label = h("span.counter-label");
  #value = h("b.counter-value");
  element = h("div.counter", {}, this.#art, this.#label, this.#value);

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  /**
   * @param {Counter} counter
   * @param {State} state
   */
  update({ label, value, art }, { animated }) {
    const gained = Number(value) - Number(this.#value.textContent);
    fill(this.#label, label);
    refill(this.#art, art, () => picture(art, this.host.game));
    set(this.element, { "data-long": value.length > 6 });
    if (!refill(this.#value, value, () => value) || !animated) return;
    animate(this.#value, [{ offset: 0, transform: "scale(1.4)" }]);
    if (gained > 0 && this.host.root.dataset.theme === "arcade") this.#drop(art, Math.min(gained, MOST_DROPPED));
  }

  /**
   * Has the cabinet pay out.
   * @param {string | null} art
   * @param {number} count
   */
  #drop(art, count) {
    const fall = this.host.root.offsetHeight * 0.55;
    for (let at = 0; at < count && motionIsWelcome(); at += 1) {
      const dropped = h("div.dropped", {}, picture(art, this.host.game));
      const x = (Math.random() - 0.5) * this.host.root.offsetWidth * 0.8;
      const pose = (/** @type {number} */ share, /** @type {number} */ y) =>
        `translate(${x * share}px, ${y}px) rotateY(${share * 720}deg)`;
      const frames = [
        { transform: pose(0, -fall), opacity: 1, easing: "ease-in" },
        { transform: pose(0.7, 0), offset: 0.45, easing: "ease-out" },
        { transform: pose(0.85, -34), offset: 0.58, easing: "ease-in" },
        { transform: pose(1, 0), offset: 0.7, opacity: 1 },
        { transform: pose(1, 0), opacity: 0 },
      ];
      this.host.root.append(dropped);
      animate(dropped, frames, { duration: 1500, delay: at * 70, easing: "linear" }).then(() => dropped.remove());
    }
  }
}

export class NoteView {
  element = h("p.note");

  /**
   * @param {Note} note
   * @param {State} state
   */
  update({ text, call }, { animated }) {
    set(this.element, { "data-call": call });
    if (refill(this.element, text, () => h("span", {}, text)) && call && animated) {
      animate(this.element.children[0], [
        { offset: 0, transform: "scale(.6)" },
        { offset: 0.6, transform: "scale(1.12)" },
      ]);
    }
  }
}
