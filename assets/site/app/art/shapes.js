// The pieces that the pictures are put together from, as SVG markup.

export const INK = "#33282b";
const WOOL = "#fffdf6";
export const GOLD = "#ffcb3d";

/**
 * A picture that fills its box, or with `fit`, fits inside it.
 * @param {number} width
 * @param {number} height
 * @param {string[]} layers
 */
export function frame(width, height, layers, fit = false) {
  const aspect = fit ? "xMidYMid meet" : "xMidYMid slice";
  return `<svg class="art" viewBox="0 0 ${width} ${height}" preserveAspectRatio="${aspect}" aria-hidden="true"
    stroke-linecap="round" stroke-linejoin="round">${layers.join("")}</svg>`;
}

/** @type {(x: number, y: number, scale: number, markup: string, degrees?: number) => string} */
export const at = (x, y, scale, markup, degrees = 0) =>
  `<g transform="translate(${x} ${y}) rotate(${degrees}) scale(${scale} ${Math.abs(scale)})">${markup}</g>`;

/** @type {(d: string, fill: string) => string} */
export const shape = (d, fill) => `<path d="${d}" fill="${fill}"/>`;

/** @type {(d: string, fill: string, width?: number) => string} */
export const outlined = (d, fill, width = 1) =>
  `<path d="${d}" fill="${fill}" stroke="${INK}" stroke-width="${width}"/>`;

/** @type {(d: string, colour: string, width?: number) => string} */
export const line = (d, colour, width = 1) => `<path d="${d}" fill="none" stroke="${colour}" stroke-width="${width}"/>`;

/** @type {(x: number, y: number, rx: number, fill: string, ry?: number) => string} */
export const dot = (x, y, rx, fill, ry = rx) => `<ellipse cx="${x}" cy="${y}" rx="${rx}" ry="${ry}" fill="${fill}"/>`;

/** @type {(fill: string) => string} */
export const backdrop = (fill) => shape("M-9-9h999v999H-9z", fill);

/** @type {(count: number, draw: (index: number) => string) => string} */
export const times = (count, draw) => Array.from({ length: count }, (_, index) => draw(index)).join("");

/** @type {(x: number, y: number, size: number, fill?: string) => string} */
export const sparkle = (x, y, size, fill = "#fff") =>
  at(x, y, size, shape("M0-1Q0 0 1 0Q0 0 0 1Q0 0-1 0Q0 0 0-1", fill));

/** @type {(x: number, y: number, fill: string, count?: number) => string} */
export const rays = (x, y, fill, count = 12) =>
  times(count, (ray) => at(x, y, 1, shape(`M0 0L400-${600 / count}v${1200 / count}z`, fill), (ray * 360) / count));

/**
 * The outline of a fleece or a cloud, about the origin.
 * @param {number} rx
 * @param {number} ry
 * @param {number} puffs
 */
export function fluff(rx, ry, puffs) {
  const point = (/** @type {number} */ index) => {
    const angle = (index / puffs) * 2 * Math.PI;
    return `${(rx * Math.cos(angle)).toFixed(1)} ${(ry * Math.sin(angle)).toFixed(1)}`;
  };
  const radius = (((rx + ry) * 1.75) / puffs).toFixed(1);
  return `M${point(0)}${times(puffs, (index) => `A${radius} ${radius} 0 0 1 ${point(index + 1)}`)}z`;
}

const EYES = {
  open: dot(-2.3, -0.5, 0.95, INK) + dot(2.3, -0.5, 0.95, INK),
  happy: line("M-3.5 0q1.2-1.8 2.4 0M1.1 0q1.2-1.8 2.4 0", INK, 0.8),
  wide: [-2.4, 2.4].map((x) => dot(x, -0.6, 2.1, INK) + dot(x, -0.6, 1.7, "#fff") + dot(x, -0.9, 0.65, INK)).join(""),
  out: line("M-3.4-1.5l2 2m0-2l-2 2M1.4-1.5l2 2m0-2l-2 2", INK, 0.8),
  fierce: shape("M-4.2-2l3.4 1.6-2.6 1.2zM4.2-2l-3.4 1.6 2.6 1.2z", "#ff4b3a"),
};

/**
 * @typedef {object} Breed
 * @property {keyof typeof EYES} [eyes]
 * @property {string} [wool]
 * @property {string} [face]
 * @property {string} [hooves]
 * @property {boolean} [horns]
 * @property {string} [wears] Markup, with the middle of the face as its origin.
 * @property {number} [tilt] Degrees.
 */

/**
 * A sheep about 38 wide and 30 high, facing left; a negative scale turns it round.
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 * @param {Breed} [breed]
 */
export function sheep(
  x,
  y,
  scale,
  { eyes = "open", wool = WOOL, face = "#f6d5b8", hooves, horns, wears = "", tilt } = {},
) {
  const side = horns
    ? outlined("M3-6c7-5 12 2 9 7c-2 3-6 2-6-1c2 1 3-1 2-2.5c-1-1.5-3-1-4 0z", "#d9a441", 0.8)
    : outlined("M4-3.5c3-1.5 6.5 0 7 2c-2.5 1.5-5.5 1-7-.5z", face, 0.8);
  const head = [
    side + at(0, 0, -1, side),
    outlined("M-5.6-2a5.6 5 0 0111.2 0c0 5-2.4 8.2-5.6 8.2s-5.6-3.2-5.6-8.2z", face, 0.9),
    at(0, -5.6, 1, outlined(fluff(4.4, 1.9, 6), wool, 0.8)),
    EYES[eyes] + line("M-1 2.4l1 .9 1-.9M0 3.3v1.2", INK, 0.7) + wears,
  ];
  const legs = line("M-7 7v7M-2 8v6.6M5 8v6.6M10 6v8", INK, 2.6);
  const shoes = hooves
    ? [-7, -2, 5, 10].map((leg) => outlined(`M${leg - 1.8} 12h3.6l.5 4h-4.6z`, hooves, 0.6)).join("")
    : "";
  const fleece = outlined(fluff(13.5, 9, 11), wool) + line("M4-3q2.5-2 4 1M1 3.5q2.5 2.2 4.5-.3", "#8883", 0.9);
  return at(x, y, scale, legs + shoes + at(1, 0, 1, fleece) + at(-10, -2, 1, head.join("")), tilt);
}

/** @type {(x: number, y: number, scale: number, fill: string) => string} */
export const cloud = (x, y, scale, fill) => at(x, y, scale, shape(fluff(16, 5, 8), fill));

/** @type {(x: number, y: number, scale: number) => string} */
export const heart = (x, y, scale) => at(x, y, scale, outlined("M0 5C-10-2-4-9 0-3.5C4-9 10-2 0 5z", "#f0506e", 0.8));

export const CROWN = outlined("M-4.5-7l-1-7 3.2 3L0-15.5l2.3 4.5 3.2-3-1 7z", GOLD, 0.8);
