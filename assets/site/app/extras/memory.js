// The page on which the memory is walked, exported, imported and reset.

/** @import { Game, RememberedMove, MemoryNode } from "../types.js" */
import { commandButton, fileButton } from "../core/controls.js";
import { confirmFirst } from "../core/dialog.js";
import { download, fill, h, refill } from "../core/dom.js";
import { mergeMemory, trainMemory, walkMemory } from "../core/engine.js";
import { formatNumber, text, textIn } from "../core/i18n.js";
import { announce, notify } from "../core/notices.js";
import { memory } from "../core/profile.js";
import { startGame } from "../play/start.js";
import { SceneView } from "../scene/view.js";
import { badgesOf, drawLearning, LEARNER, OPINIONS } from "./learner.js";
import { addPage, drawFigures } from "./pages.js";

const RESET = text("Reset");
const HEADINGS = [text("Move"), text("Node"), text("Won"), text("Drawn"), text("Lost"), LEARNER];

addPage("memory", text("Memory"), (game, signal) => {
  const [board, moves] = drawWalker(game, signal);
  const learner = game.opponents.find(({ learns }) => learns)?.id ?? "";
  const play = commandButton({ id: "play-learner", label: text("Play it"), icon: "play" }, () =>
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
  /** @type {MemoryNode} */
  let here;
  const walkTo = (/** @type {string[]} */ next) => {
    line = next;
    show();
    announce(here.caption);
  };
  const onMove = (/** @type {string} */ id) => here.moves.some((move) => move.id === id) && walkTo([...line, id]);
  const table = new SceneView({ game: game.info.id, title: game.info.name, onMove });
  const trail = h("p.trail");
  const caption = h("p");
  const list = h("div");
  const back = commandButton({ id: "back", label: textIn("one move", "Back"), icon: "previous" }, () =>
    walkTo(line.slice(0, -1)),
  );
  const top = commandButton({ id: "top", label: textIn("of a record", "Start"), icon: "first" }, () => walkTo([]));
  const drawMove = (/** @type {RememberedMove} */ { id, node, results, opinion }) =>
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
    here = walkMemory(memory.json, line);
    table.show(here.scene, { live: here.moves.length > 0, badges: badgesOf(here) });
    fill(trail, line.join(" › "));
    fill(caption, here.caption);
    for (const button of [top, back]) button.setAttribute("aria-disabled", `${line.length === 0}`);
    refill(list, here.moves, () => here.moves.length > 0 && drawFigures(HEADINGS, here.moves.map(drawMove)));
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
  const merge = (/** @type {Uint8Array} */ bytes) => {
    memory.replace(mergeMemory(memory.json, new TextDecoder().decode(bytes)));
    notify(text("Its games are added to the memory."));
  };
  const save = () => download(`${info.id}-memory.json`, trainMemory(memory.json, 0, 0));
  const reset = async () => {
    const question = text("Forget every game?");
    if (await confirmFirst(question, RESET)) memory.reset();
  };
  return h(
    "div.row",
    {},
    commandButton({ id: "export", label: text("Export"), icon: "download" }, save),
    fileButton({ id: "import", label: text("Import"), icon: "open" }, merge),
    commandButton({ id: "reset", label: RESET, icon: "trash" }, reset),
  );
}
