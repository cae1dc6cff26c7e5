// The tools that change a position by hand: stones, labels and marks.

/** @import { Board } from "./board.js" */
/** @import { Text } from "../types.js" */
/** @import { Shape, Tool } from "./types.js" */
import { chips, commandButton, field, select } from "../core/controls.js";
import { h, refill } from "../core/dom.js";
import { text, textIn } from "../core/i18n.js";

const BLACK = textIn("stone", "Black");
const WHITE = textIn("stone", "White");
const LABEL = text("Label");
/** @type {[Tool & string, Text][]} */
const STONES = [
  ["black", BLACK],
  ["white", WHITE],
  ["remove", text("Remove")],
];
/** @type {[Shape | "label" | "erase", Text][]} */
const MARKS = [
  ["label", LABEL],
  ["triangle", text("Triangle")],
  ["square", text("Square")],
  ["circle", text("Circle")],
  ["cross", text("Cross")],
  ["erase", text("Erase")],
];

/** @param {Tool} tool */
export function kindOf(tool) {
  if (tool === "move") return "move";
  return typeof tool === "string" && tool !== "erase" ? "stones" : "marks";
}

/**
 * @param {Board} board
 * @param {HTMLElement} stage What must be in sight while a tool is in hand.
 */
export function drawToolOptions(board, stage) {
  const element = h("section.study-set-up");
  board.watch(() => {
    const kind = kindOf(board.view.tool);
    const isNew = refill(element, kind, () => kind !== "move" && (kind === "stones" ? drawStones : drawMarks)(board));
    element.hidden = kind === "move";
    if (isNew && kind !== "move") {
      element.scrollIntoView({ block: "nearest" });
      stage.scrollIntoView({ block: "nearest" });
    }
    // A refused choice goes back to what holds.
    for (const menu of element.querySelectorAll("select")) {
      const held = menu.name === "turn" ? board.view.blackToMove : board.view.options[menu.name];
      if (menu.value !== `${held}`) menu.value = `${held}`;
    }
  });
  return element;
}

/** @param {Board} board */
function drawStones(board) {
  const take = (/** @type {string} */ tool) => board.send({ type: "tool", tool: /** @type {Tool} */ (tool) });
  const setOption = (/** @type {Record<string, string>} */ changed) =>
    Object.entries(changed).forEach(([key, value]) => board.send({ type: "set-option", key, value }));
  const turn = select(
    [
      ["true", BLACK],
      ["false", WHITE],
    ],
    "",
    (black) => board.send({ type: "set-turn", black: black === "true" }),
  );
  turn.name = "turn";
  const clear = commandButton({ id: "clear", label: text("Empty board"), icon: "plus" }, () =>
    board.send({ type: "empty-board" }),
  );
  return [
    chips("brush", text("Click a point to set"), STONES, `${board.view.tool}`, take),
    h("div.row", {}, field(text("To move"), turn), ruleAndSize(board.game, {}, setOption)),
    h("div.row", {}, clear, drawDone(board)),
  ];
}

/** @param {Board} board */
function drawMarks(board) {
  const { tool } = board.view;
  const words = h("input", { name: "label", placeholder: "A, B, C…", autocapitalize: "off", "aria-label": LABEL });
  const take = (/** @type {string} */ id) => {
    const mark = /** @type {Shape} */ (id);
    words.disabled = id !== "label";
    board.send({ type: "tool", tool: id === "label" ? { label: words.value } : id === "erase" ? id : { mark } });
  };
  const chosen = typeof tool === "string" ? tool : "mark" in tool ? tool.mark : "label";
  words.value = typeof tool === "object" && "label" in tool ? tool.label : "";
  words.disabled = chosen !== "label";
  words.addEventListener("input", () => take("label"));
  return [chips("mark", text("Click a point to mark"), MARKS, chosen, take), h("div.row", {}, words, drawDone(board))];
}

/** @param {Board} board */
function drawDone(board) {
  const done = () => board.send({ type: "tool", tool: "move" });
  return commandButton({ id: "set-up-done", label: text("Done"), icon: "play" }, done, "primary");
}

/**
 * Menus for the two options that other programs' files leave out.
 * @param {import("../types.js").Game} game
 * @param {Record<string, string>} chosen
 * @param {(changed: Record<string, string>) => void} change
 * @param {Text} [unset] The words for leaving an option alone, if that is allowed.
 */
export function ruleAndSize({ info }, chosen, change, unset) {
  return info.options.flatMap(({ key, label, kind }) => {
    /** @type {[string, Text | string][]} */
    const choices = unset ? [["", unset]] : [];
    if (key === "rule" && kind.type === "choice")
      for (const [value, name] of kind.choices) choices.push([`${value}`, name]);
    else if (key === "size" && kind.type === "int")
      for (let size = kind.min; size <= kind.max; size += 1) choices.push([`${size}`, `${size}`]);
    else return [];
    const menu = select(choices, chosen[key] ?? "", (value) => change({ [key]: value }));
    menu.name = key;
    return field(label, menu);
  });
}
