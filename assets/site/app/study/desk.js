// The state of the analysis board: the engine's `Study`, its saving, and the work that it waits for.

/** @import { Advice, Game, Text } from "../types.js" */
/** @import { Saved } from "../play/saved.js" */
/** @import { Review, StudyView } from "./types.js" */
import { call, findGame, Match } from "../core/engine.js";
import { runJob } from "../core/jobs.js";
import { wait } from "../core/motion.js";
import { report } from "../core/notices.js";
import { settings } from "../core/settings.js";
import { memory } from "../extras/learner.js";
import { saveAgain, saveNew, studyAddress } from "../play/saved.js";

const LINES = 3;
const ANALYSIS_MS = 20_000;
/** Someone who is stepping through the moves has not stopped to look yet. */
const SETTLE_MS = 200;
/** For someone who has set automated steps to take no time, at which nothing could be watched. */
const FALLBACK_BEAT_MS = 500;
/** Packing a game longer than this at every stop would be felt. */
const LONG_GAME = 5000;
const PACES = { quick: 0.25, normal: 1, slow: 2 };

export class Desk {
  /** @type {Review | undefined} */
  review;
  /** @type {[number, number] | undefined} The decisions weighed so far, and their number. */
  progress;
  /** @type {(Advice & { words: [Text, Text[]][] }) | undefined} The best lines here. */
  advice;
  isAnalysing = false;
  isPlaying = false;
  beatMs = settings.beatMs || FALLBACK_BEAT_MS;
  /** @type {string | undefined} While stones are set by hand: `black`, `white` or `none`. */
  brush;
  /** @type {(() => void)[]} */
  #watchers = [];
  #study;
  /** Aborts when the position is left. */
  #here = new AbortController();
  #reviewing = new AbortController();
  /** Whether stones set by hand have made this another game than the one saved. */
  #isNew = false;

  /**
   * @param {Saved} saved
   * @param {Match} match
   * @param {AbortSignal} signal
   */
  constructor(saved, match, signal) {
    this.saved = saved;
    this.signal = signal;
    this.game = /** @type {Game} */ (findGame(saved.game));
    // `Match` only wraps a handle's calls, which serves a study as well.
    this.#study = new Match(call("study", match));
    /** @type {StudyView} */
    this.view = this.#study.call("view");
    signal.addEventListener("abort", () => [this.#here, this.#reviewing].forEach((work) => work.abort()));
  }

  /** @param {() => void} watcher Called now, and after every change. */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher();
  }

  /**
   * Asks the study something that changes nothing.
   * @param {string} method
   * @param {...unknown} args
   */
  ask(method, ...args) {
    return this.#study.call(method, ...args);
  }

  /** @param {"game" | "resting" | "question"} which */
  match(which = "game") {
    return new Match(this.ask(which));
  }

  /**
   * Has the study do something, which ends any autoplay.
   * @param {string} method
   * @param {...unknown} args
   * @throws If it is refused.
   */
  act(method, ...args) {
    this.#study.call(method, ...args);
    if (["promote", "deleteFromHere", "setStone", "passTurn"].includes(method)) this.cancelReview();
    this.#isNew ||= method === "setStone" || method === "passTurn";
    this.isPlaying = false;
    this.#moved();
  }

  /** @param {Partial<Pick<Desk, "isAnalysing" | "isPlaying" | "beatMs" | "brush">>} modes */
  change(modes) {
    if (modes.isPlaying && this.view.ply === this.view.length) this.#study.call("seek", 0);
    Object.assign(this, modes);
    this.#moved();
  }

  /** @param {string} text */
  comment(text) {
    this.#study.call("setComment", text);
    this.#refresh();
  }

  async startReview() {
    this.cancelReview();
    const { signal } = this.#reviewing;
    const onProgress = (/** @type {[number, number]} */ progress) => {
      this.progress = progress;
      this.#tell();
    };
    onProgress([0, 1]);
    try {
      const startedAt = this.view.ply;
      const review = await runJob("review", [this.match().link()], { signal, onProgress });
      this.#study.call("setReview", JSON.stringify(review));
      [this.review, this.progress] = [review, undefined];
      const isIdle = this.view.ply === startedAt && startedAt === review.plies && this.view.variationStart === null;
      if (isIdle && review.losing_step) this.act("seekMain", review.losing_step);
      else this.#refresh();
    } catch (error) {
      if (!signal.aborted) this.cancelReview();
      report(error);
    }
  }

  cancelReview() {
    this.#reviewing.abort();
    this.#reviewing = new AbortController();
    this.progress = undefined;
    this.#tell();
  }

  #moved() {
    this.#here.abort();
    this.#here = new AbortController();
    this.advice = undefined;
    this.#refresh();
    this.#work(this.#here.signal).catch(report);
  }

  #refresh() {
    this.view = this.#study.call("view");
    if (!this.view.reviewed) this.review = undefined;
    if (this.view.changed || this.#isNew) this.#save();
    this.#tell();
  }

  #tell() {
    for (const watcher of this.#watchers) watcher();
  }

  #save() {
    const match = this.match("resting");
    // A game's own moves are never replaced by a position made from it; an earlier position is.
    const beside = this.#isNew && (this.saved.ply > 0 || !this.saved.study);
    this.saved = beside ? saveNew(match, { study: true }) : saveAgain(match, { ...this.saved, touched: true });
    this.#study.call("markSaved");
    this.#isNew = false;
    if (location.hash !== studyAddress(this.saved)) history.replaceState(null, "", studyAddress(this.saved));
  }

  /** @param {AbortSignal} signal */
  async #work(signal) {
    const { view } = this;
    if (view.awaitsAnswer) {
      const ticket = this.ask("ticket");
      const learns = this.game.opponents.some(({ id, learns }) => learns && id === view.opponent);
      const advice = await runJob("think", [this.match("question").link(), 1, learns ? memory.json : undefined], {
        lane: "sparring",
        signal,
      });
      return this.act("answer", ticket, advice.best);
    }
    const pause = this.isPlaying ? this.beatMs * PACES[view.lastStep?.pace ?? "normal"] : SETTLE_MS;
    await wait(pause, signal);
    signal.throwIfAborted();
    if (this.isPlaying) {
      this.#study.call("seek", view.ply + 1);
      this.isPlaying = view.ply + 1 < view.length;
      return this.#moved();
    }
    if (view.length > LONG_GAME && !this.isAnalysing) return;
    const link = this.match().link();
    // The tab's history keeps the position through a reload; the saved game rests at its end.
    history.replaceState({ link }, "");
    if (!this.isAnalysing || view.seat === null) return;
    const onProgress = (/** @type {Advice} */ advice) => {
      this.advice = { ...advice, words: this.ask("describeLines", JSON.stringify(advice.lines)) };
      this.#tell();
    };
    onProgress(await runJob("analyse", [link, LINES, ANALYSIS_MS], { signal, onProgress }));
  }
}
