/** @import { Lang, Text } from "../types.js" */
import translations from "../wasm/translations.js";

/** @typedef {Record<string, Text | string | number | bigint | null | undefined>} Values */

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
 * One of the page's texts in every language, in the form that the engine sends too.
 * @param {string} english Finds it in the language files.
 * @param {Values} [values] Each takes the place of its `{name}`.
 */
export function text(english, values) {
  return translate(english, english, values);
}

/**
 * As `text`, where the same English means two things.
 * @param {string} context
 * @param {string} english
 * @param {Values} [values]
 */
export function textIn(context, english, values) {
  return translate(`${context}\u0004${english}`, english, values);
}

/**
 * @param {string} key
 * @param {string} english
 * @param {Values} values
 */
function translate(key, english, values = {}) {
  const write = (/** @type {Lang} */ lang) =>
    (translations[key]?.[lang] ?? english).replace(/\{(\w+)\}/g, (_, name) => {
      const value = values[name] ?? "";
      return typeof value === "object" ? value[lang] : `${value}`;
    });
  return /** @type {Text} */ (Object.fromEntries(LANGUAGES.map(([lang]) => [lang, write(lang)])));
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
