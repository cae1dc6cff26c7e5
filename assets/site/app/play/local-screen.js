// What the play screen holds when the game runs in this tab.

/** @import { Saved } from "./saved.js" */
import { commandButton } from "../core/controls.js";
import { text } from "../core/i18n.js";
import { notify } from "../core/notices.js";
import { memory } from "../core/profile.js";
import { go } from "../core/router.js";
import { learnerBadges, learnerPanel } from "../extras/learner.js";
import { oddsPanel } from "../extras/odds.js";
import { tellOfPurse } from "../extras/purse.js";
import { tablePanel } from "../extras/table.js";
import { REVIEW, review } from "../study/routes.js";
import { LocalSitting } from "./local.js";
import { movesPanel } from "./move-list.js";
import { rulesPanel } from "./rules.js";
import { findSaved, watchSaved } from "./saved.js";
import { showPlay } from "./screen.js";
import { openSetup } from "./setup.js";
import { sharePanel } from "./share.js";
import { rematch } from "./start.js";
import { statisticsPanel } from "./statistics.js";
import { REMATCH } from "./status.js";

/**
 * @param {HTMLElement} root
 * @param {Saved} saved
 * @param {AbortSignal} signal
 */
export function showLocalGame(root, saved, signal) {
  const sitting = new LocalSitting(saved, signal);
  const { game } = sitting;
  const reviewButton = () => commandButton(REVIEW, () => review(sitting.saved));
  showPlay(root, sitting, {
    panels: [
      movesPanel(sitting),
      rulesPanel(sitting, sitting.match.view().seed),
      game.extras.includes("memory") && learnerPanel(sitting),
      game.extras.includes("odds") && oddsPanel(sitting),
      game.extras.includes("table") && tablePanel(sitting),
      statisticsPanel(game),
      sharePanel(sitting),
    ],
    afterGame: () => [commandButton(REMATCH, () => rematch(sitting), "primary"), reviewButton()],
    newGame: () => openSetup(game),
    badges: () => learnerBadges(sitting),
  });
  memory.watch(() => sitting.show(sitting.view), signal);
  tellOfPurse(sitting);
  if (sitting.view.clock) yieldToOtherTabs(sitting);
}

/**
 * Leaves a timed game that another tab has played on in or deleted, or its flag would fall here.
 * @param {LocalSitting} sitting
 */
function yieldToOtherTabs(sitting) {
  watchSaved(() => {
    const stored = findSaved(sitting.saved.id);
    const isSame = stored?.ply === sitting.saved.ply && Boolean(stored.result) === Boolean(sitting.saved.result);
    if (isSame || sitting.view.outcome) return;
    go("#/games", { replace: true });
    const message = text("Another tab has taken over that game.");
    notify(message, { ms: 12_000 });
  }, sitting.signal);
}
