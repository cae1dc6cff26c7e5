/** @import { Lang, Text } from "../types.js" */

/** @type {[Lang, string][]} */
export const LANGUAGES = [
  ["en", "English"],
  ["ja", "日本語"],
  ["zh", "简体中文"],
];

/** @type {Lang} */
let language = "en";

/**
 * Speaks the first of `tags` that the page knows, or else English.
 * @param {readonly string[]} tags
 */
export function speak(tags) {
  const codes = tags.map((tag) => LANGUAGES.find(([code]) => code === tag.toLowerCase().split("-")[0])?.[0]);
  language = codes.find(Boolean) ?? "en";
  document.documentElement.lang = language === "zh" ? "zh-Hans" : language;
}

/**
 * Words in English, Japanese and Simplified Chinese, in the form that the engine sends too.
 * @param {string} en
 * @param {string} ja
 * @param {string} zh
 * @returns {Text}
 */
export function text(en, ja, zh) {
  return { en, ja, zh };
}

/**
 * The words in the player's language.
 * @param {Text | string} words
 */
export function tr(words) {
  return typeof words === "string" ? words : words[language];
}

/**
 * @param {number} value
 * @param {Intl.NumberFormatOptions} [options]
 */
export function formatNumber(value, options) {
  return value.toLocaleString(language, options);
}

/** @param {number} time Milliseconds since 1970. */
export function formatTime(time) {
  return new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}
