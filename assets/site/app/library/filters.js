// The search box and the filters above the list of games.

/** @import { Filter, Text } from "../types.js" */
import { field, select } from "../core/controls.js";
import { h, set } from "../core/dom.js";
import { findGame, games } from "../core/engine.js";
import { text } from "../core/i18n.js";

const ANY = text("Any");

/**
 * @param {Filter} filter It is changed in place.
 * @param {() => void} changed
 * @param {HTMLDataListElement} openings
 */
export function drawFilters(filter, changed, openings) {
  const change = (/** @type {keyof Filter} */ key, /** @type {string} */ value) => {
    filter[key] = value || undefined;
    changed();
  };
  const box = (/** @type {keyof Filter} */ key, /** @type {object} */ props = {}) => {
    const input = h("input", { name: key, value: filter[key], ...props, oninput: () => change(key, input.value) });
    return input;
  };
  const menu = (/** @type {keyof Filter} */ key, /** @type {[string, Text][]} */ choices) => {
    const element = select([["", ANY], ...choices], filter[key] ?? "", (value) => change(key, value));
    set(element, { name: key });
    return element;
  };
  const rule = findGame("gomoku")?.info.options.find(({ key }) => key === "rule");
  const rules = rule?.kind.type === "choice" ? rule.kind.choices : [];
  const search = text("Search by title, player or event");
  const fields = [
    games.length > 1 &&
      field(
        text("Game"),
        menu(
          "game",
          games.map(({ info }) => [info.id, info.name]),
        ),
      ),
    rule &&
      field(
        rule.label,
        menu(
          "rule",
          rules.map(([value, name]) => [`${value}`, name]),
        ),
      ),
    field(text("Player"), box("player")),
    rule && field(text("Opening"), box("opening", { list: openings.id }), openings),
    field(
      text("Result"),
      menu("result", [
        ["won", text("Won")],
        ["lost", text("Lost")],
        ["drawn", text("Drawn")],
        ["unfinished", text("Unfinished")],
      ]),
    ),
    field(text("From"), box("from", { type: "date" })),
    field(text("Until"), box("to", { type: "date" })),
  ];
  const isUsed = Object.entries(filter).some(([key, value]) => value && key !== "shelf" && key !== "words");
  return [
    box("words", { type: "search", placeholder: search, "aria-label": search }),
    h("details", { open: isUsed }, h("summary", {}, text("Filters")), h("div.fields", {}, fields)),
  ];
}
