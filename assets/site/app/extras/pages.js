/** @import { Extra, Game, Text } from "../types.js" */
/** @import { Child } from "../core/dom.js" */
import { h } from "../core/dom.js";
import { findGame } from "../core/engine.js";
import { text, tr } from "../core/i18n.js";
import { Refusal } from "../core/refusal.js";
import { addRoute, setTitle } from "../core/router.js";

/** @type {Map<Extra, Text>} */
const names = new Map();

/**
 * The links to the pages of what a game offers.
 * @param {Game} game
 */
export function extraLinks(game) {
  return [...names].map(([extra, name]) => game.extras.includes(extra) && linkTo(extra, game, name));
}

/**
 * Gives each game that offers `extra` a page for it, and a link on the home screen.
 * @param {Extra} extra
 * @param {Text} name
 * @param {(game: Game, signal: AbortSignal) => Child | Child[]} draw
 */
export function addPage(extra, name, draw) {
  names.set(extra, name);
  addRoute(new RegExp(`^/${extra}/([^/]+)$`), ({ root, params: [id], signal }) => {
    const game = findGame(decodeURIComponent(id));
    if (!game?.extras.includes(extra)) throw new Refusal(text("There is no such page."));
    const title = `${tr(game.info.name)} · ${tr(name)}`;
    setTitle(title);
    root.append(h("div.page.extra", { "data-extra": extra }, h("h1", {}, title), draw(game, signal)));
  });
}

/**
 * @param {Extra} extra
 * @param {Game} game
 * @param {Text} label
 */
export function linkTo(extra, game, label) {
  return h("a.button", { href: `#/${extra}/${encodeURIComponent(game.info.id)}`, "data-command": extra }, label);
}

/**
 * A table of figures whose rows start with their heading.
 * @param {(Text | string)[]} headings
 * @param {Node[]} rows
 */
export function drawFigures(headings, rows) {
  const cells = headings.map((heading) => h("th", { scope: "col" }, heading));
  return h("table.figures", {}, h("thead", {}, h("tr", {}, cells)), h("tbody", {}, rows));
}
