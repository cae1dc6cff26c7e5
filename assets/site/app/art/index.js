// Our pictures, by the art keys that scenes use. A key with no picture simply gets none.

import { ownMarkup } from "../core/dom.js";
import { COVERS, plainCover } from "./covers.js";
import { EVENTS } from "./events.js";
import { SHEEP } from "./sheep.js";
import { TOKENS } from "./tokens.js";

const PICTURES = new Map(Object.entries({ ...EVENTS, ...SHEEP, ...TOKENS }));
const COVER_BY_GAME = new Map(Object.entries(COVERS));

/** @param {string | null} key */
export function picture(key) {
  const draw = PICTURES.get(key ?? "");
  return draw && ownMarkup(draw());
}

/**
 * A game's picture for menus.
 * @param {string} game
 */
export function cover(game) {
  return ownMarkup(COVER_BY_GAME.get(game)?.() ?? plainCover(game));
}
