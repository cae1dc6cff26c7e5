// A game's options, as controls and in words.

/** @import { Game, OptionSpec, Options, Text } from "../types.js" */
import { checkbox, field, select } from "../core/controls.js";
import { h } from "../core/dom.js";
import { formatNumber, text, textIn } from "../core/i18n.js";

/**
 * A control that edits one option in place. What is typed goes to the engine as it is, to be checked there.
 * @param {OptionSpec} spec
 * @param {Options} options
 */
export function optionField({ key, label, kind, default: standard }, options) {
  const current = `${options[key] ?? standard ?? ""}`;
  const change = (/** @type {string} */ value) => (value.trim() === "" ? delete options[key] : (options[key] = value));
  if (kind.type === "flag") return checkbox(label, current === "true", (checked) => change(`${checked}`));
  if (kind.type === "choice") {
    const choices = kind.choices.map(([value, name]) => /** @type {[string, Text]} */ ([`${value}`, name]));
    const menu = select(
      standard === null ? [["", textIn("option", "Automatic")], ...choices] : choices,
      current,
      change,
    );
    menu.name = key;
    return field(label, menu);
  }
  const input = h("input", {
    name: key,
    value: current,
    placeholder: standard === null ? kind.type === "int" && textIn("option", "Automatic") : `${standard}`,
    inputmode: kind.type === "int" && kind.min >= 0 && "numeric",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    oninput: () => change(input.value),
  });
  const range = kind.type === "int" && `${formatNumber(kind.min)} – ${formatNumber(kind.max)}`;
  const form = kind.type === "word" ? kind.form : text("Separated by commas");
  return field(label, input, h("small", {}, range || form));
}

/**
 * The options that a game is played with, in words.
 * @param {Game} game
 * @param {Options} options
 * @returns {[Text, Text | string][]}
 */
export function describeOptions({ info }, options) {
  const given = info.options.filter(({ key }) => `${options[key] ?? ""}` !== "");
  return given.map(({ key, label, kind }) => {
    const value = options[key];
    if (kind.type === "flag") return [label, value ? text("On") : text("Off")];
    const name = kind.type === "choice" && kind.choices.find(([choice]) => choice === value)?.[1];
    return [label, name || [value].flat().join(", ")];
  });
}
