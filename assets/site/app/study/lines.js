// The best lines in the position on the table, as the search finds them.

/** @import { Board } from "./board.js" */
/** @import { Text } from "../types.js" */
/** @import { BestLine, LineSettings } from "./types.js" */
import { checkbox, select } from "../core/controls.js";
import { CANCEL } from "../core/dialog.js";
import { fill, h, refill, set } from "../core/dom.js";
import { formatNumber, text } from "../core/i18n.js";

const MOST_LINES = 10;

/** @param {Board} board */
export function drawLines(board) {
  const change = (/** @type {Partial<LineSettings>} */ changed) =>
    board.send({ type: "lines", settings: { ...board.view.lineSettings, ...changed } });
  const toggle = checkbox(text("Best lines"), false, (on) => change({ on }));
  const box = /** @type {HTMLInputElement} */ (toggle.querySelector("input"));
  const counts = Array.from({ length: MOST_LINES }, (_, at) => `${at + 1}`);
  const count = select(
    counts.map((count) => [count, count]),
    "",
    (count) => change({ count: Number(count) }),
  );
  const endless = h("button.plain", { onclick: () => change({ endless: !board.view.lineSettings.endless }) }, "∞");
  const noLimit = text("Think with no time limit");
  const depth = h("small.muted");
  const list = h("ol.best-lines");
  box.dataset.command = "analyse";
  set(count, { name: "lines", "aria-label": text("How many lines") });
  set(endless, { "data-command": "endless", "aria-label": noLimit, title: noLimit });
  const drawLine = (/** @type {BestLine} */ { id, worth, tone, moves }) => {
    const onclick = () => board.send({ type: "play", id });
    return h("li", {}, h("button", { onclick }, h("b", { "data-tone": tone }, worth), h("span", {}, moves)));
  };
  board.watch(() => {
    const { lines: found, lineSettings: settings, isThinking, awaitsAnswer } = board.view;
    const plies = found?.depth ?? 0;
    const nodes = formatNumber(found?.nodes ?? 0, { notation: "compact" });
    const waiting = isThinking && !awaitsAnswer ? text("Thinking…") : "";
    box.checked = settings.on;
    if (count.value !== `${settings.count}`) count.value = `${settings.count}`;
    set(count, { hidden: !settings.on });
    set(endless, { hidden: !settings.on, "aria-pressed": settings.endless });
    set(list, { hidden: !settings.on, style: { "--lines": settings.count } });
    fill(depth, plies > 0 && text("depth {plies} · {nodes}", { plies, nodes }));
    refill(list, [found?.lines, found?.reason, waiting], () =>
      found?.lines.length ? found.lines.map(drawLine) : h("li.muted", {}, found?.reason ?? waiting),
    );
  });
  return h("section.study-lines", {}, h("header", {}, toggle, depth, count, endless), list, drawFindWin(board));
}

/** @param {Board} board */
function drawFindWin(board) {
  const element = h("footer.find-win", { tabindex: -1 });
  const button = (/** @type {"fours" | "threats" | null} */ by, /** @type {Text} */ label) =>
    h(
      "button",
      { "data-command": `win-by-${by ?? "none"}`, onclick: () => board.send({ type: "find-win", by }) },
      label,
    );
  board.watch(() => {
    const { canFindWin, isFindingWin, blackToMove } = board.view;
    const hadFocus = element.contains(document.activeElement);
    const draw = () =>
      isFindingWin
        ? [h("span", {}, text("Looking for a win…")), button(null, CANCEL)]
        : [h("span", {}, text("Find a win")), button("fours", text("By fours")), button("threats", text("By threats"))];
    element.hidden = blackToMove === null;
    if (refill(element, isFindingWin, draw) && hadFocus) element.focus({ preventScroll: true });
    for (const button of element.querySelectorAll("button")) button.disabled = !canFindWin;
  });
  return element;
}
