/** @import { Game } from "../types.js" */
import { cover } from "../art/index.js";
import { h, refill } from "../core/dom.js";
import { games } from "../core/engine.js";
import { text, tr } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { addRoute } from "../core/router.js";
import { extraLinks } from "../extras/pages.js";
import { LESSON, lessonAddress } from "../learn/routes.js";
import { gameInProgress, listSaved, watchSaved } from "../play/saved.js";
import { NEW_GAME, openSetup } from "../play/setup.js";
import { hasRooms } from "../rooms/server.js";
import { PLAY_A_FRIEND } from "../rooms/start.js";
import { boardLink } from "../study/routes.js";

addRoute(/^\/$/, ({ root, signal }) => {
  const shelf = h("ul.shelf", { "data-count": games.length });
  watchSaved(() => {
    const saved = listSaved();
    const going = games.map(({ info }) => gameInProgress(info.id, saved) !== undefined);
    refill(shelf, going, () => games.map((game, at) => drawTile(game, going[at])));
  }, signal);
  const promise = text("No account and no ads. Your games stay on this device, and it all works offline.");
  const friend = h("a.button", { href: "#/lobby", "data-command": "friend" }, icon("people"), PLAY_A_FRIEND);
  root.append(
    h(
      "div.page.home",
      {},
      h("header.hero", {}, h("h1", {}, text("Your move.")), h("p", {}, promise), hasRooms && friend),
      shelf,
    ),
  );
});

/**
 * @param {Game} game
 * @param {boolean} isGoingOn
 */
function drawTile(game, isGoingOn) {
  const { id, name, summary } = game.info;
  const verb = isGoingOn ? text("Continue") : text("Play");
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
      game.hasLesson &&
        h(
          "a.button",
          { href: lessonAddress(game), "aria-label": `${tr(LESSON)}: ${tr(name)}`, title: LESSON },
          icon("lesson"),
        ),
      extraLinks(game),
      boardLink(game),
    ),
  );
}
