/** @import { Grid } from "../types.js" */
/** @import { Host, State } from "./view.js" */
import { picture } from "../art/index.js";
import { CANCEL } from "../core/dialog.js";
import { fill, h, refill, set, svg } from "../core/dom.js";
import { planBoard } from "../core/engine.js";
import { text, tr } from "../core/i18n.js";
import { settings } from "../core/settings.js";
import { badgeFor } from "./badges.js";
import { briefly, describeCell, drawPiece, drawShade, drawSign, kindOf, strikeThrough } from "./board.js";
import { Ground } from "./ground.js";
import { showMovement } from "./movement.js";
import { RoutePicker } from "./routes.js";

/** Under this many pixels a finger covers a cell, so a tap only aims. */
const FINGER_PX = 40;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class GridView {
  #board = h("div.board");
  #lines = svg("svg.lines", { "aria-hidden": true });
  #shade = svg("svg.shade", { "aria-hidden": true });
  #strike = svg("svg.strike", { "aria-hidden": true });
  #confirm = h("div.aim-confirm");
  element = h("div.grid-part", {}, this.#board, this.#confirm);
  /** @type {HTMLButtonElement[]} */
  #cells = [];
  /** @type {Grid} */
  #grid = { type: "grid", width: 0, height: 0, style: "", cells: [], ghost: null };
  /** @type {number | undefined} The cell that a first tap has aimed at. */
  #aimed;
  #byFinger = false;
  /** @type {Ground | undefined} */
  #ground;
  #routes;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.#routes = new RoutePicker(this.#board, host);
    this.element.append(this.#routes.choices);
    set(this.#board, {
      onpointerdown: (/** @type {PointerEvent} */ event) => (this.#byFinger = event.pointerType === "touch"),
      onpointerover: (/** @type {PointerEvent} */ event) =>
        this.#lightLane(event.pointerType === "touch" ? -1 : this.#indexOf(event)),
      onpointerleave: () => this.#lightLane(-1),
      onfocusin: (/** @type {Event} */ event) => this.#rove(this.#indexOf(event)),
      onclick: (/** @type {MouseEvent} */ event) => this.#clicked(event),
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#steer(event),
    });
  }

  /**
   * @param {Grid} grid
   * @param {State} state
   */
  update(grid, { live, badges, animated, scene }) {
    const before = this.#grid;
    this.#grid = grid;
    const { palette, seat_names: seatNames = [] } = scene;
    const tiles = grid.cells.map(({ tint, hole, name }) => [Boolean(tint), hole, name]);
    const shape = [grid.width, grid.height, grid.style, grid.orientation, grid.labels, grid.edges, tiles];
    const focused = this.#cells.findIndex((cell) => cell === document.activeElement);
    if (refill(this.#board, shape, () => this.#build(grid))) this.#cells[focused]?.focus({ preventScroll: true });
    refill(this.#lines, [shape, palette, grid.cells.map((cell) => cell.tint)], () => this.#ground?.draw(grid, palette));
    const advised = grid.routes?.find((route) => badges.get(route.action.id)?.best);
    const sample = grid.ghost ?? grid.cells.find((cell) => cell.piece)?.piece;
    if (sample) set(this.element, { "data-pieces": kindOf(sample) });
    this.#aim(undefined);
    const lanes = new Map();
    for (const { action } of grid.cells) lanes.set(action?.id, (lanes.get(action?.id) ?? 0) + 1);
    const badged = new Set();
    grid.cells.forEach((cell, at) => {
      const element = this.#cells[at];
      const id = cell.action?.id;
      const badgeId = advised?.places.at(-1) === at ? advised.action.id : id;
      const legal = live && cell.action?.legal;
      // A move that many cells share gets one badge and no ghost, since its piece may land on any.
      const badge = badged.has(badgeId) ? undefined : badges.get(badgeId ?? "");
      const ghost = legal && !cell.piece && lanes.get(id) === 1 ? grid.ghost : null;
      badged.add(badgeId);
      const notes = [...describeCell(cell, seatNames), badge?.label];
      set(element, {
        "aria-label": [this.#name(at), ...notes].flatMap((note) => (note ? [tr(note)] : [])).join(", "),
        "data-cell": this.#name(at),
        "data-move": id,
        "data-legal": legal,
        "data-mark": cell.mark,
        "data-last": cell.last,
        "data-best": badge?.best,
        "data-hole": cell.hole,
        "data-trail": grid.trail?.includes(at),
        "data-advised": advised?.places.includes(at),
      });
      refill(element, [cell.piece, cell.art, ghost, badge, cell.sign, palette.seats], () => [
        cell.piece
          ? drawPiece(cell.piece, "piece", palette, picture(cell.art, this.host.game))
          : ghost && drawPiece(ghost, "piece ghost", palette),
        !cell.piece && cell.art && h("span.piece", {}, picture(cell.art, this.host.game)),
        cell.sign && drawSign(cell.sign),
        badge && badgeFor(badges, badgeId),
        badge &&
          isDense(grid) &&
          h("span.badge.brief", { "data-tone": badge.tone, "data-best": badge.best }, briefly(badge)),
      ]);
    });
    this.#routes.update(grid, this.#cells, live);
    if (animated) showMovement(before, grid, this.#cells, this.#routes.wasDropped);
    if (animated) this.#routes.wasDropped = false;
    const barred = grid.cells.flatMap((cell, at) => (cell.barred ? [at] : []));
    refill(this.#shade, [barred, grid.width], () => drawShade(barred, grid.width));
    const winning = grid.cells.flatMap((cell, at) => (cell.mark === "winning" ? [at] : []));
    refill(this.#strike, winning, () => strikeThrough(winning, grid.width));
  }

  /** @param {Grid} grid */
  #build(grid) {
    const { width, height, style } = grid;
    this.#ground = new Ground(grid, planBoard(grid));
    const { margin, across, down, viewBox, plan } = this.#ground;
    set(this.element, {
      "data-style": style,
      "data-dense": isDense(grid),
      "data-tiled": plan.isTiled,
      "data-holes": grid.cells.some((cell) => cell.hole),
      "data-plain-tiles": !grid.cells.some((cell) => cell.tint === "dark"),
      style: { "--columns": width, "--ratio": across / down, "--cell": `${100 / across}cqw`, "--margin": margin },
    });
    for (const layer of [this.#lines, this.#shade, this.#strike]) set(layer, { viewBox });
    this.#cells = Array.from({ length: width * height }, () => h("button.cell", { role: "gridcell", tabindex: -1 }));
    const middle = Math.floor(height / 2) * width + Math.floor(width / 2);
    this.#rove(grid.cells[middle]?.hole ? grid.cells.findIndex((cell) => !cell.hole) : middle);
    const rows = Array.from({ length: height }, (_, row) =>
      h(
        "div",
        { role: "row", style: { "--indent": plan.indents[row] } },
        this.#cells.slice(row * width, (row + 1) * width),
      ),
    );
    const label = text("Board. The arrow keys move about it.");
    return [this.#lines, this.#shade, h("div.cells", { role: "grid", "aria-label": label }, rows), this.#strike];
  }

  /** @param {MouseEvent} event */
  #clicked(event) {
    const at = this.#indexOf(event);
    if (this.#routes.click(at)) return;
    const action = this.#grid.cells[at]?.action;
    if (!action) return this.host.refuse(text("There is no move there."));
    const isSmall = this.#cells[at].offsetWidth < FINGER_PX;
    const mustAim = settings.confirmTaps && this.#byFinger && event.detail > 0 && isSmall && this.#aimed !== at;
    if (mustAim && this.#cells[at].hasAttribute("data-legal")) this.#aim(at);
    else this.host.choose(action.id);
  }

  /** @param {number | undefined} at */
  #aim(at) {
    for (const cell of this.#board.querySelectorAll("[data-aimed]")) cell.removeAttribute("data-aimed");
    this.#aimed = at;
    if (at === undefined) return fill(this.#confirm);
    set(this.#cells[at], { "data-aimed": true });
    const name = this.#name(at);
    const onclick = () => this.host.choose(this.#grid.cells[at].action?.id ?? "");
    fill(
      this.#confirm,
      h("button", { onclick: () => this.#aim(undefined) }, CANCEL),
      h("button.primary", { "data-command": "place", onclick }, text("Play {name}", { name })),
    );
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    const { width, height } = this.#grid;
    const jumps = { ...ARROWS, Home: [-width, 0], End: [width, 0], PageUp: [0, -height], PageDown: [0, height] };
    const jump = jumps[/** @type {keyof jumps} */ (event.key)];
    const at = this.#indexOf(event);
    if (!jump || at < 0 || event.altKey || event.metaKey) return;
    event.preventDefault();
    const column = Math.min(Math.max((at % width) + jump[0], 0), width - 1);
    const row = Math.min(Math.max(Math.floor(at / width) + jump[1], 0), height - 1);
    // A hole is stepped over.
    const step = Math.sign(jump[0]) + Math.sign(jump[1]) * width;
    let next = row * width + column;
    while (this.#grid.cells[next]?.hole) next += step;
    this.#cells[next]?.focus();
  }

  /**
   * Makes one cell the board's only stop for the Tab key.
   * @param {number} at
   */
  #rove(at) {
    if (at < 0) return;
    this.#cells.forEach((cell, index) => set(cell, { tabindex: index === at ? 0 : -1 }));
    if (this.#cells[at]?.matches(":focus-visible")) this.#lightLane(at);
  }

  /**
   * Lights the cells that make the same move as this one.
   * @param {number} at
   */
  #lightLane(at) {
    const id = this.#grid.cells[at]?.action?.id;
    this.#grid.cells.forEach((cell, index) =>
      this.#cells[index].toggleAttribute("data-lane", id !== undefined && cell.action?.id === id),
    );
  }

  /** @param {Event} event */
  #indexOf(event) {
    return this.#cells.indexOf(
      /** @type {HTMLButtonElement} */ (/** @type {Element} */ (event.target).closest(".cell")),
    );
  }

  /** @param {number} at */
  #name(at) {
    return this.#ground?.plan.names[at] ?? "";
  }
}

/** @param {Grid} grid */
function isDense({ width, height }) {
  return Math.max(width, height) > 9;
}
