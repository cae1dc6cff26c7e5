// Draws any scene. It knows parts, roles, themes and art keys, and no game.

/** @import { Badges, Part, Scene, Text } from "../types.js" */
import { h, refill, set } from "../core/dom.js";
import { textIn } from "../core/i18n.js";
import { loadPart } from "../core/parts.js";
import { isSecondHalf, swallow, wasByFinger } from "../core/taps.js";
import { badgeFor } from "./badges.js";
import { CardRow } from "./cards.js";
import { css, inkOn } from "./colours.js";
import { CounterView, NoteView } from "./counters.js";
import { DiceView } from "./dice.js";
import { GridView } from "./grid.js";
import { PileView } from "./pile.js";
import { StackView } from "./stack.js";
import { WheelView } from "./wheel.js";

/**
 * @typedef {object} Host What a part may ask of the table.
 * @property {(id: string) => void} choose Tries a move, legal or not.
 * @property {(why: Text) => void} refuse
 * @property {HTMLElement} root
 * @property {string} game Whose pictures to use.
 */

/**
 * @typedef {object} State
 * @property {boolean} live Whether the person may move now.
 * @property {Badges} badges
 * @property {boolean} animated Whether this follows from the last scene by one step.
 * @property {string} [cue] That step's.
 * @property {Scene} scene
 */

/** @typedef {{ element: HTMLElement, update: (part: any, state: State) => void }} PartView */
/** @typedef {{ id: string, label: Text | string, run: () => void }} Choice */

