// A room before its game starts: the invitation for those who sit, and a way in for those who do not.

/** @import { Game, RoomAction, RoomInfo, Text, View } from "../types.js" */
/** @import { Connection } from "./connection.js" */
import { commandButton, field, select } from "../core/controls.js";
import { fill, h, refill, svg } from "../core/dom.js";
import { qrCode } from "../core/engine.js";
import { text } from "../core/i18n.js";
import { explain } from "../core/notices.js";
import { go } from "../core/router.js";
import { COPY, copy } from "../play/share.js";
import { dropSeat } from "./held.js";
import { describeRoom, drawPeople } from "./people.js";
import { invitation, isOwnMachineOnly } from "./server.js";
import { nameField, sitDown } from "./start.js";

/** The light border that a reader needs, in modules. */
const QUIET_ZONE = 4;

/**
 * Draws the screen, and gives what brings it up to date.
 * @param {HTMLElement} root
 * @param {Game} game
 * @param {Connection} connection
 * @returns {(view: View, room: RoomInfo, notice: Text | null) => void}
 */
export function showGathering(root, game, connection) {
  const facts = h("p.muted");
  const status = h("p.gathering-status", { role: "status" });
  const people = h("div.seats");
  const way = h("div.box.stacked");
  const problem = h("p.problem", { role: "alert" });
  root.append(
    h("div.page.gathering", {}, h("header", {}, h("h1", {}, game.info.name), facts), way, problem, status, people),
  );

  /** @param {() => unknown} task */
  const attempt = async (task) => {
    try {
      fill(problem);
      await task();
    } catch (error) {
      fill(problem, explain(error));
    }
  };
  return (view, room, notice) => {
    fill(facts, describeRoom(game, room));
    fill(status, notice ?? text("The game starts when every seat is taken."));
    refill(people, [room.seats, room.spectators, room.you], () => drawPeople(view, room));
    const draw = room.you === null ? drawWayIn : drawInvitation;
    refill(way, room.you === null, () => draw(game, connection, attempt));
  };
}

/** @typedef {(game: Game, connection: Connection, attempt: (task: () => unknown) => Promise<void>) => Node[]} Way */

/** @type {Way} */
function drawWayIn(game, connection, attempt) {
  const name = nameField();
  const join = h("button.primary", { "data-command": "join" }, text("Join the game"));
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    // A second press would take a second seat. The form goes once the first is taken.
    if (join.getAttribute("aria-disabled")) return;
    join.setAttribute("aria-disabled", "true");
    await attempt(async () => {
      try {
        connection.takeSeat(await sitDown(connection.id, game.info.id, name.input.value));
      } catch (error) {
        join.removeAttribute("aria-disabled");
        throw error;
      }
    });
  };
  setTimeout(() => (name.input.value ? join : name.input).focus());
  const invited = text("You are invited to play.");
  return [h("h2", {}, invited), h("form.stacked", { onsubmit }, name.element, join)];
}

/** @type {Way} */
function drawInvitation(game, connection, attempt) {
  const link = invitation(connection.id);
  const address = h("input", { readonly: true, name: "invitation", value: link, onfocus: () => address.select() });
  const act = (/** @type {RoomAction} */ action) => attempt(() => connection.act(action));
  const share = () => navigator.share({ url: link }).catch(() => {});
  const leave = () =>
    attempt(() => {
      connection.act({ type: "leave" });
      dropSeat(connection.id);
      go("#/lobby", { replace: true });
    });
  /** @type {[string, Text][]} */
  const levels = game.opponents.map(({ id, name }) => [id, name]);
  const computer = select([["", text("Nobody")], ...levels], "", (player) => {
    if (player) act({ type: "computer", player });
    computer.value = "";
  });
  computer.name = "computer";
  const narrow = text(
    "This link opens only on this computer. For friends on your network, start the server with --listen 0.0.0.0:8327.",
  );
  const ways = h(
    "div.stacked",
    {},
    field(text("Send this link to a friend"), address),
    h(
      "div.row",
      {},
      commandButton(COPY, () => copy(address), "primary"),
      "share" in navigator && commandButton({ id: "share", label: text("Share"), icon: "share" }, share),
    ),
    isOwnMachineOnly() && h("small.muted", {}, narrow),
  );
  return [
    h("div.invitation", {}, ways, drawCode(link)),
    h(
      "div.row.instead",
      {},
      field(text("Or seat the computer"), computer),
      h("button", { "data-command": "leave", onclick: leave }, text("Leave")),
    ),
  ];
}

/** @param {string} link */
function drawCode(link) {
  const rows = qrCode(link);
  const side = rows.length + 2 * QUIET_ZONE;
  const squares = rows.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  const label = text("The link as a QR code");
  const frame = { viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`, role: "img", "aria-label": label };
  return svg("svg.code", frame, svg("path", { d: squares.join("") }));
}
