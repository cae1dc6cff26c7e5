// Medals that last from one game to the next.

/** @import { Game } from "../types.js" */
import { commandButton } from "../core/controls.js";
import { confirmFirst } from "../core/dialog.js";
import { fill, h } from "../core/dom.js";
import { call, findGame, games } from "../core/engine.js";
import { hooks } from "../core/hooks.js";
import { text } from "../core/i18n.js";
import { notify } from "../core/notices.js";
import { startGame } from "../play/start.js";
import { Stored } from "./stored.js";

const AFRESH = text("Start afresh", "やり直す", "重新开始");
const purse = new Stored("purse", (json) => call("describePurse", json, games[0].info.id));

/** @param {Game | undefined} game */
const hasPurse = (game) => game?.extras.includes("purse") ?? false;

/** @param {Game} game */
export function stakeFor(game) {
  return hasPurse(game) ? purse.ask("stake", game.info.id, "{}") : {};
}

hooks.defaults.push(stakeFor);

hooks.beforeStart.push((start) => {
  if (!hasPurse(findGame(start.game)) || start.players?.includes("human") === false) return;
  const staked = purse.ask("stake", start.game, JSON.stringify(start.options));
  start.options = start.after ? purse.ask("restake", start.after) : staked;
});

hooks.shown.push((session) => {
  if (!hasPurse(session.game)) return;
  let { ply } = session.view;
  session.watch(() => {
    if (session.view.ply === ply) return;
    ({ ply } = session.view);
    purse.change("updatePurse", session.match);
  });
});

hooks.finished.push(({ game, view }) => {
  if (hasPurse(game) && view.person !== null) notify(purse.ask("describePurse", game.info.id), { ms: 6000 });
});

/**
 * What the purse holds, and a way to start again as a newcomer.
 * @param {Game} game
 * @param {AbortSignal} signal
 */
export function drawPurse(game, signal) {
  if (!hasPurse(game)) return false;
  const holding = h("p");
  const reset = async () => {
    const question = text(
      "Give up these medals and start afresh?",
      "持ちメダルを捨ててやり直しますか？",
      "放弃这些代币，重新开始吗？",
    );
    if (!(await confirmFirst(question, AFRESH))) return;
    purse.reset();
    startGame({ game: game.info.id });
  };
  purse.watch(() => fill(holding, purse.ask("describePurse", game.info.id)), signal);
  return h("div.row.purse", {}, holding, commandButton({ id: "afresh", label: AFRESH, icon: "again" }, reset));
}
