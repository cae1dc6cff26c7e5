// Who is in a room, and what it is playing.

/** @import { Game, RoomInfo, RoomSeat, Text, View } from "../types.js" */
import { h } from "../core/dom.js";
import { formatNumber, text, textIn, tr } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { writeClock } from "../play/clock-field.js";
import { describeOptions } from "../play/options.js";

/**
 * The clock and the options that are not as usual, in a line.
 * @param {Game} game
 * @param {RoomInfo} room
 */
export function describeRoom(game, { clock, options }) {
  const usual = new Map(game.info.options.map((spec) => [spec.key, `${spec.default}`]));
  const chosen = Object.fromEntries(Object.entries(options).filter(([key, value]) => `${value}` !== usual.get(key)));
  const time = clock ? writeClock(clock.initial_ms, clock.increment_ms) : text("No clock");
  const facts = describeOptions(game, chosen).map(([label, value]) => `${tr(label)}: ${tr(value)}`);
  return [tr(time), ...facts].join(" · ");
}

/**
 * @param {View} view
 * @param {RoomInfo} room
 */
export function drawPeople(view, room) {
  const count = formatNumber(room.spectators);
  const watching = text("{count} watching", { count });
  const seats = room.seats.map((seat, at) => drawPerson(view, room, seat, at));
  return [...seats, room.spectators > 0 && h("p.audience.muted", {}, watching)];
}

/**
 * @param {View} view
 * @param {RoomInfo} room
 * @param {RoomSeat} seat
 * @param {number} at
 */
function drawPerson(view, room, seat, at) {
  const { name, playerName } = view.seats[at];
  const isPerson = seat.player === "human";
  const [presence, inWords] = presenceOf(seat, view.seats[at].hasLeft, at === room.you);
  return h(
    "div.seat",
    { "data-in-play": room.phase === "playing" && at === view.turn, "data-presence": presence },
    icon(isPerson ? "person" : "computer"),
    h("span", {}, [name, inWords].flatMap((words) => (words ? tr(words) : [])).join(" · ")),
    h(
      "b",
      {},
      h("bdi", {}, seat.open ? textIn("seat", "Open") : (seat.name ?? playerName)),
      room.round > 1 && h("i.score", {}, formatNumber(seat.score)),
    ),
  );
}

/**
 * @param {RoomSeat} seat
 * @param {boolean} hasLeft
 * @param {boolean} isYours
 * @returns {[string | null, Text | null]}
 */
function presenceOf({ open, player, connected }, hasLeft, isYours) {
  if (hasLeft) return ["away", text("Left the game")];
  if (open || player !== "human") return [null, null];
  if (isYours) return ["here", text("You")];
  return connected ? ["here", text("Online")] : ["away", text("Away")];
}
