// The screen on which a game is played. It draws a sitting's view, and sends it commands.

/** @import { Badges, Step, View } from "../types.js" */
/** @import { Child } from "../core/dom.js" */
/** @import { Panel } from "./panels.js" */
/** @import { Sitting } from "./sitting.js" */
import { showIcon } from "../art/index.js";
import { h, set } from "../core/dom.js";
import { text, tr } from "../core/i18n.js";
import { announce } from "../core/notices.js";
import { setTitle } from "../core/router.js";
import { playSound } from "../core/sound.js";
import { hintBadges } from "../scene/badges.js";
import { SceneView } from "../scene/view.js";
import { drawClocks } from "./clocks.js";
import { drawOffer, refuse, send } from "./commands.js";
import { drawPanels } from "./panels.js";
import { drawSeats } from "./seats.js";
import { stepsIn } from "./sitting.js";
import { drawHint, drawRemark, drawResult, drawStatus, summarise } from "./status.js";
import { drawToolbar } from "./toolbar.js";

/**
 * @typedef {object} Trimmings What differs between a game in this tab and one on a server.
 * @property {(Panel | false)[]} panels
 * @property {() => Child[]} afterGame The buttons beside the result.
 * @property {Child[]} [notices] Shown with the result and the offers.
 * @property {HTMLElement} [seats] In place of the usual list of who sits where.
 * @property {() => void} [newGame]
 * @property {() => Badges | undefined} [badges] Written on the table while no hint is.
 */

/**
 * @param {HTMLElement} root
 * @param {Sitting} sitting
 * @param {Trimmings} trimmings
 */
export function showPlay(root, sitting, { panels, afterGame, notices = [], seats, newGame, badges }) {
  const { name } = sitting.game.info;
  const play = (/** @type {string} */ input) => {
    // A tap on a table that is busy hurries it.
    if (sitting.view.can.pause) send(sitting, { type: "skip" });
    else send(sitting, { type: "play", input });
  };
  const table = new SceneView({ game: sitting.view.game, title: name, onMove: play, onRefuse: refuse });
  const stage = h("div.stage", {}, table.element);
  const messages = [drawResult(sitting, afterGame), drawOffer(sitting), drawRemark(sitting), drawHint(sitting)];
  const screen = h(
    "div.play",
    { "data-game": sitting.view.game },
    drawStatus(sitting),
    drawClocks(sitting),
    stage,
    h("div.dock", {}, notices, messages, drawToolbar(sitting, newGame)),
    seats ?? drawSeats(sitting),
    drawPanels(
      sitting,
      panels.filter((panel) => panel !== false),
    ),
  );
  setTitle(name);
  showIcon(sitting.view.game, sitting.signal);
  root.append(screen);
  const measure = () => screen.style.setProperty("--above", `${stage.offsetTop}px`);
  sitting.watch(measure);
  addEventListener("resize", measure, { signal: sitting.signal });
  showOn(table, sitting, badges);
  tellOf(sitting);
  // A dialog that is about to close would take the focus back.
  setTimeout(() => document.querySelector("dialog[open]") || table.focus());
  document.addEventListener("keydown", (event) => table.steer(event), { signal: sitting.signal });
}

/**
 * @param {SceneView} table
 * @param {Sitting} sitting
 * @param {Trimmings["badges"]} otherBadges
 */
function showOn(table, sitting, otherBadges) {
  const choose = (/** @type {number} */ seat) => {
    playSound("select");
    send(sitting, { type: "chooseSeat", seat });
  };
  let shown = "";
  sitting.watch((news) => {
    const { scene, can, hint, spin, seats, waiting, ply, passTo } = sitting.view;
    const badges = hint ? hintBadges(hint) : (otherBadges?.() ?? new Map());
    const showing = JSON.stringify([scene, can.play, [...badges], spin, waiting, ply, passTo]);
    if (showing === shown) return;
    shown = showing;
    const sides = seats.map(({ name }, seat) => ({ id: `seat:${seat}`, label: name, run: () => choose(seat) }));
    const choices = waiting === "seat" ? sides : handOver(sitting);
    const steps = stepsIn(news);
    const cue = steps.find((step) => step.cue === "dice")?.cue;
    table.show(scene, { live: can.play, badges, animated: steps.length > 0, cue, choices });
    if (spin) table.spin(spin.lamp, spin.stopsAt - sitting.now);
    set(table.element, { "data-next": waiting, "data-ply": ply });
  });
}

/**
 * The button that the next person presses once they have the screen.
 * @param {Sitting} sitting
 */
function handOver(sitting) {
  const { passTo, seats } = sitting.view;
  if (passTo === null) return undefined;
  const who = tr(seats[passTo].name);
  const label = text("I am {who}", { who });
  return [{ id: "reveal", label, run: () => send(sitting, { type: "reveal" }) }];
}

/**
 * Sounds what happens, and has a screen reader say it.
 * @param {Sitting} sitting
 */
function tellOf(sitting) {
  let before = sitting.view;
  sitting.watch((news) => {
    const { view } = sitting;
    for (const item of news) {
      if (item.type === "show") announce(summarise(item.step));
      if (item.type === "tell") announce(item.text);
      const sounds = item.type === "show" ? soundsOf(item.step, view) : [item.type === "tell" ? "notice" : endOf(view)];
      for (const sound of sounds) playSound(sound);
    }
    const hasMoved = view.ply !== before.ply || view.waiting !== before.waiting;
    if (hasMoved && !sitting.isRunning) announce([view.status, view.scene.prompt ?? ""].map(tr).join(" ").trim());
    before = view;
  });
}

/**
 * @param {Step} step
 * @param {View} view
 */
function soundsOf({ cue, mover, automated }, { seats }) {
  const byComputer = !automated && typeof mover === "number" && seats[mover].player !== "human";
  if (cue === "move") return [byComputer ? "computer" : "select"];
  return byComputer ? [cue, "computer"] : [cue];
}

/** @param {View} view */
function endOf({ outcome, you }) {
  const verdicts = (you === null ? outcome?.verdicts : outcome?.verdicts.slice(you, you + 1)) ?? [];
  if (verdicts.includes("win")) return "win";
  return verdicts.includes("loss") ? "lose" : "draw";
}
