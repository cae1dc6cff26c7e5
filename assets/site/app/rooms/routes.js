/** @import { View } from "../types.js" */
/** @import { Report } from "./connection.js" */
import { h, refill } from "../core/dom.js";
import { findGame } from "../core/engine.js";
import { text } from "../core/i18n.js";
import { Refusal } from "../core/refusal.js";
import { addRoute, setTitle } from "../core/router.js";
import { Connection } from "./connection.js";
import { showGathering } from "./gathering.js";
import { LOBBY, showLobby } from "./lobby.js";
import { showRoomGame } from "./playing.js";
import { hasRooms } from "./server.js";

function requireServer() {
  if (!hasRooms) throw new Refusal(text("This site has no server, so it has no rooms."));
}

addRoute(/^\/lobby$/, ({ root, signal }) => {
  requireServer();
  showLobby(root, signal);
});

addRoute(/^\/room\/([a-zA-Z0-9]+)\/?$/, ({ root, params: [id], signal }) => {
  requireServer();
  const door = h("div.empty.stacked", { role: "status" });
  root.append(door);
  /** @type {ReturnType<typeof showGathering> | undefined} */
  let updateGathering;
  /** @type {((view: View, report: Report) => void) | undefined} */
  let updateGame;

  const show = (/** @type {Report} */ report) => {
    const { view, room } = report;
    const game = view && findGame(view.game);
    if (!view || !room.info || !game) {
      const unknown = text("This site has no such game.");
      const words = view ? unknown : room.notice;
      const back = (view || room.link === "closed") && h("a.button", { href: "#/lobby" }, LOBBY);
      refill(door, words, () => [h("h1", {}, words), back]);
    } else if (room.info.phase === "waiting") {
      if (!updateGathering) {
        root.replaceChildren();
        setTitle(game.info.name);
        updateGathering = showGathering(root, game, connection);
      }
      updateGathering(view, room.info, room.notice);
    } else {
      if (!updateGame) {
        root.replaceChildren();
        scrollTo(0, 0);
        updateGame = showRoomGame(root, connection, view, room, signal);
      }
      updateGame(view, report);
    }
  };
  const connection = new Connection(id, show, signal);
});
