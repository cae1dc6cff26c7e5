/** @import { Text } from "../types.js" */
import { checkbox, chips, commandButton } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h, set } from "../core/dom.js";
import { hooks } from "../core/hooks.js";
import { LANGUAGES, text, tr } from "../core/i18n.js";
import { changeSetting, LIMITS, settings } from "../core/settings.js";
import { playSound } from "../core/sound.js";

const TITLE = text("Settings", "設定", "设置");
const AUTOMATIC = text("Automatic", "自動", "自动");

hooks.navigation.push({ id: "settings", label: TITLE, icon: "settings", run: openSettings });

function openSettings() {
  const test = commandButton({ id: "test-sound", label: text("Test", "テスト", "试听"), icon: "sound" }, () =>
    playSound("win"),
  );
  const seconds = (/** @type {number} */ ms) =>
    tr(ms === 0 ? text("None", "なし", "无") : text(`${ms / 1000} s`, `${ms / 1000}秒`, `${ms / 1000}秒`));
  /** @type {[string, Text][]} */
  const themes = [
    ["auto", AUTOMATIC],
    ["light", text("Light", "ライト", "浅色")],
    ["dark", text("Dark", "ダーク", "深色")],
  ];
  const speak = (/** @type {string} */ language) => {
    dialog.close();
    changeSetting("language", language);
    openSettings().querySelector(`[name=language]:checked`)?.closest("label")?.control?.focus();
  };
  const confirmTaps = text(
    "On small boards, tap to aim and again to play",
    "小さな盤では、タップで狙いもう一度で打つ",
    "小棋盘上先点一下瞄准，再点一下落子",
  );
  const shortcuts = text(
    "Keys: U undo, R redo, H hint, S skip, P pause, N new game, T reads the table to a screen reader",
    "キー操作: U 待った、R やり直す、H ヒント、S 早送り、P 一時停止、N 新しい対局、T 盤面の読み上げ",
    "快捷键：U 悔棋，R 重做，H 提示，S 快进，P 暂停，N 新对局，T 朗读桌面",
  );
  const dialog = openDialog(
    TITLE,
    h(
      "div.row",
      {},
      slider("volume", text("Volume", "音量", "音量"), 1, (volume) => `${volume}%`),
      test,
    ),
    slider("beatMs", text("Pause between steps", "自動で進むときの間", "自动步骤的停顿"), 50, seconds),
    chips("theme", text("Colours", "配色", "配色"), themes, settings.theme, (theme) => changeSetting("theme", theme)),
    chips("language", text("Language", "言語", "语言"), [["auto", AUTOMATIC], ...LANGUAGES], settings.language, speak),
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
