// A game's table of winning moves, for any options.

/** @import { Game, Options, Text } from "../types.js" */
/** @import { Session } from "../play/session.js" */
import { commandButton } from "../core/controls.js";
import { fill, h, set } from "../core/dom.js";
import { call } from "../core/engine.js";
import { hooks } from "../core/hooks.js";
import { text } from "../core/i18n.js";
import { explain } from "../core/notices.js";
import { optionField } from "../play/setup.js";
import { addPage, drawFigures } from "./pages.js";

const TABLE = text("Table", "必勝表", "必胜表");

/**
 * @typedef {object} Page
 * @property {{ note: Text, columns: Text[], options: string[] }} table
 * @property {string[][]} rows
 * @property {number} first
 * @property {number} total
 * @property {number | null} current The row of the position being played.
 */

addPage("table", text("Winning table", "必勝表", "必胜表"), (game) => {
  /** @type {Options} */
  const options = {};
  const { element, show } = drawTable(game, options, 100);
  const keys = show()?.table.options ?? [];
  const specs = game.info.options.filter(({ key }) => keys.includes(key));
  const fields = specs.map((spec) => optionField(spec, options));
  return h("section.box.stacked", {}, h("div.fields", { oninput: () => show() }, fields), element);
});

hooks.panels.push({
  id: "table",
  label: TABLE,
  appliesTo: ({ game }) => game.extras.includes("table"),
  draw(session, signal) {
    const panel = h("div.stacked");
    const open = () => {
      const { element, show } = drawTable(session.game, session.view.options, 10, session);
      let ply = -1;
      session.watch(() => {
        if (ply !== session.view.ply) show();
        ({ ply } = session.view);
      }, signal);
      fill(panel, element);
    };
    const reveal = () => {
      session.edit((match) => match.call("markAssisted"));
      open();
    };
    const warning = text("Looking counts as a hint.", "見るとヒントを使った扱いになります。", "查看视同使用提示。");
    const button = commandButton(
      { id: "show-table", label: text("Show the table", "必勝表を見る", "查看必胜表"), icon: "hint" },
      reveal,
    );
    if (session.view.assisted || session.view.outcome) open();
    else fill(panel, h("p.muted", {}, warning), button);
    return panel;
  },
});

/**
 * @param {Game} game
 * @param {Options} options
 * @param {number} pageRows
 * @param {Session} [session] Whose position to follow.
 */
function drawTable(game, options, pageRows, session) {
  const body = h("div.stacked.winning");
  let first = 0;
  const turn = (/** @type {"previous" | "next"} */ icon, /** @type {Text} */ label, /** @type {number} */ pages) =>
    commandButton({ id: `${icon}-rows`, label, icon }, () => show(first + pages * pageRows));
  const [previous, next] = [
    turn("previous", text("Previous", "前へ", "上一页"), -1),
    turn("next", text("Next", "次へ", "下一页"), 1),
  ];
  /** @param {number} [near] */
  const show = (near) => {
    try {
      /** @type {Page} */
      const page = call("winningTable", game.info.id, JSON.stringify(options), pageRows, near, session?.match.link());
      first = page.first;
      const drawRow = (/** @type {string[]} */ [heading, ...cells], /** @type {number} */ at) =>
        h(
          "tr",
          { "aria-current": first + at === page.current },
          h("th", { scope: "row" }, heading),
          cells.map((cell) => h("td", {}, cell)),
        );
      fill(body, h("p", {}, page.table.note), drawFigures(page.table.columns, page.rows.map(drawRow)));
      set(previous, { "aria-disabled": first === 0, hidden: page.total <= pageRows });
      set(next, { "aria-disabled": first + pageRows >= page.total, hidden: page.total <= pageRows });
      return page;
    } catch (error) {
      fill(body, h("p.problem", { role: "alert" }, explain(error)));
      return undefined;
    }
  };
  return { element: h("div.stacked", {}, body, h("div.row", {}, previous, next)), show };
}
