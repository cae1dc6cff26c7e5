// Making a room from the new-game form, and sitting down in one.

/** @import { Game } from "../types.js" */
/** @import { Setup } from "../play/start.js" */
import { checkbox, field } from "../core/controls.js";
import { h } from "../core/dom.js";
import { readClock } from "../core/engine.js";
import { text, tr } from "../core/i18n.js";
import { go } from "../core/router.js";
import { ownSeat } from "../play/start.js";
import { holdings, holdSeat, rememberName } from "./held.js";
import { createRoom, roomAddress, sit } from "./server.js";

export const PLAY_A_FRIEND = text("Play a friend");
const GUEST = text("Guest");

export function nameField() {
  const input = h("input", { name: "name", value: holdings().name, placeholder: GUEST, autocomplete: "nickname" });
  return { input, element: field(text("Your name"), input) };
}

/**
 * Takes a seat, and gives its token.
 * @param {string} room
 * @param {string} game
 * @param {string} typedName
 * @param {number} [seat]
 */
export async function sitDown(room, game, typedName, seat) {
  const { token } = await sit(room, typedName.trim() || tr(GUEST), seat);
  rememberName(typedName.trim());
  holdSeat(room, game, token);
  return token;
}

/**
 * What the new-game form asks for a room, and how it then starts.
 * @param {Game} game
 */
export function roomFields(game) {
  const name = nameField();
  let isPublic = false;
  const listed = text("List the room in the lobby");
  const element = h(
    "div.stacked",
    {},
    name.element,
    checkbox(listed, isPublic, (checked) => (isPublic = checked)),
  );
  /** @type {(setup: Setup, seats: number) => Promise<void>} */
  const start = async ({ options, clock, seat }, seats) => {
    const room = { game: game.info.id, options, clock: clock ? readClock(clock) : null, public: isPublic };
    const { id } = await createRoom(room);
    await sitDown(id, game.info.id, name.input.value, ownSeat(seat, seats));
    go(roomAddress(id));
  };
  return { element, start };
}
