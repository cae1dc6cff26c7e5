// Imported collections, in IndexedDB: what is known of each, its file as it came, and its index.

/** @import { Collection, Indexed } from "../types.js" */
import { text } from "../core/i18n.js";
import { Refusal } from "../core/refusal.js";
import { askToPersist } from "../core/storage.js";

const VERSION = 1;
const STORES = ["collections", "sources", "indexes"];

/** Tells every tab, this one too, that the collections have changed. */
const CHANNEL = "teban-collections";
const announcer = new BroadcastChannel(CHANNEL);
/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @param {() => void} listener
 */
export function onCollections(listener) {
  new BroadcastChannel(CHANNEL).onmessage = listener;
}

/** @returns {Promise<Collection[]>} None if the browser forbids storage. */
export function listCollections() {
  return transact("readonly", (store) => store("collections").getAll()).catch(() => []);
}

/**
 * @param {string} id
 * @returns {Promise<Uint8Array | undefined>}
 */
export function readSource(id) {
  return transact("readonly", (store) => store("sources").get(id));
}

/**
 * @param {string} id
 * @returns {Promise<string[] | undefined>}
 */
export function readIndex(id) {
  return transact("readonly", (store) => store("indexes").get(id));
}

/**
 * Stores all of a collection, or none of it.
 * @param {Indexed} indexed
 * @param {Uint8Array} source
 */
export async function putCollection({ id, name, about, games, runs }, source) {
  await transact("readwrite", (store) => {
    store("sources").put(source, id);
    store("indexes").put(runs, id);
    return store("collections").put({ id, name, about, games }, id);
  });
  askToPersist();
  announcer.postMessage(id);
}

/** @param {string} id */
export async function deleteCollection(id) {
  await transact("readwrite", (store) => STORES.map((name) => store(name).delete(id))[0]);
  announcer.postMessage(id);
}

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: (name: string) => IDBObjectStore) => IDBRequest} work
 * @returns {Promise<any>} What the request gave, once the transaction is complete.
 */
async function transact(mode, work) {
  const transaction = (await (database ??= openDatabase())).transaction(STORES, mode);
  const request = work((name) => transaction.objectStore(name));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(refusal(transaction.error));
  });
}

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("teban", VERSION);
    request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(refusal(request.error));
  });
}

/** @param {DOMException | null} error */
function refusal(error) {
  const cause = error?.name;
  return new Refusal(text("The browser would not keep the collection ({cause}).", { cause }));
}
