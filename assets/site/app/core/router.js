// Screens live in the address's fragment, so that any host and sub-path serve them.

/** @import { Text } from "../types.js" */
import { tr } from "./i18n.js";
import { report } from "./notices.js";
import { onSetting } from "./settings.js";

/**
 * @typedef {object} Visit
 * @property {HTMLElement} root Where the screen is drawn.
 * @property {string[]} params The pattern's groups.
 * @property {AbortSignal} signal Aborts when the screen is left.
 */

const SITE_TITLE = document.title;
/** @type {{ pattern: RegExp, show: (visit: Visit) => void }[]} */
const routes = [];
let visit = new AbortController();

/**
 * Adds a screen. One that throws is reported, and gives way to the home screen.
 * @param {RegExp} pattern Matched against what follows the `#`.
 * @param {(visit: Visit) => void} show
 */
export function addRoute(pattern, show) {
  routes.push({ pattern, show });
}

export function startRouter() {
  addEventListener("popstate", showCurrent);
  onSetting("language", showCurrent);
  showCurrent();
}

/**
 * Goes to a screen.
 * @param {string} address Such as `#/games`.
 * @param {{ replace?: boolean }} [how] Whether the back button skips the screen being left.
 */
export function go(address, { replace = false } = {}) {
  visit.abort();
  history[replace ? "replaceState" : "pushState"](null, "", address);
  showCurrent();
}

/** @param {Text | string} [title] */
export function setTitle(title) {
  document.title = title ? `${tr(title)} · ${SITE_TITLE}` : SITE_TITLE;
}

function showCurrent() {
  visit.abort();
  visit = new AbortController();
  const root = /** @type {HTMLElement} */ (document.querySelector("#screen"));
  const path = location.hash.slice(1) || "/";
  root.replaceChildren();
  setTitle();
  scrollTo(0, 0);
  try {
    const route = routes.find(({ pattern }) => pattern.test(path));
    if (!route) return go("#/", { replace: true });
    const params = route.pattern.exec(path)?.slice(1) ?? [];
    route.show({ root, params, signal: visit.signal });
    if (!document.activeElement?.closest("main, dialog")) root.focus({ preventScroll: true });
  } catch (error) {
    report(error);
    if (path !== "/") go("#/", { replace: true });
  }
}
