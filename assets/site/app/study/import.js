// Opens a file in any format, says what was assumed, and offers the valid beginning of a damaged one.

/** @import { Reading } from "./types.js" */
import { field } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { fill, h } from "../core/dom.js";
import { call, findGame, Match } from "../core/engine.js";
import { text, tr } from "../core/i18n.js";
import { Refusal } from "../core/refusal.js";
import { studyMatch } from "./routes.js";
import { ruleAndSize } from "./set-up.js";

/** @typedef {{ name: string, bytes: Uint8Array, index: number, options: Record<string, string> }} Source */

/**
 * @param {Uint8Array} bytes
 * @param {string} name
 * @returns {Match | undefined} The match, if it is a whole record of Teban's own. Any other has been shown.
 * @throws {Refusal} If nothing can be made of it.
 */
export function openBytes(bytes, name) {
  const source = { name, bytes, index: 0, options: {} };
  const { about, match } = read(source);
  const hasChoices = match || about.count > 1 || about.notes.length > 0;
  if (about.error && !hasChoices) throw new Refusal(about.error);
  if (about.error || !match) return void offerChoices(source);
  if (isOurs(about)) return match;
  studyMatch(match, { banner: drawBanner(source, about) });
}

/** @param {Reading} about */
function isOurs({ format }) {
  return format === "json" || format === "link";
}

/** @param {Source} source */
function read({ bytes, index, options }) {
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value));
  const reading = call("readFile", bytes, index, JSON.stringify(given));
  const handle = reading.take();
  return { about: /** @type {Reading} */ (JSON.parse(reading.about())), match: handle && new Match(handle) };
}

/**
 * @param {Source} source
 * @param {Reading} about
 */
function drawBanner(source, { count, notes, error }) {
  const number = source.index + 1;
  const which =
    count > 1 ? [text(`game ${number} of ${count}`, `全${count}局中${number}局目`, `第${number}局，共${count}局`)] : [];
  const words = [...which, ...(error ? [error] : []), ...notes].map(tr).join("; ");
  const change = h(
    "button.plain",
    { "data-command": "reopen", onclick: () => offerChoices(source) },
    text("Change", "変更", "更改"),
  );
  return words ? h("p.study-banner", {}, h("span", {}, words), change) : undefined;
}

/** @param {Source} source */
function offerChoices(source) {
  const problem = h("p.problem", { role: "alert" });
  const notes = h("p.muted");
  const open = h("button.primary", { "data-command": "open-beginning" });
  const update = () => {
    const { about, match } = read(source);
    const { error, moves } = about;
    fill(problem, error && [source.name && `${source.name}: `, error]);
    fill(notes, about.notes.map(tr).join("; "));
    fill(
      open,
      error
        ? text(`Open up to move ${moves}`, `${moves}手目までを開く`, `打开前${moves}步`)
        : text("Open", "開く", "打开"),
    );
    open.hidden = !match;
    open.onclick = () => {
      dialog.close();
      if (match) studyMatch(match, { banner: drawBanner(source, about) });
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
  const which =
    about.count > 1 &&
    field(text(`Game (of ${about.count})`, `何局目（全${about.count}局）`, `第几局（共${about.count}局）`), number);
  const menus = game
    ? ruleAndSize(game, source.options, change, text("From the file", "ファイルどおり", "依照文件"))
    : [];
  const dialog = openDialog(
    source.name || text("Open a game", "棋譜を開く", "打开棋谱"),
    problem,
    notes,
    h("div.row", {}, which, menus),
    h("footer", {}, open),
  );
}