/** @type {Record<string, new (host: Host) => PartView>} */
const VIEWS = {
  grid: GridView,
  cards: CardRow,
  stack: StackView,
  pile: PileView,
  wheel: WheelView,
  counter: CounterView,
  note: NoteView,
  dice: DiceView,
};
/** Neighbours of these kinds stand side by side. */
const GROUPED = ["counter", "stack"];
const PLAYABLE = ".cell[tabindex='0'], [data-legal]:not(.cell)";
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class SceneView {
  #parts = h("div.parts");
  #buttons = h("div.choices");
  /** @type {PartView[]} */
  #views = [];
  /** @type {MouseEvent | undefined} */
  #click;
  /** @type {MouseEvent | undefined} The click that last made a move. */
  #movingClick;
  /** @type {Host} */
  #host;
  #hasOwnCards = false;

  /** @param {{ game: string, title: Text, onMove?: (id: string) => void, onRefuse?: (why: Text) => void }} owner */
  constructor({ game, title, onMove, onRefuse }) {
    // A game that is on the table will soon be thought about. If this fails, that will say so.
    loadPart(game).catch(() => {});
    this.element = h(
      "div.table",
      { role: "group", "aria-label": textIn("of play", "Table"), tabindex: -1, "data-table": game },
      h("div.marquee", { "aria-hidden": true }, title),
      this.#parts,
      this.#buttons,
    );
    this.#host = {
      root: this.element,
      game,
      refuse: (why) => onRefuse?.(why),
      choose: (id) => {
        this.#movingClick = this.#click;
        onMove?.(id);
      },
    };
    this.element.addEventListener("click", (event) => this.#guard(event), { capture: true });
    this.element.addEventListener("keydown", (event) => {
      if (event.repeat && (event.key === "Enter" || event.key === " ")) event.preventDefault();
    });
  }

  /**
   * @param {Scene} scene
   * @param {Partial<State> & { choices?: Choice[] }} [how] `choices` stand in for the scene's buttons.
   */
  show(scene, { live = false, badges = new Map(), animated = false, cue, choices } = {}) {
    const hadFocus = this.element.contains(document.activeElement);
    const kinds = scene.parts.map(kindOf);
    const { table } = scene.palette;
    const cards = scene.parts.flatMap((part) => (part.type === "cards" ? part.cards : []));
    set(this.element, {
      "data-theme": scene.theme,
      "data-live": live,
      "data-coloured": table !== null,
      style: table === null ? {} : { "--table": css(table), "--on-table": inkOn(table) },
    });
    // An empty table keeps the shape that its cards gave it.
    if (cards.length > 0)
      set(this.element, { "data-pack": cards.every((card) => card.suit || card.face_down) && !this.#hasOwnCards });
    this.#hasOwnCards ||= cards.some((card) => !card.suit && !card.face_down);
    const rebuilt = refill(this.#parts, kinds, () => this.#build(kinds));
    const state = { live, badges, animated: animated && !rebuilt, cue, scene };
    scene.parts.forEach((part, at) => this.#views[at].update(part, state));

    const moves = live ? scene.buttons.map((button) => ({ ...button, run: () => this.#host.choose(button.id) })) : [];
    const offered = choices ?? moves;
    const button = (/** @type {Choice} */ { id, label, run }) =>
      h(
        "button",
        { "data-move": id, "data-legal": true, "data-best": badges.get(id)?.best, onclick: run },
        label,
        badgeFor(badges, id),
      );
    refill(this.#buttons, [offered, [...badges]], () => offered.map(button));
    if (hadFocus) this.#keepFocus(live || offered.length > 0);
  }

  /** Puts the keyboard on the first thing to play; not after a touch, which would bring up the on-screen one. */
  focus() {
    const first = wasByFinger() ? null : this.element.querySelector(PLAYABLE);
    this.#click = undefined;
    (first instanceof HTMLElement ? first : this.element).focus({ preventScroll: true });
  }

  /**
   * Has an arrow key move among the cards and buttons, or onto them. A board and a field steer themselves.
   * @param {KeyboardEvent} event
   */
  steer(event) {
    const step = ARROWS[event.key];
    const focused = /** @type {HTMLElement} */ (event.target);
    const isFree = focused.matches("body, main, .table, .table button, .toolbar button");
    if (!step || !isFree || event.defaultPrevented || event.altKey || event.metaKey) return;
    const stops = /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll(PLAYABLE)]);
    if (stops.length === 0) return;
    event.preventDefault();
    const at = stops.indexOf(focused);
    stops.at(at < 0 ? 0 : (at + step) % stops.length)?.focus();
  }

  /**
   * Has the light on a wheel slow down and stop.
   * @param {number} lamp
   * @param {number} ms How long until the result is shown.
   */
  spin(lamp, ms) {
    for (const view of this.#views) if (view instanceof WheelView) view.runTo(lamp, ms);
  }

  /** @param {string[]} kinds */
  #build(kinds) {
    this.#views = kinds.map((kind) => new VIEWS[kind](this.#host));
    /** @type {HTMLElement[]} */
    const elements = [];
    this.#views.forEach(({ element }, at) => {
      if (!GROUPED.includes(kinds[at])) return elements.push(element);
      if (kinds[at] !== kinds[at - 1]) elements.push(h("div", { class: `${kinds[at]}s` }));
      elements[elements.length - 1].append(element);
    });
    const trays = this.#views.flatMap((view) => (view instanceof StackView ? [view.tray] : []));
    return [...elements, ...trays];
  }

  /**
   * Swallows the second half of a double click whose first half made a move.
   * @param {MouseEvent} event
   */
  #guard(event) {
    this.#click = event;
    if (isSecondHalf(this.#movingClick, event)) swallow(event);
  }

  /**
   * When what the keyboard was on is gone or spent, moves it to the next thing to play.
   * @param {boolean} waiting Whether the game waits for the person.
   */
  #keepFocus(waiting) {
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const present = this.element.contains(focused) && focused !== this.element && focused.offsetParent !== null;
    if (present && (!waiting || !focused.matches("[aria-disabled=true]"))) return;
    // Not after a touch, which would bring up the on-screen keyboard.
    const byPointer = Boolean(this.#click?.detail);
    const next = waiting && !byPointer && this.element.querySelector(PLAYABLE);
    (next instanceof HTMLElement ? next : this.element).focus({ preventScroll: true });
  }
}

/** @param {Part} part */
function kindOf(part) {
  return part.type === "cards" && part.role === "stack" ? "stack" : part.type;
}
