import { speak } from "./i18n.js";
import { onStored, read, write } from "./storage.js";

const FORMAT = 1;
const DEFAULTS = { language: "auto", theme: "auto", volume: 10, beatMs: 500, confirmTaps: true, shortcuts: true };
export const LIMITS = { volume: 100, beatMs: 2000 };

/** @typedef {typeof DEFAULTS} Settings */

const changes = new EventTarget();
const darkSystem = matchMedia("(prefers-color-scheme: dark)");

/** @type {Settings} */
export const settings = { ...DEFAULTS };

/** Reads the stored settings and follows them. */
export function applySettings() {
  speak(navigator.languages);
  reread();
  onStored("settings", reread);
  darkSystem.addEventListener("change", follow);
}

function reread() {
  const before = { ...settings };
  const stored = read("settings", FORMAT) ?? {};
  const keys = /** @type {(keyof Settings)[]} */ (Object.keys(DEFAULTS));
  for (const key of keys) {
    Object.assign(settings, { [key]: typeof stored[key] === typeof DEFAULTS[key] ? stored[key] : DEFAULTS[key] });
  }
  settings.volume = Math.min(Math.max(settings.volume, 0), LIMITS.volume);
  settings.beatMs = Math.min(Math.max(settings.beatMs, 0), LIMITS.beatMs);
  follow();
  for (const key of keys) if (settings[key] !== before[key]) changes.dispatchEvent(new Event(key));
}

/**
 * @template {keyof Settings} Key
 * @param {Key} key
 * @param {Settings[Key]} value
 */
export function changeSetting(key, value) {
  write("settings", FORMAT, { ...read("settings", FORMAT), [key]: value });
}

/**
 * @param {keyof Settings} key
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onSetting(key, listener, signal) {
  changes.addEventListener(key, listener, { signal });
}

function follow() {
  speak([settings.language, ...navigator.languages]);
  const dark = settings.theme === "dark" || (settings.theme !== "light" && darkSystem.matches);
  document.documentElement.dataset.scheme = dark ? "dark" : "light";
  document
    .querySelector("meta[name=theme-color]")
    ?.setAttribute("content", getComputedStyle(document.body).backgroundColor);
}
