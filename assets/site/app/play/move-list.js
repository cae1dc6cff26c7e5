/** @import { Step } from "../types.js" */
import { fill, h } from "../core/dom.js";
import { hooks } from "../core/hooks.js";
import { text } from "../core/i18n.js";

/** A long game shows this many steps at a time. */
const PAGE = 200;

hooks.panels.push({
  id: "moves",
  label: text("Moves", "棋譜", "着法"),
  draw(session, signal) {
    const list = h("ol.move-list");
    const none = h("p.muted", {}, text("No moves yet.", "まだ手はありません。", "还没有着法。"));
    const earlier = h("button", {}, text("Earlier moves", "前の手を表示", "更早的着法"));
    let [from, to, room] = [0, -1, PAGE];
    const showEnds = () => ([earlier.hidden, none.hidden] = [from === 0, to > 0]);
    earlier.addEventListener("click", () => {
      list.prepend(...session.match.steps(Math.max(from - PAGE, 0), from).map(drawStep));
      [from, room] = [Math.max(from - PAGE, 0), room + PAGE];
      showEnds();
    });
    session.watch((step) => {
      const { ply } = session.view;
      if (ply === to) return;
      if (step && ply === to + 1) list.append(drawStep(step));
      else fill(list, session.match.steps((from = Math.max(ply - room, 0)), ply).map(drawStep));
      for (to = ply; to - from > room; from += 1) list.firstElementChild?.remove();
      showEnds();
      requestAnimationFrame(() => list.closest(".panel")?.scrollTo(0, list.scrollHeight));
    }, signal);
    return h("div", {}, none, earlier, list);
  },
});

/** @param {Step} step */
function drawStep({ number, mover_name: who, text: what, automated }) {
  return h("li", { "data-automated": automated }, h("i", {}, number), who && h("b", {}, who), h("span", {}, what));
}
