// The buttons that walk a game and change it, with their keys.

/** @import { Command } from "../core/controls.js" */
/** @import { Board } from "./board.js" */
import { commandButton, field, select } from "../core/controls.js";
import { confirmFirst, openDialog } from "../core/dialog.js";
import { h, set } from "../core/dom.js";
import { MAX_BYTES } from "../core/engine.js";
import { formatNumber, text, textIn, tr } from "../core/i18n.js";
import { report } from "../core/notices.js";
import { settings } from "../core/settings.js";
import { summarise } from "../play/status.js";
import { openExport } from "./export.js";
import { kindOf } from "./set-up.js";

/**
 * @typedef {object} ControlRules
 * @property {string} [key] Its keyboard shortcut.
 * @property {(board: Board) => boolean} [shown]
 * @property {(board: Board) => boolean} [enabled]
 * @property {(board: Board) => boolean} [pressed]
 * @property {(board: Board) => unknown} run
 */

/** @typedef {Command & ControlRules} Control */

const BEATS_MS = [3000, 2000, 1000, 500, 250, 100, 20];
const DELETE = text("Delete");
const COMMENT = text("Comment");
const hasPast = (/** @type {Board} */ { view }) => view.ply > 0;
const hasFuture = (/** @type {Board} */ { view }) => view.ply < view.length;
const hasBoard = (/** @type {Board} */ { view }) => view.hasBoard;
const isInVariation = (/** @type {Board} */ { view }) => view.variationStart !== null;

/** @type {Control[]} */
const WALKING = [
  {
    id: "first",
    label: textIn("of a record", "Start"),
    icon: "first",
    key: "Home",
    enabled: hasPast,
    run: (board) => board.send({ type: "seek", ply: 0 }),
  },
  {
    id: "back",
    label: textIn("one move", "Back"),
    icon: "previous",
    key: "ArrowLeft",
    enabled: hasPast,
    run: (board) => board.send({ type: "step", by: -1 }),
  },
  {
    id: "autoplay",
    label: textIn("replay", "Play"),
    icon: "play",
    key: "p",
    shown: (board) => !board.view.isPlaying,
    enabled: ({ view }) => view.length > 0,
    run: (board) => board.send({ type: "autoplay", on: true }),
  },
  {
    id: "pause",
    label: text("Pause"),
    icon: "pause",
    key: "p",
    shown: (board) => board.view.isPlaying,
    run: (board) => board.send({ type: "autoplay", on: false }),
  },
  {
    id: "forward",
    label: text("Forward"),
    icon: "next",
    key: "ArrowRight",
    enabled: hasFuture,
    run: (board) => board.send({ type: "step", by: 1 }),
  },
  {
    id: "last",
    label: text("End"),
    icon: "last",
    key: "End",
    enabled: hasFuture,
    run: (board) => board.send({ type: "seek", ply: board.view.length }),
  },
];

/** @type {Control[]} */
const TOOLS = [
  {
    id: "main-line",
    label: text("Main line"),
    icon: "undo",
    key: "m",
    shown: isInVariation,
    run: (board) => board.send({ type: "leave-variation" }),
  },
  {
    id: "promote",
    label: text("Promote"),
    icon: "promote",
    shown: isInVariation,
    run: (board) => board.send({ type: "promote" }),
  },
  { id: "comment", label: COMMENT, icon: "comment", key: "c", run: editComment },
  { id: "delete", label: DELETE, icon: "trash", key: "Delete", enabled: hasPast, run: deleteFromHere },
  {
    id: "play-on",
    label: text("Play on"),
    icon: "computer",
    enabled: ({ view }) => view.opponent === null && (view.seat !== null || view.ply < view.length),
    run: (board) => board.send({ type: "play-on", opponent: "best" }),
  },
  {
    id: "set-up",
    label: text("Set up"),
    icon: "edit",
    shown: ({ view }) => view.blackToMove !== null,
    pressed: ({ view }) => kindOf(view.tool) === "stones",
    run: (board) => board.send({ type: "tool", tool: kindOf(board.view.tool) === "stones" ? "move" : "black" }),
  },
  {
    id: "marks",
    label: text("Marks"),
    icon: "mark",
    key: "a",
    shown: hasBoard,
    pressed: ({ view }) => kindOf(view.tool) === "marks",
    run: (board) => board.send({ type: "tool", tool: kindOf(board.view.tool) === "marks" ? "move" : { label: "" } }),
  },
  {
    id: "numbers",
    label: text("Numbers"),
    icon: "numbers",
    key: "#",
    shown: hasBoard,
    pressed: ({ view }) => view.numbers,
    run: (board) => board.send({ type: "numbers", on: !board.view.numbers }),
  },
  {
    id: "turn",
    label: text("Turn"),
    icon: "again",
    key: "r",
    shown: hasBoard,
    run: (board) => board.send({ type: "turn" }),
  },
  {
    id: "mirror",
    label: text("Mirror"),
    icon: "mirror",
    key: "R",
    shown: hasBoard,
    run: (board) => board.send({ type: "mirror" }),
  },
  { id: "merge", label: text("Merge"), icon: "merge", run: mergeFile },
  { id: "export", label: text("Export"), icon: "download", run: openExport },
];

