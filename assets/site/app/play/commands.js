// Sending commands, and asking first about those that end a game.

/** @import { Command, OfferKind, Text } from "../types.js" */
/** @import { Sitting } from "./sitting.js" */
import { CANCEL, openDialog } from "../core/dialog.js";
import { h, refill } from "../core/dom.js";
import { text, tr } from "../core/i18n.js";
import { explain, notify, report } from "../core/notices.js";
import { Refusal } from "../core/refusal.js";
import { playSound } from "../core/sound.js";

const REFUSAL_MS = 2500;
export const RESIGN = text("Resign");

/** @param {Text | string} why */
export function refuse(why) {
  playSound("refused");
  notify(why, { problem: true, ms: REFUSAL_MS });
}

/**
 * Sends a command, and tells the player if it is refused.
 * @param {Sitting} sitting
 * @param {Command} command
 */
export async function send(sitting, command) {
  try {
    await sitting.send(command);
  } catch (error) {
    if (error instanceof Refusal) refuse(explain(error));
    else report(error);
  }
}

/** @param {Sitting} sitting */
export function askToResign(sitting) {
  const { seats, can } = sitting.view;
  const question = can.resign.length > 1 ? text("Who resigns?") : text("Resign this game?");
  const label = (/** @type {string} */ who) => (seats.length > 1 ? text("{who} resigns", { who }) : RESIGN);
  askForSeat(sitting, question, can.resign, label, (seat) => ({ type: "resign", seat }));
}

/** @param {Sitting} sitting */
export function askToOfferDraw(sitting) {
  const question = text("Offer a draw?");
  const label = (/** @type {string} */ who) => text("{who} offers", { who });
  askForSeat(sitting, question, sitting.view.can.offerDraw, label, (seat) => ({ type: "offer", seat, kind: "draw" }));
}

/**
 * Asks a question that has a button for each seat that could answer it.
 * @param {Sitting} sitting
 * @param {Text} question
 * @param {number[]} seats
 * @param {(name: string) => Text} label
 * @param {(seat: number) => Command} command
 */
function askForSeat(sitting, question, seats, label, command) {
  const button = (/** @type {number} */ seat) => {
    const onclick = () => {
      dialog.close();
      send(sitting, command(seat));
    };
    const name = tr(sitting.view.seats[seat].name);
    return h("button.primary", { "data-command": "confirm", "data-seat": seat, onclick }, label(name));
  };
  const no = h("button", { autofocus: true, onclick: () => dialog.close() }, CANCEL);
  const dialog = openDialog(question, h("footer.wrapping", {}, no, seats.map(button)));
}

/**
 * The offer that stands, with the buttons that answer it.
 * @param {Sitting} sitting
 */
export function drawOffer(sitting) {
  const element = h("div.offer");
  /** @type {(id: string, label: Text, command: Command) => HTMLElement} */
  const button = (id, label, command) =>
    h(
      "button",
      { "data-command": id, class: id === "accept" && "primary", onclick: () => send(sitting, command) },
      label,
    );
  const draw = () => {
    const { offer, can, seats, you } = sitting.view;
    if (!offer) return [];
    const words = h("p", {}, describeOffer(offer.kind, tr(seats[offer.agreed[0]].name)));
    if (can.answerOffer.length > 0) {
      const [seat] = can.answerOffer;
      const who = tr(seats[seat].name);
      const accept = can.answerOffer.length > 1 ? text("{who} accepts", { who }) : text("Accept");
      return [
        words,
        button("decline", text("Decline"), { type: "decline", seat }),
        button("accept", accept, { type: "offer", seat, kind: offer.kind }),
      ];
    }
    const withdraw = text("Withdraw");
    return [words, you !== null && button("withdraw", withdraw, { type: "decline", seat: you })];
  };
  sitting.watch(() => {
    const { offer, can } = sitting.view;
    element.hidden = !offer;
    refill(element, [offer, can.answerOffer], draw);
  });
  return element;
}

/**
 * @param {OfferKind} kind
 * @param {string} who
 */
function describeOffer(kind, who) {
  return kind === "draw" ? text("{who} offers a draw.", { who }) : text("{who} asks to take a move back.", { who });
}
