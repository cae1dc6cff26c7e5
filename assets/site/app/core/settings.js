import { speak } from "./i18n.js";
import { read, write } from "./storage.js";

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
  const stored = read("settings", FORMAT) ?? {};
  for (const [key, standard] of Object.entries(DEFAULTS)) {
    if (typeof stored[key] === typeof standard) Object.assign(settings, { [key]: stored[key] });
  }
  settings.volume = Math.min(Math.max(settings.volume, 0), LIMITS.volume);
  settings.beatMs = Math.min(Math.max(settings.beatMs, 0), LIMITS.beatMs);
  darkSystem.addEventListener("change", follow);
  follow();
}

/**
 * @template {keyof Settings} Key
 * @param {Key} key
 * @param {Settings[Key]} value
 */
export function changeSetting(key, value) {
  settings[key] = value;
  // Only this key, so as not to undo what another tab has set.
  write("settings", FORMAT, { ...read("settings", FORMAT), [key]: value });
  follow();
  changes.dispatchEvent(new Event(key));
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