/** @type {Record<string, (board: Board) => void>} Keys that have no button. */
const OTHER_KEYS = {
  ArrowUp: (board) => board.send({ type: "switch", forwards: false }),
  ArrowDown: (board) => board.send({ type: "switch", forwards: true }),
  n: (board) => board.send({ type: "seek-remark", forwards: true }),
  N: (board) => board.send({ type: "seek-remark", forwards: false }),
  l: (board) =>
    board.send({ type: "lines", settings: { ...board.view.lineSettings, on: !board.view.lineSettings.on } }),
};

/** @param {Board} board */
export function drawControls(board) {
  const slider = h("input", { type: "range", min: 0, "aria-label": textIn("number", "Move") });
  slider.addEventListener("input", () => board.send({ type: "seek", ply: slider.valueAsNumber }));
  const beatMs = settings.beatMs || board.view.beatMs;
  const beats = [...new Set([...BEATS_MS, beatMs])].sort((a, b) => b - a);
  const seconds = (/** @type {number} */ ms) =>
    formatNumber(ms / 1000, { style: "unit", unit: "second", unitDisplay: "narrow" });
  const speed = select(
    beats.map((ms) => [`${ms}`, seconds(ms)]),
    `${beatMs}`,
    (ms) => board.send({ type: "beat", ms: Number(ms) }),
  );
  set(speed, { "aria-label": text("Time for each step") });
  board.watch(() => {
    slider.max = `${board.view.length}`;
    slider.value = `${board.view.ply}`;
  });
  onKeys(board, (key) => OTHER_KEYS[key] && (() => OTHER_KEYS[key](board)));
  return h("div.study-controls", {}, slider, drawButtons(board, WALKING, "plain wordless"), speed);
}

/** @param {Board} board */
export function drawTools(board) {
  return h("div.toolbar.study-tools", {}, drawButtons(board, TOOLS));
}

/**
 * @param {Board} board
 * @param {Control[]} controls
 * @param {string} [look]
 */
function drawButtons(board, controls, look) {
  const buttons = controls.map((control) => {
    const button = commandButton(
      control,
      () =>
        Promise.resolve()
          .then(() => control.run(board))
          .catch(report),
      look,
    );
    const key = control.key?.replace("ArrowLeft", "←").replace("ArrowRight", "→");
    set(button, { "aria-keyshortcuts": control.key, title: key ? `${tr(control.label)} (${key})` : undefined });
    return button;
  });
  const buttonFor = (/** @type {string | undefined} */ key) =>
    buttons.find((button, at) => controls[at].key === key && !button.hidden);
  board.watch(() => {
    const focused = buttons.findIndex((button) => button === document.activeElement);
    controls.forEach(({ shown, enabled, pressed }, at) =>
      set(buttons[at], {
        hidden: shown?.(board) === false,
        "aria-disabled": enabled?.(board) === false,
        "aria-pressed": pressed?.(board),
      }),
    );
    if (buttons[focused]?.hidden)
      (buttonFor(controls[focused].key) ?? buttons.find((button) => !button.hidden))?.focus();
  });
  onKeys(board, (key) => buttonFor(key) && (() => buttonFor(key)?.click()));
  return buttons;
}

/**
 * @param {Board} board
 * @param {(key: string) => (() => void) | undefined} actionFor
 */
function onKeys(board, actionFor) {
  let byKeyboard = false;
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const target = /** @type {Element} */ (event.target);
    const isLetter = event.key.length === 1;
    byKeyboard ||= event.key === "Tab";
    // The board keeps the arrows for someone who reached it by keyboard, but not after a click.
    const isTaken =
      target.closest("dialog, select, textarea, input:not([type=checkbox])") ||
      (byKeyboard && !isLetter && target.closest(".table"));
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey || (isLetter && !settings.shortcuts)) return;
    const action = actionFor(event.key);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  document.addEventListener("keydown", onKey, { signal: board.signal, capture: true });
  document.addEventListener("pointerdown", () => (byKeyboard = false), { signal: board.signal });
}

/** @param {Board} board */
function editComment(board) {
  const oninput = () => board.send({ type: "comment", text: box.value });
  const box = h("textarea", { rows: 5, name: "comment", autofocus: true, oninput });
  const done = h("button.primary", { "data-command": "confirm", onclick: () => dialog.close() }, text("Done"));
  const { lastStep, comment } = board.view;
  const place = lastStep ? summarise(lastStep) : text("At the start");
  // On a phone the button is far below the board, with which the comment is to be read.
  scrollTo(0, 0);
  const dialog = openDialog(COMMENT, field(place, box), h("footer", {}, done));
  box.value = comment ?? "";
  board.holdFor(dialog);
}

/** @param {Board} board */
async function deleteFromHere(board) {
  board.send({ type: "hold", on: true });
  if (await confirmFirst(board.view.deleteQuestion ?? DELETE, DELETE)) board.send({ type: "delete" });
  board.send({ type: "hold", on: false });
}

/** @param {Board} board */
function mergeFile(board) {
  const picker = h("input", { type: "file" });
  picker.addEventListener("change", () =>
    picker.files?.[0]
      ?.slice(0, MAX_BYTES + 1)
      .arrayBuffer()
      .then((bytes) => board.merge(new Uint8Array(bytes)))
      .catch(report),
  );
  picker.click();
}
