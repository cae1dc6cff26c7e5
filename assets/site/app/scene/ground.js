// The board itself: its shape, its lines or tiles, and its coordinates. Lengths are in cells.

/** @import { BoardPlan, Grid, Palette } from "../types.js" */
import { svg } from "../core/dom.js";
import { css, seatColour, tintColour } from "./colours.js";

/** The margin that holds the coordinates, as a share of the board's width. */
const MARGIN = 0.04;
/** From one row of hexagons to the next, and from a hexagon's middle to its tip. */
const HEXAGON = { row: Math.sqrt(3) / 2, tip: 1 / Math.sqrt(3) };

export class Ground {
  /**
   * @param {Grid} grid
   * @param {BoardPlan} plan
   */
  constructor(grid, plan) {
    const { width, height, style } = grid;
    this.grid = grid;
    this.plan = plan;
    this.isHexagonal = style === "hexagons";
    this.row = this.isHexagonal ? HEXAGON.row : 1;
    const usual = Math.max(width, height) * MARGIN + (style === "intersections" ? 0 : 0.1);
    const hasLabels = plan.below.some(Boolean);
    this.margin = this.isHexagonal ? 0.95 : hasLabels ? usual : 0.16;
    this.across = width + Math.max(...plan.indents) / 2 + 2 * this.margin;
    this.down = height * this.row + 2 * this.margin;
    this.viewBox = `${-this.margin} ${-this.margin} ${this.across} ${this.down}`;
  }

  /** @param {number} at */
  middle(at) {
    const [column, row] = [at % this.grid.width, Math.floor(at / this.grid.width)];
    return { x: column + 0.5 + this.plan.indents[row] / 2, y: (row + 0.5) * this.row };
  }

  /**
   * @param {Grid} grid With the tints as they are now.
   * @param {Palette} palette
   */
  draw(grid, palette) {
    const ground = this.plan.isTiled ? [...this.#edges(palette), ...this.#tiles(grid, palette)] : this.#lines();
    return [...ground, ...this.#labels()];
  }

  #lines() {
    const { width, height, style } = this.grid;
    const inset = style === "intersections" ? 0.5 : 0;
    const lines = (/** @type {number} */ count) =>
      Array.from({ length: count - 1 - 2 * inset }, (_, at) => at + 1 + inset);
    const d = [
      ...lines(width).map((x) => `M${x} ${inset}V${height - inset}`),
      ...lines(height).map((y) => `M${inset} ${y}H${width - inset}`),
    ].join("");
    return [
      svg("path", { d }),
      svg("rect", { x: inset, y: inset, width: width - 2 * inset, height: height - 2 * inset }),
    ];
  }

  /**
   * @param {Grid} grid
   * @param {Palette} palette
   */
  #tiles({ cells }, palette) {
    const { tip } = HEXAGON;
    const corners = this.isHexagonal
      ? [0, -tip, 0.5, -tip / 2, 0.5, tip / 2, 0, tip, -0.5, tip / 2, -0.5, -tip / 2]
      : [-0.5, -0.5, 0.5, -0.5, 0.5, 0.5, -0.5, 0.5];
    return cells.flatMap(({ hole, tint, name }, at) => {
      if (hole) return [];
      const { x, y } = this.middle(at);
      const points = corners.map((length, index) => length + (index % 2 ? y : x)).join(" ");
      const tile = svg("polygon.tile-face", { points, style: { fill: tintColour(palette, tint) } });
      return name ? [tile, svg("text.cell-name", { x: x - 0.46, y: y - 0.3, "font-size": 0.19 }, name)] : [tile];
    });
  }

  /**
   * A band along each side, in the colour of the seat that owns it.
   * @param {Palette} palette
   */
  #edges(palette) {
    const { width, cells, edges } = this.grid;
    if (!edges) return [];
    const ends = [0, width - 1, cells.length - 1, cells.length - width].map((at) => this.middle(at));
    const centre = { x: (ends[0].x + ends[2].x) / 2, y: (ends[0].y + ends[2].y) / 2 };
    const reach = 1 + 1.6 / Math.max(width - 1, 1);
    const corners = ends.map(({ x, y }) => `${centre.x + (x - centre.x) * reach} ${centre.y + (y - centre.y) * reach}`);
    return corners.map((corner, side) =>
      svg("polygon", {
        points: `${centre.x} ${centre.y} ${corner} ${corners[(side + 1) % 4]}`,
        style: { fill: css(seatColour(palette, edges[side % 2])) },
      }),
    );
  }

  #labels() {
    const { width, height } = this.grid;
    const size = this.isHexagonal ? 0.36 : Math.min(0.55, Math.max(width, height) * 0.024 + 0.05);
    const out = this.isHexagonal ? 0.6 : this.margin * 0.42;
    const label = (/** @type {number} */ x, /** @type {number} */ y, /** @type {string} */ name) =>
      svg("text", { x, y: y + size * 0.35, "font-size": size }, name);
    const lean = Math.sign(this.plan.indents[height - 1] - this.plan.indents[0]) * 0.55;
    return [
      ...this.plan.below.map((name, column) =>
        label(this.middle((height - 1) * width + column).x + lean, height * this.row + out, name),
      ),
      ...this.plan.beside.map((name, row) => {
        const { x, y } = this.middle(row * width);
        return label(x - 0.5 - out - (this.isHexagonal ? 0.12 : 0), y, name);
      }),
    ];
  }
}
