import { games, Match } from "../core/engine.js";
import { text } from "../core/i18n.js";
import { notify } from "../core/notices.js";
import { Refusal } from "../core/refusal.js";
import { addRoute, go } from "../core/router.js";
import { showSharedPuzzle } from "../learn/routes.js";
import { showLocalGame } from "./local-screen.js";
import { showMatch } from "./open.js";
import { addressOf, findSaved, gameInProgress } from "./saved.js";
import { lastSetup, startAsSetUp } from "./start.js";

addRoute(/^\/play\/([^/]+)$/, ({ params: [id] }) => {
  const game = games.find(({ info }) => encodeURIComponent(info.id) === id);
  if (!game) throw new Refusal(text("This site has no such game."));
  const going = gameInProgress(game.info.id);
  if (going) go(addressOf(going), { replace: true });
  else startAsSetUp(game, lastSetup(game), { replace: true });
});

addRoute(/^\/play\/([^/]+)\/(\w+)$/, ({ root, params: [game, id], signal }) => {
  const saved = findSaved(id);
  if (saved) return showLocalGame(root, saved, signal);
  const message = text("That game is not saved in this browser. To send a game to someone, use Share.");
  notify(message, { problem: true });
  go(`#/play/${game}`, { replace: true });
});

// Any fragment that is not one of the page's own paths can only have been meant as a link.
addRoute(/^([^/].*)$/s, (visit) => {
  const match = Match.fromLink(visit.params[0]);
  if (match.isPuzzle()) showSharedPuzzle(visit, match.link());
  else showMatch(match, { replace: true });
});
