/** @import { Panel } from "./panels.js" */
/** @import { Sitting } from "./sitting.js" */
import { h } from "../core/dom.js";
import { text, tr } from "../core/i18n.js";
import { CLOCK, writeClock } from "./clock-field.js";
import { describeOptions } from "./options.js";

/**
 * @param {Sitting} sitting
 * @param {string} [seed]
 * @returns {Panel}
 */
export function rulesPanel({ game, view }, seed) {
  const facts = describeOptions(game, view.options);
  if (view.clock) facts.push([CLOCK, writeClock(view.clock.initial_ms, view.clock.increment_ms)]);
  if (seed) facts.push([text("Seed"), seed]);
  const draw = () => {
    const paragraphs = tr(game.info.rules).split("\n\n");
    const terms = facts.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]);
    return h(
      "div.prose",
      {},
      paragraphs.map((paragraph) => h("p", {}, paragraph)),
      h("dl.facts", {}, terms),
    );
  };
  return { id: "rules", label: text("Rules"), draw };
}
