// The player's saved games and results.

/** @import { Game } from "../types.js" */
/** @import { Saved } from "../play/saved.js" */
import { cover } from "../art/index.js";
import { commandButton } from "../core/controls.js";
import { confirmFirst } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { findGame, games, Match } from "../core/engine.js";
import { hooks } from "../core/hooks.js";
import { formatNumber, formatTime, text, tr } from "../core/i18n.js";
import { addRoute, go, setTitle } from "../core/router.js";
import { OPEN, openPicker } from "../play/open.js";
import { addressOf, deleteSaved, listSaved } from "../play/saved.js";
import { DOWNLOAD, downloadRecord } from "../play/share.js";
import { drawStatistics } from "../play/statistics.js";
import { REVIEW, review } from "../study/routes.js";

const TITLE = text("My games", "対局の記録", "我的对局");
const DELETE = text("Delete", "削除", "删除");
const PAGE = 50;

hooks.navigation.push(
  { id: "library", label: TITLE, icon: "library", run: () => go("#/games") },
  { id: "open", label: OPEN, icon: "open", run: openPicker },
);

addRoute(/^\/games$/, ({ root }) => {
  const waiting = listSaved().filter((saved) => saved.touched);
  const none = text(
    "The games that you play are kept here.",
    "遊んだ対局はここに残ります。",
    "你玩过的对局会保存在这里。",
  );
  const list = h("ul.saved-games", {}, waiting.length === 0 && h("li.empty", {}, none));
  const showMore = () => {
    list.append(...waiting.splice(0, PAGE).map(drawSaved));
    more.hidden = waiting.length === 0;
  };
  const more = h("button", { onclick: showMore }, text("Older games", "以前の対局", "更早的对局"));
  const results = games.map((game) => {
    const table = drawStatistics(game);
    return table && h("section.box", {}, h("h2", {}, game.info.name), table);
  });
  showMore();
  setTitle(TITLE);
  root.append(
    h("div.page.library", {}, h("h1", {}, TITLE), h("div.stacked", {}, list, more), h("div.stacked", {}, results)),
  );
});

/** @param {Saved} saved */
function drawSaved(saved) {
  const { name } = /** @type {Game} */ (findGame(saved.game)).info;
  const ply = formatNumber(saved.ply);
  const facts = [saved.players.map(tr).join(" – "), formatTime(saved.updated)];
  const studied = saved.study ? text(`Analysis, ${ply} steps`, `検討（${ply}手）`, `分析（${ply}步）`) : null;
  const state =
    saved.result ?? studied ?? text(`In progress, at step ${ply}`, `対局中（${ply}手目）`, `进行中（第${ply}步）`);
  const erase = async () => {
    if (!(await confirmFirst(text("Delete this game?", "この対局を削除しますか？", "删除这局吗？"), DELETE))) return;
    deleteSaved(saved.id);
    item.remove();
  };
  const item = h(
    "li.box",
    { "data-verdict": saved.verdict },
    h("div.cover", {}, cover(saved.game)),
    h("a", { href: addressOf(saved) }, h("b", {}, name), h("span", {}, state), h("small", {}, facts.join(" · "))),
    (saved.result !== null || saved.study) && commandButton(REVIEW, () => review(saved), "plain wordless"),
    commandButton(DOWNLOAD, () => downloadRecord(Match.load(saved.link)), "plain wordless"),
    commandButton({ id: "delete", label: DELETE, icon: "trash" }, erase, "plain wordless"),
  );
  return item;
}
