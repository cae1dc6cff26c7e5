// Pictures by the art keys that scenes use: a game's own, or else ours. A key with no picture simply gets none.

/** @import { Art, Scene } from "../types.js" */
import { h, ownMarkup } from "../core/dom.js";
import { artOf, findGame, sampleOf } from "../core/engine.js";
import { tr } from "../core/i18n.js";
import { COVERS } from "./covers.js";
import { EVENTS } from "./events.js";
import { SHEEP } from "./sheep.js";
import { TOKENS } from "./tokens.js";

const PICTURES = new Map(Object.entries({ ...EVENTS, ...SHEEP, ...TOKENS }));
const COVER_BY_GAME = new Map(Object.entries(COVERS));
/** @type {Map<string, Art>} */
const brought = new Map();

/** @param {string} game */
function artFor(game) {
  if (!brought.has(game) && findGame(game)) brought.set(game, artOf(game));
  return brought.get(game);
}

/** @param {string} markup */
function addressOf(markup) {
  return `data:image/svg+xml,${encodeURIComponent(markup)}`;
}

/**
 * An SVG from elsewhere, as an image: that runs no script and loads nothing.
 * @param {string} markup
 */
export function image(markup) {
  return h("img.art", { src: addressOf(markup), alt: "", draggable: "false" });
}

/**
 * @param {string | null | undefined} key
 * @param {string} game
 */
export function picture(key, game) {
  const own = new Map(Object.entries(artFor(game)?.pictures ?? {})).get(key ?? "");
  const draw = PICTURES.get(key ?? "");
  return own ? image(own) : draw && ownMarkup(draw());
}

/**
 * A game's picture for menus.
 * @param {string} game
 */
export function cover(game) {
  const [own, draw] = [artFor(game)?.cover, COVER_BY_GAME.get(game)];
  if (own) return image(own);
  if (draw) return ownMarkup(draw());
  const found = findGame(game);
  const sample = found && sampleOf(game);
  const hue = [...game].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  const initial = [...(found ? tr(found.info.name) : game)][0];
  const face = sample?.diagram ? image(sample.diagram) : h("span", {}, signsOf(sample?.scene) || initial);
  return h("div.plain-cover", { "aria-hidden": true, style: { "--hue": hue } }, face);
}

/**
 * The dice or the playing cards on a table, in a few characters.
 * @param {Scene} [scene]
 */
function signsOf(scene) {
  const signs = (scene?.parts ?? []).flatMap((part) => {
    if (part.type === "dice") return part.dice.map(({ face }, at) => [..."⚀⚁⚂⚃⚄⚅"][((face || at + 1) - 1) % 6]);
    return part.type === "cards" ? part.cards.flatMap((card) => (card.suit ? [tr(card.name)] : [])) : [];
  });
  return signs.slice(0, 3).join(" ");
}

/**
 * Shows a game's own icon on the browser's tab, until the page is left.
 * @param {string} game
 * @param {AbortSignal} signal
 */
export function showIcon(game, signal) {
  const [link, icon] = [document.querySelector("link[rel=icon]"), artFor(game)?.icon];
  const usual = link?.getAttribute("href");
  if (!link || !usual || !icon) return;
  link.setAttribute("href", addressOf(icon));
  signal.addEventListener("abort", () => link.setAttribute("href", usual));
}
