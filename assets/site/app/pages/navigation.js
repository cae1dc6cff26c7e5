import { commandButton } from "../core/controls.js";
import { fill } from "../core/dom.js";
import { go } from "../core/router.js";
import { LEARN } from "../learn/routes.js";
import { OPEN, openPicker } from "../play/open.js";
import { hasRooms } from "../rooms/server.js";
import { PLAY_A_FRIEND } from "../rooms/start.js";
import { MY_GAMES } from "../library/page.js";
import { openSettings, SETTINGS } from "./settings.js";

export function drawNavigation() {
  fill(
    /** @type {Element} */ (document.querySelector("#navigation")),
    hasRooms && commandButton({ id: "lobby", label: PLAY_A_FRIEND, icon: "people" }, () => go("#/lobby"), "plain"),
    commandButton({ id: "learn", label: LEARN, icon: "puzzle" }, () => go("#/learn"), "plain"),
    commandButton({ id: "library", label: MY_GAMES, icon: "library" }, () => go("#/games"), "plain"),
    commandButton({ id: "open", label: OPEN, icon: "open" }, openPicker, "plain"),
    commandButton({ id: "settings", label: SETTINGS, icon: "settings" }, openSettings, "plain"),
  );
}
