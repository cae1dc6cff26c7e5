/** @import { Card, Cards } from "../types.js" */
/** @import { Host, State } from "./view.js" */
import { picture } from "../art/index.js";
import { fill, h, refill, set } from "../core/dom.js";
import { text } from "../core/i18n.js";
import { animate, motionIsWelcome } from "../core/motion.js";
import { badgeFor } from "./badges.js";

/** Cards that keep their elements from scene to scene, so that they can slide and hold the focus. */
export class CardList {
  element = h("div.card-list");
  /** @type {Map<string, HTMLButtonElement>} */
  #cards = new Map();
  /** @type {HTMLElement[]} */
  #slots = [];

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  /**
   * @param {Cards} row
   * @param {State} state
   */
  update({ cards, slots }, state) {
    const moving = state.animated && motionIsWelcome() && this.element.offsetParent !== null;
    const old = this.#cards;
    const places = new Map(moving ? [...old.values()].map((element) => [element, placeOf(element)]) : []);
    this.#cards = new Map();
    for (const card of cards) {
      let key = `${card.art} ${card.name.en} ${card.face_down}`;
      while (this.#cards.has(key)) key += "+";
      const element = old.get(key) ?? this.#blank();
      old.delete(key);
      drawCard(element, card, state, this.host.game);
      this.#cards.set(key, element);
    }
    for (const element of old.values()) leave(element, places.get(element));

    const empty = Math.max(slots - cards.length, 0);
    while (this.#slots.length > empty) this.#slots.pop()?.remove();
    while (this.#slots.length < empty) this.#slots.push(h("div.slot"));
    const wanted = [...this.#cards.values(), ...this.#slots];
    wanted.forEach((element, at) => {
      if (this.element.children[at] !== element) this.element.insertBefore(element, this.element.children[at] ?? null);
    });
    set(this.element, { style: { "--places": Math.max(wanted.length, 1) } });
    if (moving) for (const element of this.#cards.values()) arrive(element, places.get(element));
  }

  #blank() {
    const element = h("button.card", { onclick: () => element.dataset.move && this.host.choose(element.dataset.move) });
    return element;
  }
}

/** A titled row: a hand, a field, or what is in the spotlight. */
export class CardRow {
  #title = h("div.row-title", { "aria-hidden": true });

  /** @param {Host} host */
  constructor(host) {
    this.list = new CardList(host);
    this.element = h("div.card-row", { role: "group" }, this.#title, this.list.element);
  }

  /**
   * @param {Cards} row
   * @param {State} state
   */
  update(row, state) {
    const hasChoice = state.live && row.cards.some((card) => card.action?.legal);
    set(this.element, { "data-role": row.role, "aria-label": row.title, "data-choice": hasChoice });
    fill(this.#title, row.title);
    this.list.update(row, state);
  }
}

/**
 * @param {HTMLElement} element
 * @param {Card} card
 * @param {State} state
 * @param {string} game
 */
function drawCard(element, card, { live, badges }, game) {
  const id = card.action?.id;
  const legal = live && (card.action?.legal ?? false);
  const badge = badges.get(id ?? "");
  set(element, {
    "data-move": id,
    "data-legal": legal,
    "data-tone": card.tone,
    "data-back": card.face_down,
    "data-suit": !card.face_down && card.suit,
    "data-best": badge?.best,
    "aria-disabled": !legal,
    "aria-pressed": card.selected || null,
    "aria-label": card.face_down ? text("Face down") : null,
    title: card.face_down ? null : card.text,
    tabindex: legal ? 0 : -1,
  });
  refill(element, [card.name, card.text, card.count, badge], () => {
    const art = picture(card.face_down ? "back" : card.art, game);
    set(element, { "data-plain": !art });
    return [
      art,
      ...(card.face_down ? [] : nameOf(card)),
      card.count !== 1 && h("span.card-count", {}, `×${card.count}`),
      !card.face_down && card.text && h("span.card-text", {}, card.text),
      badgeFor(badges, id),
    ];
  });
}

/**
 * A playing card has its rank in a corner, and its suit large.
 * @param {Card} card
 */
function nameOf({ name, suit }) {
  if (!suit) return [h("span.card-name", {}, name)];
  return [h("span.rank", {}, name.en.slice(0, -1)), h("span.suit", {}, name.en.slice(-1))];
}

/** @typedef {{ left: number, top: number, width: number, height: number }} Place */

/**
 * @param {HTMLElement} element
 * @returns {Place}
 */
function placeOf({ offsetLeft, offsetTop, offsetWidth, offsetHeight }) {
  return { left: offsetLeft, top: offsetTop, width: offsetWidth, height: offsetHeight };
}

/**
 * @param {HTMLElement} element
 * @param {Place | undefined} from
 */
function arrive(element, from) {
  if (!from) return animate(element, [{ offset: 0, opacity: 0, transform: "translateY(-14px) scale(.8)" }]);
  const [x, y] = [from.left - element.offsetLeft, from.top - element.offsetTop];
  if (x || y) return animate(element, [{ offset: 0, transform: `translate(${x}px, ${y}px)` }]);
}

/**
 * @param {HTMLElement} element
 * @param {Place | undefined} from
 */
function leave(element, from) {
  if (!from) return element.remove();
  const style = Object.fromEntries(Object.entries(from).map(([side, px]) => [side, `${px}px`]));
  set(element, { inert: true, "data-legal": null, "data-move": null, style: { ...style, position: "absolute" } });
  element.parentElement?.append(element);
  animate(element, [{ opacity: 0, transform: "translateY(-22px) scale(.85)" }]).then(() => element.remove());
}
