// The screen on which a puzzle is solved or a lesson is played. It carries out the engine's effects.

/** @import { Badges, ExerciseAction, ExerciseCommand, ExerciseEffect, ExerciseView } from "../types.js" */
/** @import { Exercise } from "../core/engine.js" */
/** @import { IconName } from "../core/icons.js" */
/** @import { Visit } from "../core/router.js" */
import { commandButton, field } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { fill, h, refill, set } from "../core/dom.js";
import { judgeMove } from "../core/engine.js";
import { text, tr } from "../core/i18n.js";
import { runJob } from "../core/jobs.js";
import { announce, report } from "../core/notices.js";
import { progress } from "../core/profile.js";
import { go, setTitle } from "../core/router.js";
import { playSound } from "../core/sound.js";
import { refuse } from "../play/commands.js";
import { addressOfLink, COPY, copy } from "../play/share.js";
import { summarise } from "../play/status.js";
import { SceneView } from "../scene/view.js";
import { studyMatch } from "../study/routes.js";
import { today } from "./progress.js";

/** @type {Record<ExerciseAction, IconName>} */
const ICONS = {
  hint: "hint",
  retry: "undo",
  reveal: "flag",
  continue: "play",
  next: "next",
  analyse: "chart",
  play: "play",
};
const CHECKING = text("Checking…");

export class ExerciseScreen {
  #headline = h("p.headline");
  #words = h("p.said");
  #facts = h("p.detail");
  #recent = h("p.recent");
  #buttons = h("div.toolbar");
  #element = h("div.play.exercise");
  #drawn = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #alarm;

  /**
   * @param {Visit} visit
   * @param {Exercise} exercise
   * @param {string} sequel The address of the next puzzle.
   */
  constructor({ root, signal }, exercise, sequel) {
    const { title, game } = exercise.view();
    this.exercise = exercise;
    this.signal = signal;
    this.sequel = sequel;
    this.table = new SceneView({
      game,
      title,
      onMove: (input) => this.#send({ type: "play", input }),
      onRefuse: refuse,
    });
    this.stage = h("div.stage", {}, this.table.element);
    const status = h("section.status", {}, h("h1", {}, title), this.#headline, this.#words, this.#facts, this.#recent);
    set(this.#element, { "data-game": game });
    fill(this.#element, status, this.stage, h("div.dock", {}, this.#buttons));
    fill(root, this.#element);
    setTitle(title);
    document.addEventListener("keydown", (event) => this.table.steer(event), { signal });
    addEventListener("resize", () => this.#measure(), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#alarm));
    this.#send({ type: "tick" });
    this.table.focus();
  }

  /** @param {ExerciseCommand} command */
  #send(command) {
    if (this.signal.aborted) return;
    const effects = this.exercise.send(command);
    for (const effect of effects) this.#do(effect);
    this.#draw(
      this.exercise.view(),
      effects.some(({ type }) => type === "show"),
    );
    const wakeAt = this.exercise.wakeAt();
    clearTimeout(this.#alarm);
    if (wakeAt !== undefined)
      this.#alarm = setTimeout(() => this.#send({ type: "tick" }), Math.ceil(wakeAt - performance.now()));
  }

  /** @param {ExerciseEffect} effect */
  #do(effect) {
    if (effect.type === "refuse") refuse(effect.why);
    else if (effect.type === "judge") this.#judge(effect.job);
    else if (effect.type === "update") progress.replace(this.exercise.update(progress.json, today()));
    else if (effect.type === "ended") playSound(effect.isSuccess ? "win" : "refused");
    else {
      playSound(effect.step.cue);
      announce(summarise(effect.step));
    }
  }

  /** @param {object} job */
  async #judge(job) {
    const ruling = await runJob(judgeMove, [job], { game: this.exercise.view().game, signal: this.signal }).catch(
      report,
    );
    this.#send({ type: "ruled", ruling: ruling ?? { type: "unsettled" } });
  }

  /**
   * @param {ExerciseView} view
   * @param {boolean} animated
   */
  #draw({ task, words, tone, facts, recent, scene, ply, isLive, isJudging, pointed, actions, link }, animated) {
    set(this.#element, { "data-tone": tone, "data-judging": isJudging });
    fill(this.#headline, task);
    if (refill(this.#words, [words, isJudging], () => (isJudging ? CHECKING : words)) && !isJudging) announce(words);
    fill(this.#facts, facts.map(tr).join(" · "));
    fill(this.#recent, !link && recent.map((step) => h("span", {}, summarise(step), " ")));
    /** @type {Badges} */
    const badges = new Map(pointed.map((id) => [id, pointed.length > 1 ? { label: "?" } : { label: "★", best: true }]));
    const wanted = JSON.stringify([scene, isLive, pointed]);
    if (wanted !== this.#drawn) this.table.show(scene, { live: isLive, badges, animated });
    this.#drawn = wanted;
    set(this.table.element, { "data-ply": ply });
    const hadFocus = this.#buttons.contains(document.activeElement);
    const button = (/** @type {(typeof actions)[number]} */ [id, label], /** @type {number} */ at) =>
      commandButton({ id, label, icon: ICONS[id] }, () => this.#act(id), at === 0 && !isLive ? "primary" : undefined);
    const share = link && commandButton({ id: "share", label: text("Share"), icon: "share" }, () => offerLink(link));
    if (refill(this.#buttons, [actions, isLive], () => [...actions.map(button), share]) && hadFocus) this.table.focus();
    this.#measure();
  }

  #measure() {
    const status = /** @type {HTMLElement} */ (this.#headline.parentElement);
    // It only ever grows, so that the table under it does not jump.
    status.style.minHeight = `${status.offsetHeight}px`;
    this.#element.style.setProperty("--above", `${this.stage.offsetTop}px`);
  }

  /** @param {ExerciseAction} action */
  #act(action) {
    if (action === "next") go(this.sequel, { replace: true });
    else if (action === "analyse") studyMatch(this.exercise.game(), { isBorrowed: true });
    else if (action === "play") go(`#/play/${encodeURIComponent(this.exercise.view().game)}`);
    else this.#send({ type: "act", action });
  }
}

/** @param {string} link */
function offerLink(link) {
  const address = h("input", { readonly: true, name: "link", value: addressOfLink(link) });
  const about = text("The link holds the position, and not the answer.");
  openDialog(
    text("Share"),
    field(about, address),
    h(
      "footer",
      {},
      commandButton(COPY, () => copy(address), "primary"),
    ),
  );
}
