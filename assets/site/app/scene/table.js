// Draws any scene. It knows parts, roles, themes and art keys, and no game.

/** @import { Badges, Part, Scene, Step, Text } from "../types.js" */
import { h, refill, set } from "../core/dom.js";
import { text } from "../core/i18n.js";
import { badgeFor } from "./badges.js";
import { CardRow } from "./cards.js";
import { CounterView, NoteView } from "./counters.js";
import { GridView } from "./grid.js";
import { PileView } from "./pile.js";
import { StackView } from "./stack.js";
import { WheelView } from "./wheel.js";

/**
 * @typedef {object} Host What a part may ask of the table.
 * @property {(id: string) => void} choose Tries a move, legal or not.
 * @property {(why: Text) => void} refuse
 * @property {HTMLElement} root
 */

/**
 * @typedef {object} State
 * @property {boolean} live Whether the person may move now.
 * @property {Badges} badges
 * @property {boolean} animated Whether this follows from the last scene by one step.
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
};
/** Neighbours of these kinds stand side by side. */
const GROUPED = ["counter", "stack"];
const DOUBLE_CLICK_MS = 600;
/** A double tap does not always count its clicks, so it is known by time and place. */
const DOUBLE_TAP = { ms: 300, px: 12 };

export class Table {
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

  /** @param {{ title: Text, onMove?: (id: string) => void, onRefuse?: (why: Text) => void }} owner */
  constructor({ title, onMove, onRefuse }) {
    this.element = h(
      "div.table",
      { role: "group", "aria-label": text("Table", "盤面", "桌面"), tabindex: -1 },
      h("div.marquee", { "aria-hidden": true }, title),
      this.#parts,
      this.#buttons,
    );
    this.#host = {
      root: this.element,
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
  show(scene, { live = false, badges = new Map(), animated = false, choices } = {}) {
    const hadFocus = this.element.contains(document.activeElement);
    const kinds = scene.parts.map(kindOf);
    set(this.element, { "data-theme": scene.theme, "data-live": live });
    const rebuilt = refill(this.#parts, kinds, () => this.#build(kinds));
    const state = { live, badges, animated: animated && !rebuilt };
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

  /**
   * Plays what comes before a step's result is shown: the light running round a wheel.
   * @param {Step} step
   * @param {Scene} after
   * @param {number} beatMs
   * @param {AbortSignal} signal Cuts it short.
   */
  async leadUpTo(step, after, beatMs, signal) {
    const at = after.parts.findIndex((part) => part.type === "wheel");
    const [view, part] = [this.#views[at], after.parts[at]];
    if (step.cue === "wheel" && view instanceof WheelView && part.type === "wheel" && part.lit !== null) {
      await view.runTo(part.lit, beatMs, signal);
    }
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
    const first = this.#movingClick;
    this.#click = event;
    if (!first?.detail || !event.detail) return;
    const ms = event.timeStamp - first.timeStamp;
    const px = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY);
    if ((event.detail > 1 && ms < DOUBLE_CLICK_MS) || (ms < DOUBLE_TAP.ms && px < DOUBLE_TAP.px)) {
      event.stopPropagation();
      event.preventDefault();
    }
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
    const next = waiting && !byPointer && this.element.querySelector(".cell[tabindex='0'], [data-legal]:not(.cell)");
    (next instanceof HTMLElement ? next : this.element).focus({ preventScroll: true });
  }
}

/** @param {Part} part */
function kindOf(part) {
  return part.type === "cards" && part.role === "stack" ? "stack" : part.type;
}
