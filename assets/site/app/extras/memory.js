// The page on which the memory is walked, exported, imported and reset.

/** @import { Game, Recollection, Spot } from "../types.js" */
import { commandButton } from "../core/controls.js";
import { confirmFirst } from "../core/dialog.js";
import { download, fill, h, refill } from "../core/dom.js";
import { formatNumber, text } from "../core/i18n.js";
import { announce, notify, report } from "../core/notices.js";
import { startGame } from "../play/start.js";
import { Table } from "../scene/table.js";
import { badgesOf, drawLearning, LEARNER, memory, OPINIONS } from "./learner.js";
import { addPage, drawFigures } from "./pages.js";

const RESET = text("Reset", "リセット", "重置");
const HEADINGS = [
  text("Move", "手", "着法"),
  text("Node", "ノード", "节点"),
  text("Won", "勝", "胜"),
  text("Drawn", "分", "和"),
  text("Lost", "負", "负"),
  LEARNER,
];

addPage("memory", text("Memory", "記憶", "记忆"), (game, signal) => {
  const [board, moves] = drawWalker(game, signal);
  const learner = game.opponents.find(({ learns }) => learns)?.id ?? "";
  const play = commandButton({ id: "play-learner", label: text("Play it", "対戦する", "与它对战"), icon: "play" }, () =>
    startGame({ game: game.info.id, players: ["human", learner] }),
  );
  const learning = h("section.box.stacked", {}, h("h2", {}, LEARNER), drawLearning(signal, play), drawFiles(game));
  return h("div.columns", {}, board, moves, learning);
});

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 */
function drawWalker(game, signal) {
  /** @type {string[]} */
  let line = [];
  /** @type {Spot} */
  let spot;
  const walkTo = (/** @type {string[]} */ next) => {
    line = next;
    show();
    announce(spot.caption);
  };
  const onMove = (/** @type {string} */ id) => spot.moves.some((move) => move.id === id) && walkTo([...line, id]);
  const table = new Table({ title: game.info.name, onMove });
  const trail = h("p.trail");
  const caption = h("p");
  const list = h("div");
  const back = commandButton({ id: "back", label: text("Back", "戻る", "后退"), icon: "previous" }, () =>
    walkTo(line.slice(0, -1)),
  );
  const top = commandButton({ id: "top", label: text("Start", "最初へ", "回到开头"), icon: "first" }, () => walkTo([]));
  const drawMove = (/** @type {Recollection} */ { id, node, results, opinion }) =>
    h(
      "tr",
      { class: !node && "muted" },
      h("th", { scope: "row" }, h("button", { "data-walk": id, onclick: () => onMove(id) }, id)),
      h("td.node", {}, node ?? "–"),
      [results.wins, results.draws, results.losses].map((count) => h("td", {}, formatNumber(count))),
      h("td", {}, opinion ?? "?"),
    );
  const show = () => {
    const hadFocus = list.contains(document.activeElement);
    spot = memory.ask("walkMemory", line);
    table.show(spot.scene, { live: spot.moves.length > 0, badges: badgesOf(spot) });
    fill(trail, line.join(" › "));
    fill(caption, spot.caption);
    for (const button of [top, back]) button.setAttribute("aria-disabled", `${line.length === 0}`);
    refill(list, spot.moves, () => spot.moves.length > 0 && drawFigures(HEADINGS, spot.moves.map(drawMove)));
    if (hadFocus) (list.querySelector("button") ?? back).focus();
  };
  memory.watch(show, signal);
  return [
    h("section.stacked", {}, h("div.stage", {}, table.element), h("small", {}, OPINIONS)),
    h("section.box.stacked.walker", {}, h("div.row", {}, top, back, trail), caption, list),
  ];
}

/** @param {Game} game */
function drawFiles({ info }) {
  const picker = h("input", { type: "file", accept: ".json,application/json", hidden: true, onchange: () => merge() });
  const merge = async () => {
    try {
      const file = await picker.files?.[0]?.text();
      if (file === undefined) return;
      memory.change("mergeMemory", file);
      notify(text("Its games are added to the memory.", "記憶に対局を加えました。", "已把其中的对局加入记忆。"));
    } catch (error) {
      report(error);
    }
    picker.value = "";
  };
  const save = () => download(`${info.id}-memory.json`, JSON.stringify(memory.ask("trainMemory", 0, 0), null, 2));
  const reset = async () => {
    const question = text("Forget every game?", "すべての対局を忘れますか？", "忘掉所有对局吗？");
    if (await confirmFirst(question, RESET)) memory.reset();
  };
  return h(
    "div.row",
    {},
    commandButton({ id: "export", label: text("Export", "書き出す", "导出"), icon: "download" }, save),
    commandButton({ id: "import", label: text("Import", "読み込む", "导入"), icon: "open" }, () => picker.click()),
    commandButton({ id: "reset", label: RESET, icon: "trash" }, reset),
    picker,
  );
}
