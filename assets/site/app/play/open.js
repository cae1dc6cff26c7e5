// Opens a game from a file, a drop or a paste.

/** @import { Match } from "../core/engine.js" */
import { openDialog } from "../core/dialog.js";
import { fill, h } from "../core/dom.js";
import { MAX_BYTES } from "../core/engine.js";
import { text, tr } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { explain, notify } from "../core/notices.js";
import { loadPartToRead } from "../core/parts.js";
import { Refusal } from "../core/refusal.js";
import { go } from "../core/router.js";
import { openBytes } from "../study/import.js";
import { studyMatch } from "../study/routes.js";
import { addressOf, listSaved, saveNew } from "./saved.js";

export const OPEN = text("Open");

/**
 * Saves a match among the player's games, unless it is there already, and shows it.
 * @param {Match} match
 * @param {{ replace?: boolean }} [visit]
 */
export function showMatch(match, visit) {
  if (match.isPuzzle()) return go(`#${match.link()}`, visit);
  if (match.isAnnotated()) return studyMatch(match, visit);
  const link = match.link();
  go(addressOf(listSaved().find((saved) => saved.link === link && !saved.study) ?? saveNew(match)), visit);
}

/**
 * Every way of opening a game ends here.
 * @param {Blob} source A file, or pasted text.
 */
async function openSource(source) {
  if (source.size > MAX_BYTES) {
    throw new Refusal(text("the file is larger than 64 MB"));
  }
  const bytes = new Uint8Array(await source.arrayBuffer());
  await loadPartToRead(bytes);
  const match = openBytes(bytes, source instanceof File ? source.name : "");
  if (match) showMatch(match);
}

/**
 * @param {Blob} source
 * @param {(message: string) => void} [complain]
 */
async function tryToOpen(source, complain = (message) => notify(message, { problem: true })) {
  const covering = document.querySelectorAll("dialog");
  try {
    await openSource(source);
    for (const dialog of covering) dialog.close();
  } catch (error) {
    complain(source instanceof File ? `${source.name}: ${explain(error)}` : explain(error));
  }
}

export function openPicker() {
  const problem = h("p.problem", { role: "alert" });
  const attempt = (/** @type {Blob} */ source) => tryToOpen(source, (message) => fill(problem, message));
  const picker = h("input.unseen", { type: "file" });
  picker.addEventListener("change", async () => {
    if (picker.files?.length) await attempt(picker.files[0]);
    picker.value = "";
  });
  const choose = text("Choose a file, or drop one anywhere");
  const paste = text("Or paste a link, a record, SGF or moves");
  const pasted = h("textarea", { rows: 4, spellcheck: "false", autocapitalize: "off" });
  const onclick = () => attempt(new Blob([pasted.value]));
  openDialog(
    text("Open a game"),
    h("label.drop-zone", {}, picker, icon("open"), choose),
    h("label.field", {}, h("span", {}, paste), pasted),
    h("footer", {}, problem, h("button.primary", { "data-command": "open-text", onclick }, OPEN)),
  );
}

export function acceptDropAndPaste() {
  const isTyping = (/** @type {Event} */ event) =>
    event.target instanceof Element && event.target.closest("input, textarea");
  /** @type {(event: Event, data: DataTransfer | null) => void} */
  const receive = (event, data) => {
    const words = isTyping(event) ? "" : data?.getData("text/plain").trim();
    const source = data?.files[0] ?? (words ? new Blob([words]) : undefined);
    if (!source) return;
    event.preventDefault();
    // A notice would be hidden behind a dialog.
    const problem = document.querySelector("dialog .problem");
    tryToOpen(source, problem ? (message) => fill(problem, message) : undefined);
  };
  const { dataset } = document.body;
  addEventListener("dragover", (event) => {
    event.preventDefault();
    dataset.dropping = tr(text("Drop to open"));
  });
  addEventListener("dragleave", () => delete dataset.dropping);
  window.addEventListener("drop", (event) => {
    delete dataset.dropping;
    receive(event, event.dataTransfer);
  });
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
}
