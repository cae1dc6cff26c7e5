// What the play screen holds when the game runs in a room.

/** @import { Command, RoomAction, RoomInfo, RoomView, Text, View } from "../types.js" */
/** @import { Connection, Report } from "./connection.js" */
import { commandButton } from "../core/controls.js";
import { h, refill, set } from "../core/dom.js";
import { text, tr } from "../core/i18n.js";
import { announce, explain, notify } from "../core/notices.js";
import { setTitle } from "../core/router.js";
import { playSound } from "../core/sound.js";
import { refuse } from "../play/commands.js";
import { movesPanel } from "../play/move-list.js";
import { rulesPanel } from "../play/rules.js";
import { findSaved, roomGameId } from "../play/saved.js";
import { showPlay } from "../play/screen.js";
import { Feed } from "../play/sitting.js";
import { REMATCH } from "../play/status.js";
import { REVIEW, review } from "../study/routes.js";
import { drawPeople } from "./people.js";

class RoomSitting extends Feed {
  /**
   * @param {Connection} connection
   * @param {View} view
   * @param {RoomView} room
   * @param {AbortSignal} signal
   */
  constructor(connection, view, room, signal) {
    super(view, signal);
    this.connection = connection;
    this.room = room;
  }

  /** A game is only shown once its room has been heard of. */
  get info() {
    return /** @type {RoomInfo} */ (this.room.info);
  }

  /** @param {Command} command */
  send(command) {
    this.connection.send(command);
  }

  /** @param {RoomAction} action */
  act(action) {
    try {
      this.connection.act(action);
    } catch (error) {
      refuse(explain(error));
    }
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  steps(from, to) {
    return this.connection.steps(from, to);
  }

  describe() {
    return this.connection.describe();
  }
}

/**
 * Draws the screen, and gives what brings it up to date.
 * @param {HTMLElement} root
 * @param {Connection} connection
 * @param {View} view
 * @param {RoomView} room
 * @param {AbortSignal} signal
 * @returns {(view: View, report: Report) => void}
 */
export function showRoomGame(root, connection, view, room, signal) {
  const sitting = new RoomSitting(connection, view, room, signal);
  const seats = h("div.seats");
  const sequel = h("div.sequel");
  showPlay(root, sitting, {
    panels: [movesPanel(sitting), rulesPanel(sitting)],
    afterGame: () => [sequel],
    notices: [drawTrouble(sitting)],
    seats,
  });
  sitting.watch(() => {
    const { view, info, room, game } = sitting;
    refill(seats, [info, view.turn, view.seats.map(({ name }) => name)], () => drawPeople(view, info));
    refill(sequel, [info.seats, info.next, room.canRematch, info.phase], () => drawSequel(sitting));
    const turn = tr(text("Your move"));
    setTitle(view.can.play ? `● ${turn} · ${tr(game.info.name)}` : game.info.name);
  });
  return (view, { room, news, isCalled }) => {
    sitting.room = room;
    sitting.show(view, news);
    // The other's move has a sound of its own, which is call enough for someone who is looking.
    if (isCalled && (document.hidden || news.length === 0)) playSound("notice");
    for (const item of news) {
      if (item.type === "tell" && item.text.en !== view.remark?.en) notify(item.text);
    }
  };
}

/**
 * A lost connection, or a player who stays away.
 * @param {RoomSitting} sitting
 */
function drawTrouble(sitting) {
  const element = h("div.offer.trouble");
  const gone = text("The player to move has stayed away.");
  const claim = { "data-command": "claim", onclick: () => sitting.act({ type: "claim" }) };
  sitting.watch(() => {
    const { notice, canClaim, link } = sitting.room;
    const words = notice ?? (canClaim && gone);
    set(element, { hidden: !words, "data-link": link });
    const button = () => h("button.primary", claim, text("Claim the win"));
    if (refill(element, words, () => [h("p", {}, words), canClaim && button()]) && words) announce(words);
  });
  return element;
}

/**
 * What can follow the game: a rematch, and a review.
 * @param {RoomSitting} sitting
 */
function drawSequel(sitting) {
  const { info, room, connection } = sitting;
  const { next, you } = info;
  const saved = findSaved(roomGameId(info.id));
  const reviewButton = saved && commandButton(REVIEW, () => review(saved));
  const button = (/** @type {string} */ id, /** @type {Text} */ label, /** @type {RoomAction} */ action) =>
    h(
      "button",
      { "data-command": id, class: id === "rematch" && "primary", onclick: () => sitting.act(action) },
      label,
    );
  if (next) {
    const label = text("Go to the rematch");
    return [commandButton({ ...REMATCH, label }, () => connection.goOnTo(next), "primary"), reviewButton];
  }
  if (you === null) return [];
  if (info.seats[you].rematch) {
    const waiting = text("Waiting for an answer to the rematch.");
    return [h("small", {}, waiting), button("withdraw", text("Withdraw"), { type: "decline" }), reviewButton];
  }
  const who = info.seats.flatMap(({ name, rematch }) => (rematch && name ? [name] : [])).join(", ");
  return [
    who !== "" && h("small", {}, text("{who} would like a rematch.", { who })),
    room.canRematch && button("rematch", REMATCH.label, { type: "rematch" }),
    who !== "" && button("decline", text("Decline"), { type: "decline" }),
    reviewButton,
  ];
}
