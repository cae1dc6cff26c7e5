import { h } from "../core/dom.js";
import { hooks } from "../core/hooks.js";
import { text, tr } from "../core/i18n.js";
import { describeOptions } from "./setup.js";

hooks.panels.push({
  id: "rules",
  label: text("Rules", "ルール", "规则"),
  draw({ game, view }) {
    const paragraphs = tr(game.info.rules).split("\n\n");
    const facts = [...describeOptions(game, view.options), [text("Seed", "シード", "种子"), view.seed]];
    return h(
      "div.prose",
      {},
      paragraphs.map((paragraph) => h("p", {}, paragraph)),
      h(
        "dl.facts",
        {},
        facts.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
      ),
    );
  },
});
