import { commandButton } from "../core/controls.js";
import { fill } from "../core/dom.js";
import { hooks } from "../core/hooks.js";

export function drawNavigation() {
  const buttons = hooks.navigation.map((command) => commandButton(command, command.run, "plain"));
  fill(/** @type {Element} */ (document.querySelector("#navigation")), buttons);
}
