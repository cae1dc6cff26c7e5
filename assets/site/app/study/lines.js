// The best lines in the position on the table, as the search finds them.

/** @import { Desk } from "./desk.js" */
import { checkbox } from "../core/controls.js";
import { fill, h, refill } from "../core/dom.js";
import { formatNumber, text, tr } from "../core/i18n.js";
import { describeWorth } from "../scene/badges.js";

const SHOWN = 3;

/** @param {Desk} desk */
export function drawLines(desk) {
  const toggle = checkbox(text("Best lines", "最善手順", "最佳着法"), false, (isAnalysing) =>
    desk.change({ isAnalysing }),
  );
  const box = /** @type {HTMLInputElement} */ (toggle.querySelector("input"));
  const depth = h("small.muted");
  const list = h("ol.best-lines");
  box.dataset.command = "analyse";
  desk.watch(() => {
    const { advice, isAnalysing, view } = desk;
    box.checked = isAnalysing;
    list.hidden = !isAnalysing;
    const nodes = formatNumber(advice?.nodes ?? 0, { notation: "compact" });
    fill(
      depth,
      advice &&
        advice.depth > 0 &&
        text(`depth ${advice.depth} · ${nodes}`, `深さ${advice.depth} · ${nodes}`, `深度${advice.depth} · ${nodes}`),
    );
    const drawLine = (
      /** @type {NonNullable<Desk["advice"]>["words"][number]} */ [worth, labels],
      /** @type {number} */ at,
    ) => {
      const line = advice?.lines[at];
      const words = labels.map(tr);
      const onclick = () => desk.act("play", line?.moves[0]);
      const joined = words.join(words.some((word) => word.includes(" ")) ? ", " : " ");
      return h(
        "li",
        {},
        h(
          "button",
          { onclick },
          h("b", { "data-tone": line && describeWorth(line.value).tone }, worth),
          h("span", {}, joined),
        ),
      );
    };
    const waiting = view.seat === null || view.awaitsAnswer ? "" : text("Thinking…", "考えています…", "思考中…");
    const draw = () =>
      advice?.lines.length ? advice.words.slice(0, SHOWN).map(drawLine) : h("li.muted", {}, advice?.reason ?? waiting);
    refill(list, [advice?.words, advice?.reason, waiting], draw);
  });
  return h("section.study-lines", {}, h("header", {}, toggle, depth), list);
}
