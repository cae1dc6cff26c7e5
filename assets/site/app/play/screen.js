// The screen on which a game is played.

/** @import { Step, Text } from "../types.js" */
/** @import { Session } from "./session.js" */
import { select } from "../core/controls.js";
import { h, refill, set } from "../core/dom.js";
import { hooks } from "../core/hooks.js";
import { text, tr } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { announce, explain, notify } from "../core/notices.js";
import { Refusal } from "../core/refusal.js";
import { setTitle } from "../core/router.js";
import { settings } from "../core/settings.js";
import { playSound } from "../core/sound.js";
import { Table } from "../scene/table.js";
import { drawPanels } from "./panels.js";
import { drawAdvice, drawResult, drawStatus, summarise } from "./status.js";
import { drawToolbar } from "./toolbar.js";

const REFUSAL_MS = 2500;

/**
 * @param {HTMLElement} root
 * @param {Session} session
 */
export function showPlay(root, session) {
  const { name } = session.game.info;
  const table = drawTable(session);
  setTitle(name);
  root.append(
    h(
      "div.play",
      { "data-game": session.view.game },
      drawStatus(session),
      h("div.stage", {}, table.element),
      h("div.dock", {}, drawResult(session), drawAdvice(session), drawToolbar(session)),
      drawSeats(session),
      drawPanels(session),
    ),
  );
  showOn(table, session);
  tellOf(session);
  for (const shown of hooks.shown) shown(session, session.signal);
  session.start();
}

/** @param {Session} session */
function drawTable(session) {
  const refuse = (/** @type {Text | string} */ why) => {
    playSound("refused");
    notify(why, { problem: true, ms: REFUSAL_MS });
  };
  const onMove = (/** @type {string} */ id) => {
    if (session.isRunning) return session.skip();
    try {
      session.play(id);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refuse(explain(error));
    }
  };
  const table = new Table({ title: session.game.info.name, onMove, onRefuse: refuse });
  session.leadUp = (step, after, signal) => table.leadUpTo(step, after.scene, settings.beatMs, signal);
  return table;
}

/**
 * @param {Table} table
 * @param {Session} session
 */
function showOn(table, session) {
  /** @type {unknown[]} */
  let shown = [];
  session.watch((step) => {
    const { view, badges, isLive } = session;
    const showing = [view, badges, isLive];
    if (showing.every((part, at) => part === shown[at])) return;
    shown = showing;
    const sit = (/** @type {{ name: Text }} */ { name }, /** @type {number} */ seat) => ({
      id: `seat:${seat}`,
      label: name,
      run: () => {
        playSound("select");
        session.edit((match) => match.call("chooseSeat", seat));
      },
    });
    const choices = view.next === "seat" ? view.seats.map(sit) : undefined;
    table.show(view.scene, { live: isLive, badges, animated: step !== undefined, choices });
    set(table.element, { "data-next": view.next, "data-ply": view.ply });
  });
}

/**
 * Sounds each step, and has a screen reader say it.
 * @param {Session} session
 */
function tellOf(session) {
  let { ply, next } = session.view;
  session.watch((step) => {
    const { view } = session;
    if (view.ply === ply && view.next === next) return;
    if (step) {
      announce(summarise(step));
      for (const sound of soundsOf(step, session)) playSound(sound);
    }
    if (!session.isRunning) announce([view.status, view.scene.prompt ?? ""].map(tr).join(" ").trim());
    if (view.outcome && next !== "over") {
      const verdicts = view.person === null ? view.outcome.verdicts : [view.outcome.verdicts[view.person]];
      playSound(verdicts.includes("win") ? "win" : verdicts.includes("loss") ? "lose" : "draw");
    }
    ({ ply, next } = view);
  });
}

/**
 * @param {Step} step
 * @param {Session} session
 */
function soundsOf({ cue, mover, automated }, { view }) {
  const byComputer = !automated && typeof mover === "number" && view.seats[mover].player !== "human";
  if (cue === "move") return [byComputer ? "computer" : "select"];
  return byComputer ? [cue, "computer"] : [cue];
}

/**
 * Who sits where. Any seat can change hands in the middle of a game.
 * @param {Session} session
 */
function drawSeats(session) {
  const list = h("div.seats");
  const opponents = session.game.opponents.map(({ id, name }) => /** @type {[string, Text]} */ ([id, name]));
  session.watch(() => {
    const { seats, seat: inPlay, next } = session.view;
    const focused = [...list.querySelectorAll("select")].findIndex((menu) => menu === document.activeElement);
    const drawSeat = (
      /** @type {(typeof seats)[number]} */ { name, player, playerName },
      /** @type {number} */ seat,
    ) => {
      const isPerson = player === "human";
      const person = isPerson ? playerName : text("Person", "人", "真人");
      const handOver = (/** @type {string} */ id) => session.edit((match) => match.call("setPlayer", seat, id));
      const menu = select([["human", person], ...opponents], player, handOver);
      menu.disabled = next === "over";
      const title = seats.length > 1 ? name : text("Player", "プレイヤー", "玩家");
      return h("label.seat", {}, icon(isPerson ? "person" : "computer"), h("span", {}, title), menu);
    };
    list.hidden = next === "seat";
    if (refill(list, [seats, next === "over"], () => seats.map(drawSeat)))
      list.querySelectorAll("select")[focused]?.focus();
    [...list.children].forEach((element, seat) => element.toggleAttribute("data-in-play", seat === inPlay));
  });
  return list;
}
