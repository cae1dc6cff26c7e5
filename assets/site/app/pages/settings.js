/** @import { Text } from "../types.js" */
import { checkbox, chips, commandButton } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h, set } from "../core/dom.js";
import { LANGUAGES, text, tr } from "../core/i18n.js";
import { changeSetting, LIMITS, settings } from "../core/settings.js";
import { playSound } from "../core/sound.js";

export const SETTINGS = text("Settings");
const AUTOMATIC = text("Automatic");

export function openSettings() {
  const test = commandButton({ id: "test-sound", label: text("Test"), icon: "sound" }, () => playSound("win"));
  const seconds = (/** @type {number} */ ms) => tr(ms === 0 ? text("None") : text("{ms} s", { ms: ms / 1000 }));
  /** @type {[string, Text][]} */
  const themes = [
    ["auto", AUTOMATIC],
    ["light", text("Light")],
    ["dark", text("Dark")],
  ];
  const speak = (/** @type {string} */ language) => {
    dialog.close();
    changeSetting("language", language);
    openSettings().querySelector(`[name=language]:checked`)?.closest("label")?.control?.focus();
  };
  const confirmTaps = text("On small boards, tap to aim and again to play");
  const shortcuts = text(
    "Keys: U undo, R redo, H hint, S skip, P pause, N new game, T reads the table to a screen reader",
  );
  const dialog = openDialog(
    SETTINGS,
    h(
      "div.row",
      {},
      slider("volume", text("Volume"), 1, (volume) => `${volume}%`),
      test,
    ),
    slider("beatMs", text("Pause between steps"), 50, seconds),
    chips("theme", text("Colours"), themes, settings.theme, (theme) => changeSetting("theme", theme)),
    chips("language", text("Language"), [["auto", AUTOMATIC], ...LANGUAGES], settings.language, speak),
    checkbox(confirmTaps, settings.confirmTaps, (checked) => changeSetting("confirmTaps", checked)),
    checkbox(shortcuts, settings.shortcuts, (checked) => changeSetting("shortcuts", checked)),
  );
  return dialog;
}

/**
 * @param {keyof typeof LIMITS} key
 * @param {Text} label
 * @param {number} step
 * @param {(value: number) => string} format
 */
function slider(key, label, step, format) {
  const shown = h("b", { "aria-hidden": true });
  const input = h("input", { type: "range", name: key, min: 0, max: LIMITS[key], step, value: settings[key] });
  const show = () => set(input, { "aria-valuetext": (shown.textContent = format(settings[key])) });
  input.addEventListener("input", () => {
    changeSetting(key, input.valueAsNumber);
    show();
  });
  show();
  return h("label.field.slider", {}, h("span", {}, label, shown), input);
}
