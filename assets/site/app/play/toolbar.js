/** @import { Command } from "../core/hooks.js" */
/** @import { Session } from "./session.js" */
import { commandButton } from "../core/controls.js";
import { confirmFirst } from "../core/dialog.js";
import { h, set } from "../core/dom.js";
import { text, tr } from "../core/i18n.js";
import { announce } from "../core/notices.js";
import { settings } from "../core/settings.js";
import { playSound } from "../core/sound.js";
import { NEW_GAME, openSetup } from "./setup.js";

/**
 * @typedef {object} ToolRules
 * @property {string} [key] Its keyboard shortcut.
 * @property {(session: Session) => boolean} [shown]
 * @property {(session: Session) => boolean} [enabled]
 * @property {(session: Session) => void} run
 */

const RESIGN = text("Resign", "投了", "认输");
const isWatched = (/** @type {Session} */ { view }) => view.seats.every((seat) => seat.player !== "human");
const isHeld = (/** @type {Session} */ session) => session.paused && session.isRunning;

/** @type {(Command & ToolRules)[]} */
const TOOLS = [
  {
    id: "undo",
    label: text("Undo", "待った", "悔棋"),
    icon: "undo",
    key: "u",
    enabled: ({ view }) => view.canUndo,
    run: (session) => session.travel("undo"),
  },
  {
    id: "redo",
    label: text("Redo", "やり直す", "重做"),
    icon: "redo",
    key: "r",
    enabled: ({ view }) => view.canRedo,
    run: (session) => session.travel("redo"),
  },
  {
    id: "hint",
    label: text("Hint", "ヒント", "提示"),
    icon: "hint",
    key: "h",
    shown: (session) => !isWatched(session),
    enabled: (session) => session.isLive && !session.thinking,
    run: (session) => session.hint(),
  },
  {
    id: "pause",
    label: text("Pause", "一時停止", "暂停"),
    icon: "pause",
    key: "p",
    shown: (session) => isWatched(session) && !isHeld(session),
    enabled: (session) => session.isRunning,
    run: (session) => session.pause(true),
  },
  {
    id: "resume",
    label: text("Go on", "再開", "继续"),
    icon: "play",
    key: "p",
    shown: isHeld,
    run: (session) => session.pause(false),
  },
  {
    id: "skip",
    label: text("Skip", "早送り", "快进"),
    icon: "skip",
    key: "s",
    shown: (session) => isWatched(session) || !isHeld(session),
    enabled: (session) => session.isRunning && !session.paused,
    run: (session) => session.skip(),
  },
  {
    id: "resign",
    label: RESIGN,
    icon: "flag",
    shown: (session) => !isWatched(session),
    enabled: (session) => resigningSeat(session) !== null,
    run: resign,
  },
  { id: "new", label: NEW_GAME, icon: "plus", key: "n", run: ({ game }) => openSetup(game) },
];

/** @param {Session} session */
export function drawToolbar(session) {
  const buttons = TOOLS.map((tool) => {
    const button = commandButton(tool, () => {
      playSound("select");
      tool.run(session);
    });
    if (tool.key)
      set(button, { "aria-keyshortcuts": tool.key, title: `${tr(tool.label)} (${tool.key.toUpperCase()})` });
    return button;
  });
  const element = h("div.toolbar", {}, buttons);
  session.watch(() => {
    const focused = buttons.findIndex((button) => button === document.activeElement);
    TOOLS.forEach(({ shown, enabled }, at) => {
      set(buttons[at], { hidden: shown?.(session) === false, "aria-disabled": enabled?.(session) === false });
    });
    if (buttons[focused]?.hidden) (buttonFor(TOOLS[focused].key) ?? buttons[0]).focus();
  });

  const buttonFor = (/** @type {string | undefined} */ key) =>
    buttons.find((button, at) => TOOLS[at].key === key && !button.hidden);
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const isTyping = /** @type {Element} */ (event.target).closest(
      "dialog, select, textarea, input:not([type=number])",
    );
    if (!settings.shortcuts || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const button = buttonFor(key);
    if (key === "t") announce(session.match.call("describe"));
    if (button || key === "t") event.preventDefault();
    button?.click();
  };
  document.addEventListener("keydown", onKey, { signal: session.signal });
  return element;
}

/** @param {Session} session */
function resigningSeat({ view }) {
  if (view.next === "over" || view.next === "seat") return null;
  return view.person ?? (view.next === "person" ? view.seat : null);
}

/** @param {Session} session */
async function resign(session) {
  const sure = await confirmFirst(text("Resign this game?", "投了しますか？", "确定认输吗？"), RESIGN);
  const seat = resigningSeat(session);
  if (sure && seat !== null && !session.signal.aborted) session.edit((match) => match.call("resign", seat));
}
