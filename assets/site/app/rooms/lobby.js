// The lobby: a new room, the player's own, and those that their makers made public.

/** @import { Game, RoomInfo, Text } from "../types.js" */
/** @import { Child } from "../core/dom.js" */
/** @import { Held } from "./held.js" */
import { cover } from "../art/index.js";
import { commandButton } from "../core/controls.js";
import { confirmFirst } from "../core/dialog.js";
import { fill, h, refill } from "../core/dom.js";
import { findGame, games } from "../core/engine.js";
import { formatTime, text } from "../core/i18n.js";
import { explain } from "../core/notices.js";
import { setTitle } from "../core/router.js";
import { openSetup } from "../play/setup.js";
import { seatsOf } from "../play/start.js";
import { dropSeat, holdings } from "./held.js";
import { describeRoom } from "./people.js";
import { listRooms, roomAddress } from "./server.js";
import { PLAY_A_FRIEND } from "./start.js";

export const LOBBY = text("Lobby");
const REFRESH_MS = 4000;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function showLobby(root, signal) {
  const own = h("section.stacked");
  const open = h("ul.saved-games");
  const problem = h("p.problem", { role: "status" });
  const none = text("No public room is open now.");
  const showOwn = () => {
    const held = Object.entries(holdings().seats).filter(([, seat]) => !seat.isOver);
    const list = () =>
      h(
        "ul.saved-games",
        {},
        held.map(([id, seat]) => drawHeld(id, seat, showOwn)),
      );
    own.hidden = held.length === 0;
    refill(
      own,
      held.map(([id]) => id),
      () => [h("h2", {}, text("Your rooms")), list()],
    );
  };
  const refresh = async () => {
    showOwn();
    try {
      const rooms = (await listRooms()).rooms.filter(({ id }) => !(id in holdings().seats));
      refill(open, rooms, () => (rooms.length > 0 ? rooms.map(drawOpen) : h("li.empty", {}, none)));
      fill(problem);
    } catch (error) {
      fill(problem, explain(error));
    }
  };
  const polling = setInterval(() => document.hidden || refresh(), REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(polling));
  refresh();

  const about = text("Pick a game, and you get a link to send. Nobody needs an account.");
  setTitle(PLAY_A_FRIEND);
  root.append(
    h(
      "div.page.lobby",
      {},
      h("header", {}, h("h1", {}, PLAY_A_FRIEND), h("p.muted", {}, about)),
      h("div.lobby-games", {}, games.filter((game) => seatsOf(game, {}).length > 1).map(drawGame)),
      own,
      h("section.stacked", {}, h("h2", {}, LOBBY), problem, open),
    ),
  );
}

/** @param {Game} game */
function drawGame(game) {
  const button = { "data-command": "new-room", "data-game": game.info.id, onclick: () => openSetup(game, "friend") };
  return h("button.box", button, h("div.cover", {}, cover(game.info.id)), h("b", {}, game.info.name));
}

/**
 * @param {string} id
 * @param {Held} seat
 * @param {() => void} redraw
 */
function drawHeld(id, { game, since }, redraw) {
  const label = text("Give the seat up");
  const forget = async () => {
    const question = text("Give this seat up for good? You will not be able to move in that room.");
    if (await confirmFirst(question, label)) dropSeat(id);
    redraw();
  };
  const button = commandButton({ id: "forget", label, icon: "trash" }, forget, "plain wordless");
  return drawRow(id, game, text("Go back to the game"), formatTime(since), button);
}

/** @param {RoomInfo} room */
function drawOpen(room) {
  const game = findGame(room.game);
  const who = room.seats.flatMap(({ name }) => name ?? []).join(", ");
  const join = who ? text("Join {who}", { who }) : text("Join the game");
  const watch = text("Watch {who}", { who });
  return drawRow(room.id, room.game, room.phase === "waiting" ? join : watch, game && describeRoom(game, room));
}

/**
 * @param {string} id
 * @param {string} game
 * @param {Text} verb
 * @param {Child} facts
 * @param {Child} [button]
 */
function drawRow(id, game, verb, facts, button) {
  const name = findGame(game)?.info.name ?? game;
  const link = h("a", { href: roomAddress(id) }, h("b", {}, name), h("span", {}, verb), h("small", {}, facts));
  return h("li.box", {}, h("div.cover", {}, cover(game)), link, button);
}
