// The buttons that walk a game and change it, with their keys.

/** @import { Command } from "../core/hooks.js" */
/** @import { Desk } from "./desk.js" */
import { commandButton, field, select } from "../core/controls.js";
import { confirmFirst, openDialog } from "../core/dialog.js";
import { h, set } from "../core/dom.js";
import { formatNumber, text, tr } from "../core/i18n.js";
import { report } from "../core/notices.js";
import { settings } from "../core/settings.js";
import { openExport } from "./export.js";
import { FIRST_OPPONENT } from "./notes.js";

/** @typedef {Command & { key?: string, shown?: (desk: Desk) => boolean, enabled?: (desk: Desk) => boolean, run: (desk: Desk) => unknown }} Control */

const BEATS_MS = [3000, 2000, 1000, 500, 250, 100, 20];
const DELETE = text("Delete", "削除", "删除");
const COMMENT = text("Comment", "コメント", "注释");
const hasPast = (/** @type {Desk} */ { view }) => view.ply > 0;
const hasFuture = (/** @type {Desk} */ { view }) => view.ply < view.length;
const isInVariation = (/** @type {Desk} */ { view }) => view.variationStart !== null;

/** @type {Control[]} */
const WALKING = [
  {
    id: "first",
    label: text("Start", "最初へ", "开头"),
    icon: "first",
    key: "Home",
    enabled: hasPast,
    run: (desk) => desk.act("seek", 0),
  },
  {
    id: "back",
    label: text("Back", "戻る", "后退"),
    icon: "previous",
    key: "ArrowLeft",
    enabled: hasPast,
    run: (desk) => desk.act("seek", desk.view.ply - 1),
  },
  {
    id: "autoplay",
    label: text("Play", "再生", "播放"),
    icon: "play",
    key: "p",
    shown: (desk) => !desk.isPlaying,
    enabled: ({ view }) => view.length > 0,
    run: (desk) => desk.change({ isPlaying: true }),
  },
  {
    id: "pause",
    label: text("Pause", "一時停止", "暂停"),
    icon: "pause",
    key: "p",
    shown: (desk) => desk.isPlaying,
    run: (desk) => desk.change({ isPlaying: false }),
  },
  {
    id: "forward",
    label: text("Forward", "進む", "前进"),
    icon: "next",
    key: "ArrowRight",
    enabled: hasFuture,
    run: (desk) => desk.act("seek", desk.view.ply + 1),
  },
  {
    id: "last",
    label: text("End", "最後へ", "结尾"),
    icon: "last",
    key: "End",
    enabled: hasFuture,
    run: (desk) => desk.act("seek", desk.view.length),
  },
];

/** @type {Control[]} */
const TOOLS = [
  {
    id: "main-line",
    label: text("Main line", "本譜へ", "回主线"),
    icon: "undo",
    key: "m",
    shown: isInVariation,
    run: (desk) => desk.act("leaveVariation"),
  },
  {
    id: "promote",
    label: text("Promote", "本譜にする", "设为主线"),
    icon: "promote",
    shown: isInVariation,
    run: (desk) => desk.act("promote"),
  },
  { id: "comment", label: COMMENT, icon: "comment", key: "c", run: editComment },
  { id: "delete", label: DELETE, icon: "trash", key: "Delete", enabled: hasPast, run: deleteFromHere },
  {
    id: "play-on",
    label: text("Play on", "ここから対局", "从此续下"),
    icon: "computer",
    enabled: ({ view }) => view.opponent === null && (view.seat !== null || view.ply < view.length),
    run: (desk) => desk.act("playOn", FIRST_OPPONENT),
  },
  {
    id: "set-up",
    label: text("Set up", "局面編集", "摆子"),
    icon: "edit",
    shown: (desk) => desk.view.canSetUp && !isInVariation(desk),
    run: (desk) => desk.change({ brush: desk.brush ? undefined : "black" }),
  },
  { id: "export", label: text("Export", "書き出す", "导出"), icon: "download", run: openExport },
];

/** @type {Record<string, (desk: Desk) => void>} Keys that have no button. */
const OTHER_KEYS = {
  ArrowUp: (desk) => desk.act("switchLine", false),
  ArrowDown: (desk) => desk.act("switchLine", true),
  n: (desk) => desk.act("seekRemark", true),
  N: (desk) => desk.act("seekRemark", false),
  l: (desk) => desk.change({ isAnalysing: !desk.isAnalysing }),
};

