// Beside the analysis board: what the library's games played from here, and how it scored.

/** @import { Continuation, Listed } from "../types.js" */
/** @import { Library } from "../core/engine.js" */
/** @import { Board } from "./board.js" */
import { fill, h, refill } from "../core/dom.js";
import { formatNumber, text, tr } from "../core/i18n.js";
import { studyListed } from "../library/rows.js";
import { watchLibrary } from "../library/shelves.js";

/** It stays open from one game to the next. */
let isOpen = false;

/** @param {Board} board */
export function drawExplorer(board) {
  const count = h("small");
  const body = h("div.explorer-body");
  const element = h(
    "details.explorer",
    { open: isOpen },
    h("summary", { "data-command": "explorer" }, text("Explorer"), " ", count),
    body,
  );
  /** @type {Library | undefined} */
  let library;
  const drawMove = (/** @type {Continuation} */ { id, label, games, wins, draws, losses }) => {
    const finished = wins + draws + losses;
    const score = finished > 0 ? formatNumber((wins + draws / 2) / finished, { style: "percent" }) : "–";
    const shares = [wins, draws, losses].map((share) => h("i", { style: { "flex-grow": share } }));
    const about = {
      "data-explored": id,
      title: `+${wins} =${draws} −${losses}`,
      onclick: () => board.send({ type: "play", id }),
    };
    return h(
      "button.explored",
      about,
      h("b", {}, label),
      h("span", {}, formatNumber(games)),
      h("span.shares", {}, shares),
      h("span", {}, score),
    );
  };
  const drawGame = (/** @type {Listed} */ listed) =>
    h(
      "button.example",
      { onclick: () => studyListed(listed, { ply: board.view.ply }) },
      tr(listed.players),
      " ",
      h("small", {}, listed.result),
    );
  const show = () => {
    if (!library || !element.open) return fill(count);
    const [{ games, moves, examples }, summary] = board.explore(library);
    const none = text("Your games, and the collections that you import under My games, show here.");
    fill(count, summary);
    refill(body, [moves, examples.map(({ shelf, number }) => [shelf, number])], () =>
      games > 0 ? [...moves.map(drawMove), ...examples.map(drawGame)] : h("p.muted", {}, none),
    );
  };
  element.addEventListener("toggle", () => {
    isOpen = element.open;
    if (library || !isOpen) return show();
    watchLibrary((changed) => {
      library = changed;
      show();
    }, board.signal);
  });
  board.watch(({ moved }) => moved && show());
  return element;
}
