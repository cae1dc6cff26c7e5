/** @import { Seat, Text } from "../types.js" */
/** @import { Sitting } from "./sitting.js" */
import { select } from "../core/controls.js";
import { h, refill } from "../core/dom.js";
import { text } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { send } from "./commands.js";

/**
 * Who sits where. At one's own screen, any seat can change hands in the middle of a game.
 * @param {Sitting} sitting
 */
export function drawSeats(sitting) {
  const list = h("div.seats");
  sitting.watch(() => {
    const { seats, turn, waiting, can } = sitting.view;
    const focused = [...list.querySelectorAll("select")].findIndex((menu) => menu === document.activeElement);
    const source = [
      seats.map(({ name, player, playerName, hasLeft }) => [name, player, playerName, hasLeft]),
      can.handOver,
      waiting === "over",
    ];
    list.hidden = waiting === "seat";
    if (refill(list, source, () => seats.map((seat, at) => drawSeat(sitting, seat, at)))) {
      list.querySelectorAll("select")[focused]?.focus();
    }
    [...list.children].forEach((element, seat) => element.toggleAttribute("data-in-play", seat === turn));
  });
  return list;
}

/**
 * @param {Sitting} sitting
 * @param {Seat} seat
 * @param {number} at
 */
function drawSeat(sitting, { name, player, playerName, hasLeft }, at) {
  const { seats, can, waiting } = sitting.view;
  const isPerson = player === "human";
  const title = seats.length > 1 ? name : text("Player");
  const heading = [icon(isPerson ? "person" : "computer"), h("span", {}, title)];
  if (hasLeft) return h("div.seat", {}, heading, h("b", {}, text("Left the game")));
  if (!can.handOver) return h("div.seat", {}, heading, h("b", {}, playerName));
  /** @type {[string, Text][]} */
  const players = sitting.game.opponents.map(({ id, name }) => [id, name]);
  players.unshift(["human", isPerson ? playerName : text("Person")]);
  const menu = select(players, player, (player) => send(sitting, { type: "handOver", seat: at, player }));
  menu.disabled = waiting === "over";
  return h("label.seat", {}, heading, menu);
}
