// The words around the table: whose turn it is, what has just happened, the hint, and the result.

/** @import { Step, View } from "../types.js" */
/** @import { Command } from "../core/controls.js" */
/** @import { Child } from "../core/dom.js" */
/** @import { Sitting } from "./sitting.js" */
import { fill, h, refill, set } from "../core/dom.js";
import { text, tr } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { announce, notify } from "../core/notices.js";

/** @type {Command} */
export const REMATCH = { id: "rematch", label: text("Rematch"), icon: "again" };
const NOTE_MS = 8000;

/**
 * What happened in a step, after the mover's name.
 * @param {Step} step
 */
export function summarise({ mover_name: who, text: what }) {
  return who ? `${tr(who)}${tr(text(": "))}${tr(what)}` : tr(what);
}

/** @param {Sitting} sitting */
export function drawStatus(sitting) {
  const { name, summary } = sitting.game.info;
  const headline = h("p.headline");
  const progress = h("span.progress");
  const notes = h("div.notes");
  // A game for one has no rival to show what is being played for.
  const goal = sitting.view.seats.length === 1 && h("p.goal", {}, summary);
  const recent = h("p.recent");
  const prompt = h("p.detail");
  const top = h("div.status-top", {}, headline, progress, notes);
  const element = h("section.status", {}, h("h1", {}, name), top, goal, recent, prompt);
  sitting.watch(() => {
    const { view } = sitting;
    const words = headlineOf(view);
    const steps = view.recent.filter((step) => summarise(step) !== tr(words));
    set(element, { "data-next": view.waiting, "data-thinking": view.thinking !== null });
    fill(headline, words);
    fill(progress, view.thinking?.progress);
    fill(prompt, view.can.play && view.scene.prompt);
    refill(notes, view.notes, () => view.notes.map(drawNote));
    refill(recent, steps, () => steps.map((step) => h("span", {}, summarise(step), " ")));
    recent.scrollTop = recent.scrollHeight;
    // It only ever grows, so that the table under it does not jump from turn to turn.
    if (element.isConnected) element.style.minHeight = `${element.offsetHeight}px`;
  });
  addEventListener("resize", () => element.style.removeProperty("min-height"), { signal: sitting.signal });
  return element;
}

/** @param {View} view */
function headlineOf({ thinking, paused, outcome, status }) {
  if (thinking?.forHint) return text("Looking for a hint");
  if (paused) return text("Paused");
  return outcome ? text("Game over") : status;
}

/** @param {View["notes"][number]} note */
function drawNote({ kind, label, text: why }) {
  return h("button", { "data-note": kind, title: why, onclick: () => notify(why, { ms: NOTE_MS }) }, label);
}

/** @param {Sitting} sitting */
export function drawHint(sitting) {
  const element = h("div.advice");
  sitting.watch(() => {
    const { hint } = sitting.view;
    element.hidden = !hint;
    if (refill(element, hint, () => hint && [icon("hint"), h("p", {}, hint.text)]) && hint) announce(hint.text);
  });
  return element;
}

/**
 * Why the game has stopped, or else the last thing that happened other than a step.
 * @param {Sitting} sitting
 */
export function drawRemark(sitting) {
  const element = h("p.remark");
  sitting.watch(() => {
    const { fault, remark, offer, outcome } = sitting.view;
    const words = fault ?? (offer || outcome ? null : remark);
    set(element, { hidden: !words, "data-fault": fault !== null });
    if (refill(element, words, () => words) && fault) announce(fault);
  });
  return element;
}

/**
 * @param {Sitting} sitting
 * @param {() => Child[]} drawButtons
 */
export function drawResult(sitting, drawButtons) {
  const element = h("div.result");
  sitting.watch(() => {
    const { outcome, you, remark } = sitting.view;
    set(element, { hidden: !outcome, "data-verdict": you !== null && outcome?.verdicts[you] });
    const draw = () => outcome && [h("p", {}, outcome.text), remark && h("small", {}, remark), ...drawButtons()];
    refill(element, outcome && [outcome, remark], draw);
  });
  return element;
}
