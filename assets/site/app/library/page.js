// The player's games, collections and results.

/** @import { Collection, Filter, Game } from "../types.js" */
/** @import { Library } from "../core/engine.js" */
import { chips, commandButton, fileButton } from "../core/controls.js";
import { confirmFirst } from "../core/dialog.js";
import { fill, h, refill, set } from "../core/dom.js";
import { games } from "../core/engine.js";
import { formatNumber, text, tr } from "../core/i18n.js";
import { notify } from "../core/notices.js";
import { statistics } from "../core/profile.js";
import { addRoute, setTitle } from "../core/router.js";
import { isInMemoryOnly } from "../play/saved.js";
import { drawStatistics } from "../play/statistics.js";
import { drawBackup } from "./backup.js";
import { deleteCollection } from "./collections.js";
import { drawFilters } from "./filters.js";
import { drawListed } from "./rows.js";
import { collections, importCollection, OWN_SHELF, savedOf, watchLibrary } from "./shelves.js";

export const MY_GAMES = text("My games");
const COLLECTIONS = text("Collections");
const REMOVE = text("Delete");
const PAGE = 50;

/** @type {Filter} It outlasts a visit, so that Back returns to the same list. */
const filter = { shelf: OWN_SHELF };

addRoute(/^\/games$/, ({ root, signal }) => {
  const list = h("ul.saved-games");
  const count = h("p.muted", { role: "status", "data-count": true });
  const shelves = h("div");
  const kept = h("ul.collections");
  const openings = h("datalist", { id: "openings" });
  const results = h("div.stacked");
  let room = PAGE;
  /** @type {Library} */
  let library;
  const show = (rows = PAGE) => {
    room = rows;
    const found = library.search(filter, 0, room);
    const total = formatNumber(found.total);
    const source = found.rows.map((row) => [row.shelf, row.number, isInMemoryOnly(savedOf(row) ?? { id: "" })]);
    refill(list, [source, isSearching()], () => (found.total > 0 ? found.rows.map(drawListed) : drawNone()));
    fill(count, found.total > 0 && text("Games: {total}", { total }));
    more.hidden = found.total <= room;
  };
  const more = h("button", { onclick: () => show(room + PAGE) }, text("More games"));
  watchLibrary((changed) => {
    library = changed;
    const all = [...collections.values()];
    refill(shelves, [all, filter.shelf], () => all.length > 0 && drawShelves(all, () => show()));
    refill(kept, all, () => all.map(drawCollection));
    fill(
      openings,
      library.openings().map((name) => h("option", { value: name })),
    );
    show(room);
  }, signal);
  statistics.watch(() => fill(results, games.map(drawResults)), signal);
  setTitle(MY_GAMES);
  const main = h(
    "div.stacked",
    {},
    shelves,
    drawFilters(filter, () => show(), openings),
    count,
    list,
    more,
  );
  const side = h("div.stacked", {}, results, drawImport(kept), drawBackup());
  root.append(h("div.page.library", {}, h("h1", {}, MY_GAMES), main, side));
});

function isSearching() {
  return Object.entries(filter).some(([key, value]) => value && key !== "shelf");
}

function drawNone() {
  return h("li.empty", {}, isSearching() ? text("No game fits that.") : text("The games that you play are kept here."));
}

/**
 * @param {Collection[]} all
 * @param {() => void} changed
 */
function drawShelves(all, changed) {
  /** @type {Parameters<typeof chips>[2]} */
  const choices = [
    [OWN_SHELF, MY_GAMES],
    ["", text("Everything")],
  ];
  for (const { id, name } of all) choices.splice(-1, 0, [id, name]);
  return chips("shelf", COLLECTIONS, choices, filter.shelf ?? "", (shelf) => {
    filter.shelf = shelf;
    changed();
  });
}

/** @param {Collection} collection */
function drawCollection({ id, name, games: count }) {
  const remove = async () => {
    if (!(await confirmFirst(text("Remove this collection?"), REMOVE))) return;
    filter.shelf = OWN_SHELF;
    await deleteCollection(id);
  };
  const button = commandButton({ id: "remove-collection", label: REMOVE, icon: "trash" }, remove, "plain wordless");
  return h("li", {}, h("span", {}, name, " ", h("small", {}, formatNumber(count))), button);
}

/** @param {HTMLElement} kept */
function drawImport(kept) {
  const bar = h("progress", { hidden: true, "aria-label": COLLECTIONS });
  const take = async (/** @type {Uint8Array} */ bytes, /** @type {string} */ name) => {
    set(bar, { hidden: false, value: null });
    const onProgress = (/** @type {number[]} */ [value, max]) => set(bar, { value, max });
    const indexed = await importCollection(bytes, { name, onProgress }).finally(() => (bar.hidden = true));
    if (indexed.games > 0) filter.shelf = indexed.id;
    notify(indexed.report.map(tr).join(" "), { problem: indexed.report.length > 1 });
  };
  const about = text("Import a file of many games, to search it and to explore it beside the analysis board.");
  const button = fileButton({ id: "import-collection", label: text("Import"), icon: "open" }, take);
  return h(
    "section.box.stacked.side-box",
    {},
    h("h2", {}, COLLECTIONS),
    h("p", {}, about),
    kept,
    bar,
    h("div.row", {}, button),
  );
}

/** @param {Game} game */
function drawResults(game) {
  const table = drawStatistics(game);
  return table && h("section.box", {}, h("h2", {}, game.info.name), table);
}
