/** @import { Cards } from "../types.js" */
/** @import { Host, State } from "./view.js" */
import { picture } from "../art/index.js";
import { fill, h, refill, set } from "../core/dom.js";
import { CardList } from "./cards.js";

/** A pile of cards, shown as its size. Its tray lists what is in it. */
export class StackView {
  element = h("button.stack", { "aria-expanded": false, onclick: () => this.#toggle() });
  #title = h("div.row-title", { "aria-hidden": true });
  #hadChoice = false;
  #isNew = true;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.list = new CardList(host);
    this.tray = h("div.tray", { role: "group", hidden: true }, this.#title, this.list.element);
    this.tray.addEventListener("click", (event) => this.#read(event));
    this.element.addEventListener("shut", () => this.#open(false));
  }

  /**
   * @param {Cards} row
   * @param {State} state
   */
  update(row, state) {
    const total = row.cards.reduce((sum, card) => sum + card.count, 0);
    const hasChoice = state.live && row.cards.some((card) => card.action?.legal);
    set(this.element, { "data-empty": total === 0 });
    refill(this.element, [row.title, total], () => [
      h("span.stack-cards", {}, total > 0 && picture("back", this.host.game), h("b", {}, total)),
      h("span.row-title", {}, row.title),
    ]);
    set(this.tray, { "aria-label": row.title, "data-choice": hasChoice });
    fill(this.#title, row.title, ` · ${total}`);
    this.list.update(row, { ...state, animated: false });
    if (hasChoice || (this.#isNew && this.host.root.querySelector(".stack") === this.element)) this.#open(true);
    if (hasChoice && !this.#hadChoice) this.#reveal();
    // Choosing from the tray may have scrolled the game away.
    if (!hasChoice && this.#hadChoice) requestAnimationFrame(() => scrollTo({ top: 0 }));
    this.#hadChoice = hasChoice;
    this.#isNew = false;
  }

  /**
   * A card in the tray shows only its name, until it is tapped.
   * @param {Event} event
   */
  #read(event) {
    const tapped = /** @type {Element} */ (event.target).closest(".card");
    for (const card of this.tray.querySelectorAll(".card")) {
      card.toggleAttribute("data-open", card === tapped && !this.#hadChoice && !card.hasAttribute("data-open"));
    }
  }

  #toggle() {
    this.#open(this.#hadChoice || Boolean(this.tray.hidden));
    if (!this.tray.hidden) this.#reveal();
  }

  /** @param {boolean} open */
  #open(open) {
    const others = [...this.host.root.querySelectorAll(".stack")].filter((other) => other !== this.element);
    if (open) for (const other of others) other.dispatchEvent(new Event("shut"));
    this.tray.hidden = !open && !this.tray.hasAttribute("data-choice");
    set(this.element, { "aria-expanded": !this.tray.hidden });
  }

  #reveal() {
    this.tray.scrollIntoView({ block: "nearest" });
  }
}
