/** @import { View } from "../types.js" */
/** @import { Command } from "../core/controls.js" */
/** @import { Sitting } from "./sitting.js" */
import { commandButton } from "../core/controls.js";
import { h, set } from "../core/dom.js";
import { text, tr } from "../core/i18n.js";
import { announce } from "../core/notices.js";
import { settings } from "../core/settings.js";
import { playSound } from "../core/sound.js";
import { askToOfferDraw, askToResign, RESIGN, send } from "./commands.js";
import { NEW_GAME } from "./setup.js";

/**
 * @typedef {object} ToolRules
 * @property {string} [key] Its keyboard shortcut, which works while it is enabled, shown or not.
 * @property {(view: View) => boolean} shown
 * @property {(view: View) => boolean} enabled
 * @property {(sitting: Sitting) => void} run
 */

/** @typedef {Command & ToolRules} Tool */

const isLocal = (/** @type {View} */ { can }) => can.handOver;
const isWatched = (/** @type {View} */ { seats }) => seats.every((seat) => seat.player !== "human");
const isPlayer = (/** @type {View} */ view) => (isLocal(view) ? !isWatched(view) : view.you !== null);
const hasRival = (/** @type {View} */ view) => isPlayer(view) && view.seats.length > 1;

/** @type {Tool[]} */
const TOOLS = [
  {
    id: "undo",
    label: text("Undo"),
    icon: "undo",
    key: "u",
    shown: isLocal,
    enabled: ({ can }) => can.undo,
    run: (sitting) => send(sitting, { type: "undo" }),
  },
  {
    id: "takeback",
    label: text("Takeback"),
    icon: "undo",
    shown: (view) => hasRival(view) && !isLocal(view),
    enabled: ({ can }) => can.offerTakeback.length > 0,
    run: (sitting) => send(sitting, { type: "offer", kind: "takeback", seat: sitting.view.can.offerTakeback[0] }),
  },
  {
    id: "redo",
    label: text("Redo"),
    icon: "redo",
    key: "r",
    shown: isLocal,
    enabled: ({ can }) => can.redo,
    run: (sitting) => send(sitting, { type: "redo" }),
  },
  {
    id: "hint",
    label: text("Hint"),
    icon: "hint",
    key: "h",
    shown: (view) => isLocal(view) && isPlayer(view) && !view.paused,
    enabled: ({ can, thinking }) => can.hint && !thinking,
    run: (sitting) => send(sitting, { type: "hint" }),
  },
  {
    id: "pause",
    label: text("Pause"),
    icon: "pause",
    key: "p",
    shown: (view) => isLocal(view) && isWatched(view) && !view.paused,
    enabled: ({ can, paused }) => can.pause && !paused,
    run: (sitting) => send(sitting, { type: "pause" }),
  },
  {
    id: "resume",
    label: text("Go on"),
    icon: "play",
    key: "p",
    shown: ({ paused }) => paused,
    enabled: ({ paused }) => paused,
    run: (sitting) => send(sitting, { type: "resume" }),
  },
  {
    id: "skip",
    label: text("Skip"),
    icon: "skip",
    key: "s",
    shown: (view) => isLocal(view) && !hasRival(view),
    enabled: ({ can }) => can.pause,
    run: (sitting) => send(sitting, { type: "skip" }),
  },
  {
    id: "draw",
    label: text("Draw"),
    icon: "level",
    shown: hasRival,
    enabled: ({ can, offer }) => can.offerDraw.length > 0 && !offer,
    run: askToOfferDraw,
  },
  {
    id: "resign",
    label: RESIGN,
    icon: "flag",
    shown: isPlayer,
    enabled: ({ can }) => can.resign.length > 0,
    run: askToResign,
  },
];

/**
 * @param {Sitting} sitting
 * @param {() => void} [newGame]
 */
export function drawToolbar(sitting, newGame) {
  const tools = [...TOOLS];
  const always = () => true;
  if (newGame)
    tools.push({ id: "new", label: NEW_GAME, icon: "plus", key: "n", shown: always, enabled: always, run: newGame });
  const buttons = tools.map((tool) => drawTool(tool, sitting));
  const buttonFor = (/** @type {string | undefined} */ key) =>
    buttons.find((_, at) => key && tools[at].key === key && tools[at].enabled(sitting.view));
  sitting.watch(() => {
    const focused = buttons.findIndex((button) => button === document.activeElement);
    tools.forEach(({ shown, enabled }, at) => {
      set(buttons[at], { hidden: !shown(sitting.view), "aria-disabled": !enabled(sitting.view) });
    });
    if (buttons[focused]?.hidden) (buttonFor(tools[focused].key) ?? buttons[0]).focus();
  });

  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const target = /** @type {Element} */ (event.target);
    const isTyping = target.closest("dialog, select, textarea, input:not([type=number])");
    if (!settings.shortcuts || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const button = buttonFor(key);
    if (key === "t") announce(sitting.describe());
    if (button || key === "t") event.preventDefault();
    button?.click();
  };
  document.addEventListener("keydown", onKey, { signal: sitting.signal });
  return h("div.toolbar", {}, buttons);
}

/**
 * @param {Tool} tool
 * @param {Sitting} sitting
 */
function drawTool(tool, sitting) {
  const button = commandButton(tool, () => {
    playSound("select");
    tool.run(sitting);
  });
  const title = tool.key ? `${tr(tool.label)} (${tool.key.toUpperCase()})` : tool.label;
  set(button, { "aria-keyshortcuts": tool.key, title });
  return button;
}
