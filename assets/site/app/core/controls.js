/** @import { Text } from "../types.js" */
/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { report } from "./notices.js";

/** @typedef {{ id: string, label: Text, icon: IconName }} Command A button. */

/**
 * A button with an icon. While `aria-disabled` it does nothing, but keeps the keyboard's focus.
 * @param {Command} command
 * @param {() => void} run
 * @param {string} [look] A class.
 */
export function commandButton({ id, label, icon: name }, run, look) {
  const onclick = () => button.getAttribute("aria-disabled") !== "true" && run();
  const button = h(
    "button",
    { type: "button", class: look, "data-command": id, onclick },
    icon(name),
    h("span", {}, label),
  );
  return button;
}

/**
 * A button that asks for a file, and hands over its content.
 * @param {Command} command
 * @param {(bytes: Uint8Array, name: string) => unknown} take
 */
export function fileButton(command, take) {
  const picker = h("input", { type: "file", hidden: true, name: command.id });
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    picker.value = "";
    try {
      if (file) await take(new Uint8Array(await file.arrayBuffer()), file.name);
    } catch (error) {
      report(error);
    }
  });
  return h(
    "span",
    {},
    commandButton(command, () => picker.click()),
    picker,
  );
}

/**
 * Radio buttons that look like a row of chips.
 * @param {string} name
 * @param {Text | string} legend
 * @param {[string, Text | string][]} choices
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function chips(name, legend, choices, chosen, choose) {
  const chip = (/** @type {[string, Text | string]} */ [value, label]) =>
    h(
      "label.chip",
      {},
      h("input", { type: "radio", name, value, checked: value === chosen, onchange: () => choose(value) }),
      h("span", {}, label),
    );
  return h("fieldset.chips", {}, h("legend", {}, legend), choices.map(chip));
}

/**
 * A control under its label.
 * @param {Text | string} label
 * @param {...Child} control
 */
export function field(label, ...control) {
  return h("label.field", {}, h("span", {}, label), ...control);
}

/**
 * @param {Text | string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} change
 */
export function checkbox(label, checked, change) {
  const box = h("input", { type: "checkbox", checked, onchange: () => change(box.checked) });
  return h("label.checkbox", {}, box, h("span", {}, label));
}

/**
 * @param {[string, Text | string][]} choices
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function select(choices, chosen, choose) {
  const options = choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  const menu = h("select", { onchange: () => choose(menu.value) }, options);
  return menu;
}
