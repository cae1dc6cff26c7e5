/** @import { Text } from "../types.js" */
/** @import { Child } from "./dom.js" */
import { h } from "./dom.js";
import { text } from "./i18n.js";
import { icon } from "./icons.js";

export const CANCEL = text("Cancel");

/**
 * Opens a modal dialog, which removes itself when it closes.
 * @param {Text | string} title
 * @param {...(Child | Child[])} contents
 */
export function openDialog(title, ...contents) {
  const leaving = new AbortController();
  const close = () => dialog.close();
  const cross = h("button.plain", { "aria-label": text("Close"), onclick: close }, icon("close"));
  const sheet = h("div.sheet", {}, h("header", {}, h("h2", {}, title), cross), ...contents);
  const dialog = h("dialog", { "aria-label": title }, sheet);
  // Not on the press, or the click would land on the page; and not after a drag that began inside.
  let pressedOutside = false;
  dialog.addEventListener("pointerdown", (event) => (pressedOutside = event.target === dialog));
  dialog.addEventListener("click", (event) => pressedOutside && event.target === dialog && close());
  dialog.addEventListener("close", () => {
    leaving.abort();
    dialog.remove();
  });
  addEventListener("popstate", close, { signal: leaving.signal });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that cannot be taken back.
 * @param {Text | string} question
 * @param {Text} verb
 * @returns {Promise<boolean>}
 */
export function confirmFirst(question, verb) {
  const no = h("button", { autofocus: true, onclick: () => dialog.close() }, CANCEL);
  const yes = h("button.primary", { "data-command": "confirm", onclick: () => dialog.close("yes") }, verb);
  const dialog = openDialog(question, h("footer", {}, no, yes));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}
