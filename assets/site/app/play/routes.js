import { games, Match } from "../core/engine.js";
import { text } from "../core/i18n.js";
import { notify } from "../core/notices.js";
import { Refusal } from "../core/refusal.js";
import { addRoute, go } from "../core/router.js";
import { showMatch } from "./open.js";
import { addressOf, findSaved, listSaved } from "./saved.js";
import { showPlay } from "./screen.js";
import { Session } from "./session.js";
import { lastSetup, startFrom, startGame } from "./start.js";

addRoute(/^\/play\/([^/]+)$/, ({ params: [id] }) => {
  const game = games.find(({ info }) => encodeURIComponent(info.id) === id);
  if (!game) throw new Refusal(text("This site has no such game.", "そのゲームはありません。", "本站没有这个游戏。"));
  const latest = listSaved().find((saved) => saved.game === game.info.id && !saved.study);
  if (latest && !latest.result) go(addressOf(latest), { replace: true });
  else startGame(startFrom(game, lastSetup(game)), { replace: true });
});

addRoute(/^\/play\/([^/]+)\/(\w+)$/, ({ root, params: [game, id], signal }) => {
  const saved = findSaved(id);
  if (saved) return showPlay(root, new Session(saved, signal));
  const message = text(
    "That game is not saved in this browser. To send a game to someone, use Share.",
    "その対局はこのブラウザに保存されていません。対局を送るには「共有」を使います。",
    "此浏览器中没有保存该对局。要把对局发给别人，请使用“分享”。",
  );
  notify(message, { problem: true });
  go(`#/play/${game}`, { replace: true });
});

// Any fragment that is not one of the page's own paths can only have been meant as a link.
addRoute(/^([^/].*)$/s, ({ params: [link] }) => showMatch(Match.fromLink(link), { replace: true }));
