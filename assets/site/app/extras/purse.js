// Medals that last from one game to the next.

/** @import { Game } from "../types.js" */
/** @import { Sitting } from "../play/sitting.js" */
import { commandButton } from "../core/controls.js";
import { confirmFirst } from "../core/dialog.js";
import { fill, h } from "../core/dom.js";
import { describePurse, stake } from "../core/engine.js";
import { text } from "../core/i18n.js";
import { notify } from "../core/notices.js";
import { purse } from "../core/profile.js";
import { startGame } from "../play/start.js";

const AFRESH = text("Start afresh");

/** @param {Game} game */
const hasPurse = (game) => game.extras.includes("purse");

/** @param {Game} game */
export function stakeFor(game) {
  return hasPurse(game) ? stake(purse.json, game.info.id, {}) : {};
}

/**
 * Says what the purse holds when a game ends.
 * @param {Sitting} sitting
 */
export function tellOfPurse(sitting) {
  sitting.watch((news) => {
    const isDue = hasPurse(sitting.game) && sitting.view.you !== null && news.some(({ type }) => type === "finished");
    if (isDue) notify(describePurse(purse.json, sitting.game.info.id), { ms: 6000 });
  });
}

/**
 * What the purse holds, and a way to start again as a newcomer.
 * @param {Game} game
 * @param {AbortSignal} signal
 */
export function drawPurse(game, signal) {
  if (!hasPurse(game)) return false;
  const holding = h("p");
  const reset = async () => {
    const question = text("Give up these medals and start afresh?");
    if (!(await confirmFirst(question, AFRESH))) return;
    purse.reset();
    startGame({ game: game.info.id });
  };
  purse.watch(() => fill(holding, describePurse(purse.json, game.info.id)), signal);
  return h("div.row.purse", {}, holding, commandButton({ id: "afresh", label: AFRESH, icon: "again" }, reset));
}
