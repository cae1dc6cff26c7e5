/** @import { Game } from "../types.js" */
import { cover } from "../art/index.js";
import { h } from "../core/dom.js";
import { games } from "../core/engine.js";
import { hooks } from "../core/hooks.js";
import { text, tr } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { addRoute } from "../core/router.js";
import { listSaved } from "../play/saved.js";
import { NEW_GAME, openSetup } from "../play/setup.js";

addRoute(/^\/$/, ({ root }) => {
  const saved = listSaved();
  const isGoingOn = (/** @type {Game} */ { info }) => {
    const latest = saved.find(({ game, study }) => game === info.id && !study);
    return Boolean(latest?.touched && !latest.result);
  };
  const promise = text(
    "No account and no ads. Your games stay on this device, and it all works offline.",
    "登録も広告もなし。対局はこの端末に保存され、オフラインでも遊べます。",
    "无需注册，没有广告。对局保存在本机，离线也能玩。",
  );
  root.append(
    h(
      "div.page.home",
      {},
      h("header.hero", {}, h("h1", {}, text("Your move.", "あなたの手番です。", "轮到你了。")), h("p", {}, promise)),
      h(
        "ul.shelf",
        { "data-count": games.length },
        games.map((game) => drawTile(game, isGoingOn(game))),
      ),
    ),
  );
});

/**
 * @param {Game} game
 * @param {boolean} isGoingOn
 */
function drawTile(game, isGoingOn) {
  const { id, name, summary } = game.info;
  const verb = isGoingOn ? text("Continue", "つづきから", "继续") : text("Play", "あそぶ", "开始");
  const href = `#/play/${encodeURIComponent(id)}`;
  const setUp = { "aria-label": `${tr(NEW_GAME)}: ${tr(name)}`, "data-command": "new", onclick: () => openSetup(game) };
  return h(
    "li.tile",
    { "data-game": id },
    h("div.cover", {}, cover(id)),
    h("h2", {}, name),
    h("p", {}, summary),
    h(
      "div.row",
      {},
      h("a.button.primary", { href, "aria-label": `${tr(verb)}: ${tr(name)}` }, icon("play"), verb),
      h("button", setUp, icon("plus"), NEW_GAME),
      hooks.homeLinks.map((draw) => draw(game)),
    ),
  );
}
