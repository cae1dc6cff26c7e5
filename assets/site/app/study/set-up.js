// Setting stones by hand, and starting from an empty board.

/** @import { Desk } from "./desk.js" */
/** @import { Text } from "../types.js" */
import { chips, commandButton, field, select } from "../core/controls.js";
import { h, refill } from "../core/dom.js";
import { text } from "../core/i18n.js";
import { go } from "../core/router.js";

/** @type {[string, Text][]} */
const BRUSHES = [
  ["black", text("Black", "黒", "黑子")],
  ["white", text("White", "白", "白子")],
  ["none", text("Remove", "取る", "移除")],
];

/** @param {Desk} desk */
export function drawSetUp(desk) {
  const element = h("section.study-set-up");
  const turn = h("button", { "data-command": "pass-turn", onclick: () => desk.act("passTurn") });
  const draw = () => {
    const options = { rule: `${desk.view.options.rule}`, size: `${desk.view.options.size}` };
    const clear = () => go(`#/board/${desk.view.game}?${new URLSearchParams(options)}`);
    const done = { id: "set-up-done", label: text("Done", "完了", "完成"), icon: /** @type {const} */ ("play") };
    return [
      chips(
        "brush",
        text("Click a point to set", "交点をクリックして置く", "点击交叉点摆放"),
        BRUSHES,
        desk.brush ?? "",
        (brush) => desk.change({ brush }),
      ),
      h(
        "div.row",
        {},
        turn,
        commandButton(done, () => desk.change({ brush: undefined }), "primary"),
      ),
      h(
        "div.row",
        {},
        ruleAndSize(desk.game, options, (changed) => Object.assign(options, changed)),
        commandButton({ id: "clear", label: text("Empty board", "空の盤", "空棋盘"), icon: "plus" }, clear),
      ),
    ];
  };
  desk.watch(() => {
    element.hidden = desk.brush === undefined;
    refill(element, element.hidden, () => !element.hidden && draw());
    refill(turn, desk.view.status, () => [desk.view.status, " ⇄"]);
  });
  return element;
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
