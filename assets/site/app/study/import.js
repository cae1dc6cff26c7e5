// Opens a file in any format, says what was assumed, and offers the valid beginning of a damaged one.

/** @import { Match } from "../core/engine.js" */
/** @import { FileSummary } from "./types.js" */
import { field, select } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { fill, h } from "../core/dom.js";
import { findGame, listEncodings, readFile } from "../core/engine.js";
import { text, tr } from "../core/i18n.js";
import { CLUB_GAME, loadPart } from "../core/parts.js";
import { Refusal } from "../core/refusal.js";
import { studyMatch } from "./routes.js";
import { ruleAndSize } from "./set-up.js";

/** @typedef {{ name: string, bytes: Uint8Array, index: number, options: Record<string, string>, encoding: string }} Source */

/**
 * @param {Uint8Array} bytes
 * @param {string} name
 * @returns {Match | undefined} The match, if it is a whole record of Teban's own. Any other has been shown.
 * @throws {Refusal} If nothing can be made of it.
 */
export function openBytes(bytes, name) {
  const source = { name, bytes, index: 0, options: {}, encoding: "" };
  const { about, match } = read(source);
  const hasChoices = match || about.count > 1 || about.notes.length > 0;
  if (about.error && !hasChoices) throw new Refusal(about.error);
  if (about.error || !match) return void offerChoices(source);
  if (isOurs(about)) return match;
  show(match, source, about);
}

/** @param {FileSummary} about */
function isOurs({ format }) {
  return format === "json" || format === "link";
}

/** @param {Source} source */
function read({ bytes, name, index, options, encoding }) {
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value));
  const reading = readFile(bytes, name, index, given, encoding);
  return { about: reading.about(), match: reading.take() };
}

/**
 * @param {Match} match
 * @param {Source} source
 * @param {FileSummary} about
 * @param {number} [shownIndex] Which game of the file is on the board now.
 */
function show(match, source, { count, notes, error }, shownIndex) {
  const number = source.index + 1;
  const which = count > 1 ? [text("game {number} of {count}", { number, count })] : [];
  studyMatch(match, {
    notes: [...which, ...(error ? [error] : []), ...notes],
    reopen: () => offerChoices({ ...source, options: { ...source.options } }, source.index),
    again: shownIndex === source.index,
  });
}

/**
 * @param {Source} source
 * @param {number} [shownIndex]
 */
function offerChoices(source, shownIndex) {
  const problem = h("p.problem", { role: "alert" });
  const notes = h("p.muted");
  const open = h("button.primary", { "data-command": "open-beginning" });
  const update = () => {
    const { about, match } = read(source);
    const { error, moves } = about;
    fill(problem, error && [source.name && `${source.name}: `, error]);
    fill(notes, about.notes.map(tr).join("; "));
    fill(open, error ? text("Open up to move {moves}", { moves }) : text("Open"));
    open.hidden = !match;
    open.onclick = () => {
      dialog.close();
      if (match) show(match, source, about, shownIndex);
    };
    return about;
  };
  const about = update();
  const number = h("input", { type: "number", name: "index", min: 1, max: about.count, value: source.index + 1 });
  number.addEventListener("input", () => {
    if (!number.validity.valid || !number.value) return;
    source.index = number.valueAsNumber - 1;
    update();
  });
  const change = (/** @type {Record<string, string>} */ changed) => Object.assign(source.options, changed) && update();
  const game = !isOurs(about) && findGame("gomoku");
  const which = about.count > 1 && field(text("Game (of {count})", { count: about.count }), number);
  const unset = text("From the file");
  const menus = game ? [...ruleAndSize(game, source.options, change, unset), encodingMenu(source, update, unset)] : [];
  const dialog = openDialog(
    source.name || text("Open a game"),
    problem,
    notes,
    h("div.row", {}, which, menus),
    h("footer", {}, open),
  );
}

/**
 * @param {Source} source
 * @param {() => void} changed
 * @param {import("../types.js").Text} unset
 */
function encodingMenu(source, changed, unset) {
  /** @type {[string, string][]} */
  const choices = listEncodings().map(([label, people]) => [label, `${tr(people)} (${label})`]);
  const menu = select([["", unset], ...choices], source.encoding, async (label) => {
    await loadPart(CLUB_GAME);
    source.encoding = label;
    changed();
  });
  menu.name = "encoding";
  return field(text("Encoding"), menu);
}
