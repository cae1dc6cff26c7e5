/** @import { Pile, Take } from "../types.js" */
/** @import { Host, State } from "./view.js" */
import { CANCEL } from "../core/dialog.js";
import { fill, h, refill, set } from "../core/dom.js";
import { formatNumber, text } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { animate } from "../core/motion.js";
import { playSound } from "../core/sound.js";
import { badgeFor } from "./badges.js";

/** A larger heap shows only this many, its top layer. */
const MOST_DRAWN = 100;
/** A smaller heap is drawn as part of one this size, so that its stones are no boulders. */
const LEAST_ROOM = 24;
const MOST_BADGES = 8;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** A heap to pick from. Nothing is played until the pick is confirmed. */
export class PileView {
  #total = h("div.pile-total");
  #heap = h("div.heap", { "aria-hidden": true });
  #amount = h("input", {
    type: "number",
    inputmode: "numeric",
    min: 0,
    "aria-label": text("How many"),
  });
  #confirm = h("button.primary", { "data-command": "take" });
  #picker = h("form.picker", { novalidate: true });
  #advice = h("div.pile-advice");
  element = h("div.pile", {}, this.#total, this.#heap, this.#picker, this.#advice);
  /** @type {(HTMLElement | undefined)[]} The stones by their places, from the middle outwards. */
  #stones = [];
  #count = 0;
  #picked = 0;
  #isTyped = false;
  /** @type {Take | undefined} */
  #take;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    /** @type {(id: string, props: object, face: any, amount: () => number) => HTMLElement} */
    const button = (id, props, face, amount) =>
      h("button", { type: "button", "data-command": id, ...props, onclick: () => this.#pick(amount()) }, face);
    fill(
      this.#picker,
      button("fewer", { "aria-label": text("One fewer") }, icon("minus"), () => this.#picked - 1),
      this.#amount,
      button("more", { "aria-label": text("One more") }, icon("plus"), () => this.#picked + 1),
      button("cancel", {}, CANCEL, () => 0),
      this.#confirm,
    );
    this.#amount.addEventListener("input", () => this.#typed());
    this.#amount.addEventListener("focus", () => this.#amount.select());
    this.#picker.addEventListener("keydown", (event) => event.key === "Escape" && this.#pick(0));
    this.#picker.addEventListener("submit", (event) => {
      event.preventDefault();
      const { value, valueAsNumber } = this.#amount;
      // What is in the field, and nothing in its place: the rules say what is wrong with it.
      if (this.#take) host.choose(this.#take.prefix + (value ? valueAsNumber : 0));
      if (document.activeElement === this.#amount) this.#amount.select();
    });
  }

  /**
   * @param {Pile} pile
   * @param {State} state
   */
  update({ title, count, take }, { live, badges, animated }) {
    const taken = this.#count - count;
    this.#take = live && take?.legal ? take : undefined;
    this.#count = count;
    fill(this.#total, h("b", {}, formatNumber(count)), h("span", {}, title));
    if (animated && taken > 0) this.#total.append(h("i.pile-taken", { "aria-hidden": true }, `−${taken}`));
    if (taken !== 0) this.#settle(animated ? taken : 0);
    if (taken !== 0 || !this.#take) this.#mark(0);
    set(this.#picker, { "data-idle": !this.#take });
    for (const control of this.#picker.querySelectorAll("button")) set(control, { "aria-disabled": !this.#take });
    set(this.#amount, { "data-legal": Boolean(this.#take), max: this.#take?.max, readonly: !this.#take });

    const amountOf = (/** @type {string} */ id) =>
      take && id.startsWith(take.prefix) ? Number(id.slice(take.prefix.length)) : NaN;
    const advised = [...badges.keys()].filter((id) => amountOf(id) >= 0);
    const best = advised.find((id) => badges.get(id)?.best);
    const shown = [...new Set([best ?? [], advised].flat())]
      .slice(0, MOST_BADGES)
      .sort((a, b) => amountOf(a) - amountOf(b));
    const chip = (/** @type {string} */ id) =>
      h(
        "button",
        { "data-best": id === best, onclick: () => this.#pick(amountOf(id)) },
        amountOf(id),
        badgeFor(badges, id),
      );
    const isNewAdvice = refill(this.#advice, [...badges], () => shown.map(chip));
    if (this.#isTyped || !this.#take) return;
    if (isNewAdvice && best) this.#mark(amountOf(best));
    if (document.activeElement === this.#amount) this.#amount.select();
  }

  /** Follows what is typed, and leaves the field as it is even if that cannot be taken. */
  #typed() {
    if (!this.#take) return;
    const amount = this.#amount.valueAsNumber;
    const isWrong = !Number.isInteger(amount) || amount < 0 || amount > this.#take.max;
    this.#isTyped = true;
    this.#showPicked(isWrong ? 0 : amount);
    if (!isWrong || this.#amount.value === "") return;
    set(this.#amount, { "aria-invalid": true });
    fill(this.#confirm, takeLabel(amount));
    if (amount > this.#take.max) this.#refuseOver(this.#take.max);
  }

  /** @param {number} max */
  #refuseOver(max) {
    this.host.refuse(text("The limit is {max}.", { max }));
  }

  /**
   * @param {number} amount
   * @param {HTMLElement} [stone] The one that was touched.
   */
  #pick(amount, stone) {
    if (!this.#take) return;
    const { max } = this.#take;
    if (amount > max) return this.#refuseOver(max);
    stone?.toggleAttribute("data-picked");
    this.#mark(Math.max(amount, 0));
    playSound("select");
  }

  /** @param {number} amount */
  #mark(amount) {
    this.#amount.value = `${amount}`;
    this.#isTyped = false;
    this.#showPicked(amount);
  }

  /**
   * Shows so many stones as picked, keeping those that the person chose.
   * @param {number} amount
   */
  #showPicked(amount) {
    this.#picked = amount;
    set(this.#amount, { "aria-invalid": false });
    fill(this.#confirm, takeLabel(amount));
    this.#inOrderOfTaking().forEach((stone, at) => stone.toggleAttribute("data-picked", at < amount));
  }

  /** The picked stones, then the rest from the outside in. */
  #inOrderOfTaking() {
    const stones = this.#stones.filter((stone) => stone !== undefined).reverse();
    return stones.sort((a, b) => Number(b.hasAttribute("data-picked")) - Number(a.hasAttribute("data-picked")));
  }

  /**
   * Makes the stones drawn agree with the count.
   * @param {number} lifted How many are seen to leave.
   */
  #settle(lifted) {
    const wanted = Math.min(this.#count, MOST_DRAWN);
    const present = this.#inOrderOfTaking();
    const leaving = present.slice(0, Math.max(lifted, present.length - wanted, 0));
    for (const stone of leaving) {
      this.#stones[this.#stones.indexOf(stone)] = undefined;
      set(stone, { "data-picked": true, inert: true });
      const frames = [
        { opacity: 1, offset: 0.55 },
        { opacity: 0, translate: "0 -90%" },
      ];
      if (lifted) animate(stone, frames, { duration: 1000, easing: "ease-in" }).then(() => stone.remove());
      else stone.remove();
    }
    for (let place = 0, missing = wanted - present.length + leaving.length; missing > 0; place += 1) {
      if (this.#stones[place]) continue;
      this.#heap.append((this.#stones[place] = this.#stone(place)));
      missing -= 1;
    }
    set(this.#heap, {
      "data-deep": this.#count > wanted,
      style: { "--reach": Math.sqrt(Math.max(this.#stones.length, LEAST_ROOM)) + 0.9 },
    });
  }

  /**
   * Stones lie as a sunflower's seeds do, which packs any number of them evenly.
   * @param {number} place
   */
  #stone(place) {
    const [distance, angle] = [Math.sqrt(place + 0.5), place * GOLDEN_ANGLE];
    const style = {
      "--x": distance * Math.cos(angle),
      "--y": distance * Math.sin(angle),
      "--turn": `${((place * 47) % 70) - 35}deg`,
    };
    const onclick = () => this.#pick(this.#picked + (stone.hasAttribute("data-picked") ? -1 : 1), stone);
    const stone = h("span.pebble", { "data-shade": (place * place + place * 3 + (place >> 2)) % 5, style, onclick });
    return stone;
  }
}

/** @param {number} amount */
function takeLabel(amount) {
  return text("Take {amount}", { amount });
}
