// The clocks' faces. The session keeps the time, and says when a flag falls.

/** @import { Seat } from "../types.js" */
/** @import { Sitting } from "./sitting.js" */
import { h, refill, set } from "../core/dom.js";
import { clockFace } from "../core/engine.js";
import { text, tr } from "../core/i18n.js";
import { announce } from "../core/notices.js";
import { playSound } from "../core/sound.js";

const TICK_MS = 100;
/** Time is low at this share of what a seat starts with, within these bounds. */
const LOW = { share: 1 / 8, leastMs: 10_000, mostMs: 60_000 };

/** @param {Sitting} sitting */
export function drawClocks(sitting) {
  const { clock, seats } = sitting.view;
  if (!clock) return false;
  const bounded = Math.min(Math.max(clock.initial_ms * LOW.share, LOW.leastMs), LOW.mostMs);
  const lowMs = Math.min(bounded, clock.initial_ms / 2);
  const faces = seats.map((_, seat) => drawFace(sitting, seat, lowMs));
  const tick = () => faces.forEach(({ update }) => update());
  const ticking = setInterval(tick, TICK_MS);
  sitting.signal.addEventListener("abort", () => clearInterval(ticking));
  sitting.watch(tick);
  return h(
    "div.clocks",
    {},
    faces.map(({ element }) => element),
  );
}

/**
 * @param {Sitting} sitting
 * @param {number} at
 * @param {number} lowMs
 */
function drawFace(sitting, at, lowMs) {
  const label = h("span");
  const time = h("b");
  const element = h("div.clock", { role: "timer" }, label, time);
  let hasWarned = false;
  const update = () => {
    const { seats, you, clock, can } = sitting.view;
    const seat = seats[at];
    const ms = timeLeft(seat, sitting.now);
    const isRunning = seat.runsFrom !== null;
    const share = Math.min(ms / (clock?.initial_ms ?? 1), 1).toFixed(3);
    refill(label, seat.name, () => seat.name);
    refill(time, clockFace(ms), () => clockFace(ms));
    set(element, { "data-running": isRunning, "data-low": ms < lowMs, style: { "--left": share } });
    const isOwn = you === at || (can.handOver && seat.player === "human");
    if (ms < lowMs && isRunning && isOwn && !hasWarned) {
      hasWarned = true;
      playSound("hurry");
      const who = tr(seat.name);
      announce(text("{who} is short of time.", { who }));
    }
    // An increment may lift a clock just over the line at every move.
    if (ms > 2 * lowMs) hasWarned = false;
  };
  return { element, update };
}

/**
 * @param {Seat} seat
 * @param {number} now
 */
function timeLeft({ clockMs, runsFrom }, now) {
  const run = runsFrom === null ? 0 : Math.max(now - runsFrom, 0);
  return Math.max((clockMs ?? 0) - run, 0);
}
