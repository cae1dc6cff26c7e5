/** @import { Text } from "../types.js" */
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { text, tr } from "./i18n.js";
import { Refusal } from "./refusal.js";

const KEPT_ANNOUNCEMENTS = 12;
const SHOWN_NOTICES = 3;

/**
 * Shows a message for a while.
 * @param {Text | string} message
 * @param {{ problem?: boolean, ms?: number }} [how]
 */
export function notify(message, { problem = false, ms = problem ? 9000 : 3000 } = {}) {
  const list = /** @type {Element} */ (document.querySelector("#notices"));
  const close = h("button.plain", { "aria-label": text("Close"), onclick: () => notice.remove() }, icon("close"));
  const notice = h("div.notice", { "data-problem": problem }, h("span", {}, message), close);
  for (const shown of list.children) if (shown.textContent === notice.textContent) shown.remove();
  if (list.children.length >= SHOWN_NOTICES) list.firstElementChild?.remove();
  list.append(notice);
  setTimeout(() => notice.remove(), ms);
}

/**
 * The words for anything thrown.
 * @param {unknown} error
 */
export function explain(error) {
  const cause = error instanceof Refusal ? tr(error.text) : `${tr(text("Something went wrong"))}: ${error}`;
  // An id or a name at the start keeps its case.
  return cause.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
}

/**
 * Tells the player of anything thrown, except that a job was called off.
 * @param {unknown} error
 */
export function report(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  if (!(error instanceof Refusal)) console.error(error);
  notify(explain(error), { problem: true });
}

/**
 * Has a screen reader say something.
 * @param {Text | string} message
 */
export function announce(message) {
  const log = /** @type {Element} */ (document.querySelector("#announcements"));
  log.append(h("p", {}, message));
  if (log.children.length > KEPT_ANNOUNCEMENTS) log.firstElementChild?.remove();
}
