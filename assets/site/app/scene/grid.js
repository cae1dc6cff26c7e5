/** @import { Grid, Piece, Text } from "../types.js" */
/** @import { Host, State } from "./table.js" */
import { CANCEL } from "../core/dialog.js";
import { fill, h, refill, set, svg } from "../core/dom.js";
import { text, tr } from "../core/i18n.js";
import { animate } from "../core/motion.js";
import { settings } from "../core/settings.js";
import { badgeFor } from "./badges.js";

/** The margin that holds the coordinates, as a share of the board's width. */
const MARGIN = 0.04;
/** Under this many pixels a finger covers a cell, so a tap only aims. */
const FINGER_PX = 40;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PIECE_NAMES = {
  black: text("Black", "黒", "黑"),
  white: text("White", "白", "白"),
  red: text("Red", "赤", "红"),
  yellow: text("Yellow", "黄", "黄"),
  cross: "X",
  nought: "O",
};
/** @type {Record<string, Text>} */
const MARK_NAMES = {
  winning: text("winning line", "勝ちの列", "制胜连线"),
  forbidden: text("forbidden", "禁手", "禁手"),
};

export class GridView {
  #board = h("div.board");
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

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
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
  update(grid, { live, badges, animated }) {
    const before = this.#grid;
    this.#grid = grid;
    refill(this.#board, [grid.width, grid.height, grid.style], () => this.#build(grid));
    const sample = grid.ghost ?? grid.cells.find((cell) => cell.piece)?.piece;
    if (sample) set(this.element, { "data-pieces": kindOf(sample) });
    this.#aim(undefined);
    const lanes = new Map();
    for (const { action } of grid.cells) lanes.set(action?.id, (lanes.get(action?.id) ?? 0) + 1);
    const badged = new Set();
    grid.cells.forEach((cell, at) => {
      const element = this.#cells[at];
      const id = cell.action?.id;
      const legal = live && cell.action?.legal;
      // A move that many cells share gets one badge and no ghost, since its piece may land on any.
      const badge = badged.has(id) ? undefined : badges.get(id ?? "");
      const ghost = legal && !cell.piece && lanes.get(id) === 1 ? grid.ghost : null;
      badged.add(id);
      const notes = [
        cell.piece && nameOf(cell.piece),
        MARK_NAMES[cell.mark ?? ""],
        cell.last && text("last move", "直前の手", "上一手"),
        badge?.label,
      ];
      set(element, {
        "aria-label": [this.#name(at), ...notes].flatMap((note) => (note ? [tr(note)] : [])).join(", "),
        "data-move": id,
        "data-legal": legal,
        "data-mark": cell.mark,
        "data-last": cell.last,
        "data-best": badge?.best,
      });
      refill(element, [cell.piece, ghost, badge], () => [
        cell.piece ? drawPiece(cell.piece, "piece") : ghost && drawPiece(ghost, "piece ghost"),
        badge && badgeFor(badges, id),
      ]);
      if (animated && cell.piece && !before.cells[at]?.piece && element.firstElementChild) {
        const from =
          lanes.get(id) > 1
            ? { translate: `0 ${-120 * (Math.floor(at / grid.width) + 1)}%` }
            : { scale: 1.35, opacity: 0.3 };
        animate(element.firstElementChild, [{ ...from, offset: 0 }]);
      }
    });
    const winning = grid.cells.flatMap((cell, at) => (cell.mark === "winning" ? [at] : []));
    refill(this.#strike, winning, () => strikeThrough(winning, grid.width));
  }

  /** @param {Grid} grid */
  #build({ width, height, style }) {
    const margin = Math.max(width, height) * MARGIN + (style === "intersections" ? 0 : 0.1);
    const [across, down] = [width + 2 * margin, height + 2 * margin];
    const viewBox = `${-margin} ${-margin} ${across} ${down}`;
    set(this.element, {
      "data-style": style,
      "data-dense": Math.max(width, height) > 9,
      style: { "--columns": width, "--ratio": across / down, "--cell": `${100 / across}cqw`, "--margin": margin },
    });
    set(this.#strike, { viewBox });
    this.#cells = Array.from({ length: width * height }, () => h("button.cell", { role: "gridcell", tabindex: -1 }));
    this.#rove(Math.floor(height / 2) * width + Math.floor(width / 2));
    const rows = Array.from({ length: height }, (_, row) =>
      h("div", { role: "row" }, this.#cells.slice(row * width, (row + 1) * width)),
    );
    const label = text("Board. The arrow keys move about it.", "盤。矢印キーで移動します。", "棋盘。用方向键移动。");
    return [
      drawLines(this.#grid, viewBox, margin),
      h("div.cells", { role: "grid", "aria-label": label }, rows),
      this.#strike,
    ];
  }

  /** @param {MouseEvent} event */
  #clicked(event) {
    const at = this.#indexOf(event);
    const action = this.#grid.cells[at]?.action;
    if (!action) return this.host.refuse(text("There is no move there.", "そこには打てません。", "这里不能落子。"));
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
      h("button.primary", { "data-command": "place", onclick }, text(`Play ${name}`, `${name}に打つ`, `落子${name}`)),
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
    this.#cells[row * width + column].focus();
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
    return columnName(at % this.#grid.width) + (this.#grid.height - Math.floor(at / this.#grid.width));
  }
}

/**
 * @param {number} column
 * @returns {string}
 */
function columnName(column) {
  return (column < 26 ? "" : columnName(Math.floor(column / 26) - 1)) + String.fromCharCode(97 + (column % 26));
}

/** @param {Piece} piece */
function kindOf(piece) {
  return typeof piece === "string" ? piece : "letter";
}

/** @param {Piece} piece */
function nameOf(piece) {
  return typeof piece === "string" ? PIECE_NAMES[piece] : piece.letter;
}

/**
 * @param {Piece} piece
 * @param {string} classes
 */
function drawPiece(piece, classes) {
  const strokes = { cross: "M22 20Q48 46 79 80M78 21Q52 45 21 79", nought: "M52 18C8 18 7 82 50 82C93 82 94 20 44 19" };
  const stroke = strokes[/** @type {keyof strokes} */ (piece)];
  const face = stroke
    ? svg("svg", { viewBox: "0 0 100 100" }, svg("path", { d: stroke }))
    : typeof piece !== "string" && piece.letter;
  return h("span", { class: classes, "data-piece": kindOf(piece) }, face);
}

/**
 * @param {Grid} grid
 * @param {string} viewBox
 * @param {number} margin
 */
function drawLines({ width, height, style }, viewBox, margin) {
  const inset = style === "intersections" ? 0.5 : 0;
  const lines = (/** @type {number} */ count) =>
    Array.from({ length: count - 1 - 2 * inset }, (_, at) => at + 1 + inset);
  const d = [
    ...lines(width).map((x) => `M${x} ${inset}V${height - inset}`),
    ...lines(height).map((y) => `M${inset} ${y}H${width - inset}`),
  ].join("");
  const size = Math.min(0.55, Math.max(width, height) * 0.024 + 0.05);
  const label = (/** @type {number} */ x, /** @type {number} */ y, /** @type {string | number} */ name) =>
    svg("text", { x, y: y + size * 0.35, "font-size": size }, name);
  return svg(
    "svg.lines",
    { viewBox, "aria-hidden": true },
    svg("path", { d }),
    svg("rect", { x: inset, y: inset, width: width - 2 * inset, height: height - 2 * inset }),
    Array.from({ length: width }, (_, column) => label(column + 0.5, height + margin * 0.42, columnName(column))),
    Array.from({ length: height }, (_, row) => label(-margin * 0.42, row + 0.5, height - row)),
  );
}

/**
 * A stroke along each of the longest straight runs of winning cells.
 * @param {number[]} winning
 * @param {number} width
 */
function strikeThrough(winning, width) {
  const has = (/** @type {number} */ x, /** @type {number} */ y) =>
    x >= 0 && x < width && winning.includes(y * width + x);
  const runs = winning.flatMap((at) => {
    const [x, y] = [at % width, Math.floor(at / width)];
    return [
      [1, 0],
      [0, 1],
      [1, 1],
      [-1, 1],
    ].map(([dx, dy]) => {
      let steps = 0;
      while (!has(x - dx, y - dy) && has(x + (steps + 1) * dx, y + (steps + 1) * dy)) steps += 1;
      return { steps, d: `M${x + 0.5} ${y + 0.5}l${steps * dx} ${steps * dy}` };
    });
  });
  const longest = Math.max(2, ...runs.map((run) => run.steps));
  return runs.filter((run) => run.steps === longest).map(({ d }) => svg("path", { d, pathLength: 1 }));
}
