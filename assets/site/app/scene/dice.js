/** @import { Dice } from "../types.js" */
/** @import { Host, State } from "./view.js" */
import { fill, h, refill, set } from "../core/dom.js";
import { movesForDice } from "../core/engine.js";
import { text } from "../core/i18n.js";
import { animate } from "../core/motion.js";
import { badgeFor } from "./badges.js";

/** The places of each face's pips, among nine. */
const PIPS = [[], [4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export class DiceView {
  #title = h("div.row-title", { "aria-hidden": true });
  #dice = h("div.dice");
  #moves = h("div.choices");
  element = h("div.dice-row", { role: "group" }, this.#title, this.#dice, this.#moves);
  /** @type {number[]} */
  #picked = [];
  #pickedOn = "";
  /** @type {{ row: Dice, state: State } | undefined} */
  #shown;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  /**
   * @param {Dice} row
   * @param {State} state
   */
  update(row, state) {
    this.#shown = { row, state };
    set(this.element, { "aria-label": row.title });
    fill(this.#title, row.title);
    refill(this.#dice, row.dice.length, () =>
      row.dice.map((_, at) => h("button.die", { onclick: () => this.#clicked(at) })),
    );
    const advised = row.holds.find((hold) => state.badges.get(hold.action.id)?.best);
    const question = JSON.stringify([row, advised]);
    if (question !== this.#pickedOn)
      this.#picked = advised?.places ?? row.dice.flatMap((die, at) => (die.held ? [at] : []));
    this.#pickedOn = question;
    this.#draw(row, state);
    if (state.animated && state.cue === "dice") this.#roll(row);
  }

  /** @param {number} at */
  #clicked(at) {
    if (!this.#shown) return;
    const { row, state } = this.#shown;
    const { action } = row.dice[at];
    if (!canPick(row, state)) return action && this.host.choose(action.id);
    this.#picked = this.#picked.includes(at) ? this.#picked.filter((other) => other !== at) : [...this.#picked, at];
    this.#draw(row, state);
  }

  /**
   * @param {Dice} row
   * @param {State} state
   */
  #draw(row, state) {
    const isPicking = canPick(row, state);
    row.dice.forEach(({ face, held, action }, at) => {
      const die = /** @type {HTMLElement} */ (this.#dice.children[at]);
      const legal = isPicking || (state.live && (action?.legal ?? false));
      set(die, {
        "aria-label": face ? text("Die showing {face}", { face }) : text("Die, not rolled"),
        "aria-pressed": isPicking ? this.#picked.includes(at) : held || null,
        "aria-disabled": !legal,
        "data-legal": legal,
        "data-move": action?.id,
        "data-best": state.badges.get(action?.id ?? "")?.best,
        tabindex: legal ? 0 : -1,
      });
      const pip = (/** @type {number} */ place) =>
        h("i", { style: { "grid-area": `${Math.floor(place / 3) + 1} / ${(place % 3) + 1}` } });
      refill(die, face, () => PIPS[face]?.map(pip) ?? h("b", {}, face));
    });
    const moves = isPicking ? movesForDice(row, this.#picked) : [];
    const button = (/** @type {(typeof moves)[0]} */ { id, label }) => {
      const props = { "data-move": id, "data-legal": true, "data-best": state.badges.get(id)?.best };
      return h("button", { ...props, onclick: () => this.host.choose(id) }, label, badgeFor(state.badges, id));
    };
    refill(this.#moves, [moves, [...state.badges]], () => moves.map(button));
  }

  /** @param {Dice} row */
  #roll(row) {
    row.dice.forEach(({ face, held }, at) => {
      const turn = at % 2 ? 1 : -1;
      const frames = [
        {
          offset: 0,
          transform: `translate(${turn * 18}px, -44px) rotate(${turn * 400}deg) scale(.7)`,
          filter: "blur(2px)",
        },
        { offset: 0.7, transform: `translateY(3px) rotate(${turn * -10}deg)`, filter: "none" },
      ];
      if (face && !held) animate(this.#dice.children[at], frames, { duration: 480 + at * 40 });
    });
  }
}

/**
 * @param {Dice} row
 * @param {State} state
 */
function canPick(row, { live }) {
  return live && row.holds.some((hold) => hold.action.legal);
}
