// Moving a piece from a cell to a cell, by clicks or by dragging it.

/** @import { Grid, Selection } from "../types.js" */
/** @import { Host } from "./view.js" */
import { fill, h, set } from "../core/dom.js";
import { selectCell } from "../core/engine.js";
import { text, tr } from "../core/i18n.js";
import { announce } from "../core/notices.js";

/** A press that moves less than this is a click. */
const DRAG_PX = 6;
/** @type {Selection} */
const IDLE = { path: [], targets: [], choices: [], play: null };

export class RoutePicker {
  /** The moves to choose among, where the cells do not tell them apart. */
  choices = h("div.choices.route-choices");
  /** Whether the last move was made by dragging, so that its piece has no way left to slide. */
  wasDropped = false;
  #selection = IDLE;
  /** @type {Grid | undefined} While a piece can be moved on it. */
  #grid;
  /** @type {HTMLElement[]} */
  #cells = [];
  /** @type {{ at: number, x: number, y: number, isMoving: boolean } | undefined} */
  #drag;
  #hasDragged = false;

  /**
   * @param {HTMLElement} board
   * @param {Host} host
   */
  constructor(board, host) {
    this.host = host;
    set(board, {
      onpointerdown: (/** @type {PointerEvent} */ event) => this.#press(event),
      onpointermove: (/** @type {PointerEvent} */ event) => this.#move(event, board),
      onpointerup: (/** @type {PointerEvent} */ event) => this.#release(event),
      onpointercancel: () => this.#endDrag(),
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key !== "Escape" || !this.#grid || this.#selection.path.length === 0) return;
        event.stopPropagation();
        this.#show(selectCell(this.#grid, []));
      },
    });
  }

  /**
   * @param {Grid} grid
   * @param {HTMLElement[]} cells
   * @param {boolean} live
   */
  update(grid, cells, live) {
    const isSame = JSON.stringify(grid.routes) === JSON.stringify(this.#grid?.routes);
    this.#grid = live && grid.routes?.some((route) => route.action.legal) ? grid : undefined;
    this.#cells = cells;
    if (!isSame) this.#endDrag();
    this.#show(this.#grid ? selectCell(grid, isSame ? this.#selection.path : []) : IDLE);
  }

  /**
   * Takes a click on a cell, and returns whether it was to do with moving a piece.
   * @param {number} at
   */
  click(at) {
    if (this.#hasDragged) return true;
    if (!this.#grid || at < 0) return false;
    const wasIdle = this.#selection.path.length === 0;
    if (wasIdle && !this.#selection.targets.includes(at)) {
      if (this.#grid.cells[at].action) return false;
      this.host.refuse(text("No move starts there. The pieces that can move are marked."));
      return true;
    }
    this.wasDropped = false;
    this.#select(at);
    return true;
  }

  /** @param {number} at */
  #select(at) {
    if (!this.#grid) return;
    const next = selectCell(this.#grid, this.#selection.path, at);
    this.#show(next);
    if (next.play) return this.host.choose(next.play);
    const places = next.targets.map((target) => this.#cells[target].dataset.cell).join(", ");
    if (next.choices.length > 0) this.choices.querySelector("button")?.focus();
    else if (next.path.length > 0) announce(text("It can go to {places}.", { places }));
  }

  /** @param {Selection} selection */
  #show(selection) {
    const { path, targets, choices } = selection;
    if (selection === IDLE && this.#selection === IDLE) return;
    this.#selection = selection;
    const role = path.length === 0 ? "movable" : "destination";
    const says = path.length === 0 ? text("can move") : text("destination");
    this.#cells.forEach((cell, at) =>
      set(cell, {
        "aria-selected": path.includes(at) || null,
        "data-route": targets.includes(at) && role,
        "aria-description": (targets.includes(at) && tr(says)) || null,
      }),
    );
    const button = (/** @type {Selection["choices"][0]} */ { id, label }) =>
      h("button", { "data-move": id, "data-legal": true, onclick: () => this.host.choose(id) }, label);
    fill(this.choices, choices.map(button));
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const at = this.#cellAt(event);
    this.#hasDragged = false;
    const canMove = this.#grid?.routes?.some(({ action, places }) => action.legal && places[0] === at);
    if (canMove && event.button === 0) this.#drag = { at, x: event.clientX, y: event.clientY, isMoving: false };
  }

  /**
   * @param {PointerEvent} event
   * @param {HTMLElement} board
   */
  #move(event, board) {
    const drag = this.#drag;
    if (!drag || !this.#grid) return;
    const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.isMoving && Math.hypot(x, y) < DRAG_PX) return;
    if (!drag.isMoving) {
      board.setPointerCapture(event.pointerId);
      this.#show(selectCell(this.#grid, [drag.at]));
    }
    drag.isMoving = true;
    set(this.#cells[drag.at], { "data-dragged": true, style: { "--dragged": `${x}px ${y}px` } });
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const wasMoving = this.#drag?.isMoving;
    this.#endDrag();
    if (!wasMoving) return;
    // The click that follows belongs to the drag. After a finger's there is none.
    this.#hasDragged = true;
    setTimeout(() => (this.#hasDragged = false));
    const at = this.#cellAt(event);
    this.wasDropped = this.#selection.targets.includes(at);
    if (this.wasDropped) this.#select(at);
  }

  #endDrag() {
    if (this.#drag) this.#cells[this.#drag.at]?.removeAttribute("data-dragged");
    this.#drag = undefined;
  }

  /** @param {PointerEvent} event */
  #cellAt({ clientX, clientY }) {
    const cell = document.elementFromPoint(clientX, clientY)?.closest(".cell");
    return this.#cells.findIndex((other) => other === cell);
  }
}
