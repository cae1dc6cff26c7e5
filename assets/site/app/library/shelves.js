// The engine's library, kept in step with the saved games and the collections.

/** @import { Collection, Indexed, Listed } from "../types.js" */
/** @import { Match } from "../core/engine.js" */
/** @import { Saved } from "../play/saved.js" */
import { indexCollection, Library, openListed } from "../core/engine.js";
import { text } from "../core/i18n.js";
import { runJob } from "../core/jobs.js";
import { report } from "../core/notices.js";
import { CLUB_GAME, loadPart } from "../core/parts.js";
import { Refusal } from "../core/refusal.js";
import { listSaved, watchSaved } from "../play/saved.js";
import { listCollections, onCollections, putCollection, readIndex, readSource } from "./collections.js";

export const OWN_SHELF = "mine";

const changes = new EventTarget();
/** @type {Library | undefined} */
let library;
/** @type {Map<string, number | undefined>} The number of each saved game that has been read, by its link. */
const numbers = new Map();
/** @type {Map<number | undefined, Saved>} */
let savedByNumber = new Map();
/** @type {Map<string, Collection>} Those that are in the library. */
export const collections = new Map();
let loading = Promise.resolve();

/**
 * Calls `listener` now, and whenever games come or go.
 * @param {(library: Library) => void} listener
 * @param {AbortSignal} signal
 */
export function watchLibrary(listener, signal) {
  if (!library) {
    library = new Library();
    onCollections(followCollections);
    followCollections();
  }
  const shelves = library;
  changes.addEventListener("change", () => listener(shelves), { signal });
  watchSaved(() => {
    shelveSaved(shelves);
    listener(shelves);
  }, signal);
}

/** @param {Library} shelves */
function shelveSaved(shelves) {
  const read = (/** @type {Saved} */ { id, link, seat }) => {
    const key = `${id} ${link}`;
    try {
      if (!numbers.has(key)) numbers.set(key, shelves.readOwn(link, seat));
    } catch (error) {
      numbers.set(key, undefined);
      report(error);
    }
    return numbers.get(key);
  };
  savedByNumber = new Map(listSaved().flatMap((saved) => (saved.touched ? [[read(saved), saved]] : [])));
  shelves.shelveOwn(Uint32Array.from([...savedByNumber.keys()].filter((number) => number !== undefined)));
}

/** @param {Listed} listed */
export function savedOf({ shelf, number }) {
  return shelf === OWN_SHELF ? savedByNumber.get(number) : undefined;
}

/**
 * @param {Listed} listed A game of a collection.
 * @returns {Promise<Match>}
 */
export async function openFromCollection({ shelf, number }) {
  const [collection, source] = [collections.get(shelf), await readSource(shelf)];
  if (!collection || !source) throw new Refusal(text("That game is not saved in this browser."));
  await loadPart(CLUB_GAME);
  return openListed(collection.about, source, number);
}

/**
 * Reads a file away from the page, and keeps it unless none of its games can be read.
 * @param {Uint8Array} source
 * @param {{ name?: string, about?: string, signal?: AbortSignal, onProgress?: (progress: number[]) => void }} how
 * @returns {Promise<Indexed>}
 */
export async function importCollection(source, { name = "", about, signal, onProgress }) {
  const indexed = await runJob(indexCollection, [source, name, about], { game: CLUB_GAME, signal, onProgress });
  if (indexed.games > 0) await putCollection(indexed, source);
  return indexed;
}

function followCollections() {
  loading = loading.then(loadCollections).catch(report);
}

async function loadCollections() {
  const stored = await listCollections();
  for (const id of collections.keys()) {
    if (stored.some((collection) => collection.id === id)) continue;
    collections.delete(id);
    library?.clear(id);
  }
  for (const collection of stored.filter(({ id }) => !collections.has(id))) await load(collection);
  changes.dispatchEvent(new Event("change"));
}

/** @param {Collection} collection */
async function load(collection) {
  const { id, about } = collection;
  for (const run of (await readIndex(id)) ?? [""]) {
    if (!library?.extend(id, run)) {
      // Storing the new index brings it here again.
      library?.clear(id);
      return void (await importCollection((await readSource(id)) ?? new Uint8Array(), { about }));
    }
    // The page draws between two runs.
    await new Promise((resolve) => setTimeout(resolve));
  }
  collections.set(id, collection);
}
