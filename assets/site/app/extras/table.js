// A game's table of winning moves, for any options.

/** @import { Game, Options, Text } from "../types.js" */
/** @import { LocalSitting } from "../play/local.js" */
/** @import { Panel } from "../play/panels.js" */
import { commandButton } from "../core/controls.js";
import { fill, h, set } from "../core/dom.js";
import { winningTable } from "../core/engine.js";
import { text } from "../core/i18n.js";
import { explain } from "../core/notices.js";
import { optionField } from "../play/options.js";
import { addPage, drawFigures } from "./pages.js";

const TABLE = text("Table");

addPage("table", text("Winning table"), (game) => {
  /** @type {Options} */
  const options = {};
  const { element, show } = drawTable(game, options, 100);
  const keys = show()?.table.options ?? [];
  const specs = game.info.options.filter(({ key }) => keys.includes(key));
  const fields = specs.map((spec) => optionField(spec, options));
  return h("section.box.stacked", {}, h("div.fields", { oninput: () => show() }, fields), element);
});

/**
 * @param {LocalSitting} sitting
 * @returns {Panel}
 */
export function tablePanel(sitting) {
  const draw = (/** @type {AbortSignal} */ signal) => {
    const panel = h("div.stacked");
    const open = () => {
      const { element, show } = drawTable(sitting.game, sitting.view.options, 10, sitting);
      let ply = -1;
      sitting.watch(() => {
        if (ply === sitting.view.ply) return;
        // A game that had ended when the table was opened may have been taken up again.
        const hasMoved = ply >= 0;
        ({ ply } = sitting.view);
        show();
        if (hasMoved) sitting.send({ type: "consult" });
      }, signal);
      fill(panel, element);
    };
    const reveal = () => {
      sitting.send({ type: "consult" });
      open();
    };
    const warning = text("Looking counts as a hint.");
    const button = commandButton({ id: "show-table", label: text("Show the table"), icon: "hint" }, reveal);
    if (sitting.view.notes.some(({ kind }) => kind === "assisted") || sitting.view.outcome) open();
    else fill(panel, h("p.muted", {}, warning), button);
    return panel;
  };
  return { id: "table", label: TABLE, draw };
}

/**
 * @param {Game} game
 * @param {Options} options
 * @param {number} pageRows
 * @param {LocalSitting} [sitting] Whose position to follow.
 */
function drawTable(game, options, pageRows, sitting) {
  const body = h("div.stacked.winning");
  let first = 0;
  const turn = (/** @type {"previous" | "next"} */ icon, /** @type {Text} */ label, /** @type {number} */ pages) =>
    commandButton({ id: `${icon}-rows`, label, icon }, () => show(first + pages * pageRows));
  const [previous, next] = [turn("previous", text("Previous"), -1), turn("next", text("Next"), 1)];
  /** @param {number} [near] */
  const show = (near) => {
    try {
      const page = winningTable(game.info.id, options, pageRows, near, sitting?.match.link());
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
