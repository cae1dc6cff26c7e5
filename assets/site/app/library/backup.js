// Everything that the page stores, in one file, which the terminal reads and writes too.

/** @import { BackedUpGame } from "../types.js" */
import { checkbox, commandButton, fileButton } from "../core/controls.js";
import { CANCEL, openDialog } from "../core/dialog.js";
import { download, fill, h } from "../core/dom.js";
import { Backup, Match, mergeProgress } from "../core/engine.js";
import { formatNumber, text } from "../core/i18n.js";
import { notify, report } from "../core/notices.js";
import { memory, progress, purse, statistics } from "../core/profile.js";
import { askToPersist, keysWith, parseOrNull, readText, writeText } from "../core/storage.js";
import { listSaved, PREFIX, saveRestored } from "../play/saved.js";
import { listCollections, readSource } from "./collections.js";
import { importCollection } from "./shelves.js";

const BACK_UP = text("Back up");
const RESTORE = text("Restore");
/** What the terminal keeps too. Any other key has `OWN` before it in a backup. */
const SHARED = [statistics, purse, memory, progress];
const OWN = "browser/";

export function drawBackup() {
  const about = text(
    "One file holds your games, collections, puzzles, results, medals, memory and settings. The terminal reads it too.",
  );
  const risk = text("The browser has not promised to keep them, and may clear them when the disk runs low.");
  const persistence = h("p.muted", {}, risk);
  navigator.storage?.persisted?.().then((persists) => persists && fill(persistence));
  const buttons = [
    commandButton({ id: "back-up", label: BACK_UP, icon: "download" }, backUp),
    fileButton({ id: "restore", label: RESTORE, icon: "open" }, (bytes) => offerToRestore(Backup.read(bytes))),
  ];
  return h("section.box.stacked.side-box", {}, h("p", {}, about), persistence, h("div.row", {}, buttons));
}

async function backUp() {
  const games = listSaved()
    .filter(({ touched }) => touched)
    .map(({ link, updated, study = false, id, counted, origin, seat }) => ({
      link,
      updated,
      study,
      notes: { id, counted, origin, seat },
    }));
  const shared = SHARED.flatMap(({ key, json }) => (json ? [[key, json]] : []));
  const isOwn = (/** @type {string} */ key) => !key.startsWith(PREFIX) && !SHARED.some((stored) => stored.key === key);
  const own = keysWith("").flatMap((key) => (isOwn(key) ? [[OWN + key, readText(key)]] : []));
  const backup = new Backup(games, Object.fromEntries([...shared, ...own]));
  for (const { id, about } of await listCollections())
    backup.addCollection(about, (await readSource(id)) ?? new Uint8Array());
  download(`teban-backup-${new Date().toISOString().slice(0, 10)}.json`, backup.write());
  backup.free();
}

/**
 * Games, collections and puzzles are only added to. What exists once is replaced only if the player says so.
 * @param {Backup} backup
 */
function offerToRestore(backup) {
  const [allGames, { [progress.key]: puzzles, ...kept }, collections] = backup.contents();
  const here = new Set(listSaved().map(({ link, study }) => `${Boolean(study)} ${link}`));
  const games = allGames.filter(({ link, study }) => !here.has(`${study} ${link}`));
  const isForPage = (/** @type {string} */ name) => name.startsWith(OWN) || SHARED.some(({ key }) => key === name);
  const values = Object.entries(kept).flatMap(([name, value]) =>
    isForPage(name) ? [[name.replace(OWN, ""), value]] : [],
  );
  const plain = (/** @type {string} */ json) => JSON.stringify(parseOrNull(json) ?? json);
  const missing = values.filter(([key]) => readText(key) === undefined);
  const differing = values.filter(([key, value]) => plain(readText(key) ?? value) !== plain(value));
  let replaces = false;
  const restore = async () => {
    dialog.close();
    games.forEach(restoreGame);
    for (const [key, value] of replaces ? [...missing, ...differing] : missing) writeText(key, value);
    if (puzzles) progress.replace(mergeProgress(progress.json, puzzles));
    for (const [at, about] of collections.entries()) await importCollection(backup.source(at), { about });
    askToPersist();
    notify(text("The backup is restored."));
  };
  const count = formatNumber(games.length);
  const adds = text("Games to add: {count}. Those that are here stay.", { count });
  const replace = text("Also replace this browser's results, medals, memory and settings with the backup's");
  const no = h("button", { onclick: () => dialog.close() }, CANCEL);
  const yes = h("button.primary", { "data-command": "confirm", autofocus: true, onclick: restore }, RESTORE);
  const choice = differing.length > 0 && checkbox(replace, replaces, (checked) => (replaces = checked));
  const dialog = openDialog(RESTORE, h("p", {}, adds), choice, h("footer", {}, no, yes));
}

/** @param {BackedUpGame} game */
function restoreGame({ link, updated, study, notes }) {
  try {
    saveRestored(Match.load(link), link, { ...notes, updated, study });
  } catch (error) {
    report(error);
  }
}