/** @param {Desk} desk */
export function drawControls(desk) {
  const slider = h("input", { type: "range", min: 0, "aria-label": text("Move", "手数", "步数") });
  slider.addEventListener("input", () => desk.act("seek", slider.valueAsNumber));
  const beats = [...new Set([...BEATS_MS, desk.beatMs])].sort((a, b) => b - a);
  const seconds = (/** @type {number} */ ms) =>
    formatNumber(ms / 1000, { style: "unit", unit: "second", unitDisplay: "narrow" });
  const speed = select(
    beats.map((ms) => [`${ms}`, seconds(ms)]),
    `${desk.beatMs}`,
    (ms) => desk.change({ beatMs: Number(ms) }),
  );
  set(speed, { "aria-label": text("Time for each step", "1手あたりの時間", "每步时间") });
  desk.watch(() => {
    slider.max = `${desk.view.length}`;
    slider.value = `${desk.view.ply}`;
  });
  onKeys(desk, (key) => OTHER_KEYS[key] && (() => OTHER_KEYS[key](desk)));
  return h("div.study-controls", {}, slider, drawButtons(desk, WALKING, "plain wordless"), speed);
}

/** @param {Desk} desk */
export function drawTools(desk) {
  return h("div.toolbar.study-tools", {}, drawButtons(desk, TOOLS));
}

/**
 * @param {Desk} desk
 * @param {Control[]} controls
 * @param {string} [look]
 */
function drawButtons(desk, controls, look) {
  const buttons = controls.map((control) => {
    const button = commandButton(
      control,
      () =>
        Promise.resolve()
          .then(() => control.run(desk))
          .catch(report),
      look,
    );
    const key = control.key?.replace("ArrowLeft", "←").replace("ArrowRight", "→");
    set(button, { "aria-keyshortcuts": control.key, title: key ? `${tr(control.label)} (${key})` : undefined });
    return button;
  });
  const buttonFor = (/** @type {string | undefined} */ key) =>
    buttons.find((button, at) => controls[at].key === key && !button.hidden);
  desk.watch(() => {
    const focused = buttons.findIndex((button) => button === document.activeElement);
    controls.forEach(({ shown, enabled }, at) =>
      set(buttons[at], { hidden: shown?.(desk) === false, "aria-disabled": enabled?.(desk) === false }),
    );
    if (buttons[focused]?.hidden)
      (buttonFor(controls[focused].key) ?? buttons.find((button) => !button.hidden))?.focus();
  });
  onKeys(desk, (key) => buttonFor(key) && (() => buttonFor(key)?.click()));
  return buttons;
}

/**
 * @param {Desk} desk
 * @param {(key: string) => (() => void) | undefined} actionFor
 */
function onKeys(desk, actionFor) {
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
  document.addEventListener("keydown", onKey, { signal: desk.signal, capture: true });
  document.addEventListener("pointerdown", () => (byKeyboard = false), { signal: desk.signal });
}

/** @param {Desk} desk */
function editComment(desk) {
  desk.change({ isPlaying: false });
  const box = h("textarea", { rows: 5, name: "comment", autofocus: true });
  box.value = desk.view.comment ?? "";
  const done = h(
    "button.primary",
    { "data-command": "confirm", onclick: () => dialog.close() },
    text("Done", "完了", "完成"),
  );
  const { ply } = desk.view;
  const dialog = openDialog(
    COMMENT,
    field(text(`After move ${ply}`, `${ply}手目の局面`, `第${ply}步之后`), box),
    h("footer", {}, done),
  );
  dialog.addEventListener("close", () => desk.signal.aborted || desk.comment(box.value));
}

/** @param {Desk} desk */
async function deleteFromHere(desk) {
  desk.change({ isPlaying: false });
  const { ply } = desk.view;
  const question = text(
    `Delete move ${ply} and all that follows it?`,
    `${ply}手目とその先をすべて削除しますか？`,
    `删除第${ply}步及其后的全部着法吗？`,
  );
  if ((await confirmFirst(question, DELETE)) && desk.view.ply === ply) desk.act("deleteFromHere");
}
