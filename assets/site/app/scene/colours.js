// A scene's own colours, which come as numbers.

/** @import { Palette, Tint } from "../types.js" */

/** @param {number} colour */
export function css(colour) {
  return `#${colour.toString(16).padStart(6, "0")}`;
}

/**
 * Black or white, whichever can be read on a colour.
 * @param {number} colour
 */
export function inkOn(colour) {
  return 3 * (colour >> 16) + 6 * ((colour >> 8) & 255) + (colour & 255) > 1400 ? "#1b1b1e" : "#fff";
}

/**
 * @param {Palette} palette
 * @param {number} seat
 */
export function seatColour({ seats }, seat) {
  return seats[seat % seats.length] ?? 0x888888;
}

/**
 * @param {Palette} palette
 * @param {Tint} [tint]
 */
export function tintColour(palette, tint = "light") {
  const [light, dark] = palette.squares.map(css);
  if (typeof tint === "string") return tint === "light" ? light : dark;
  return `color-mix(in srgb, ${css(seatColour(palette, tint.seat))}, ${light})`;
}
