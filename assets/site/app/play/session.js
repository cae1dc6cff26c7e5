// Drives one match: takes the person's moves, paces the automated steps, and asks the opponents.

/** @import { Advice, Badges, Game, Step, View } from "../types.js" */
/** @import { Saved } from "./saved.js" */
import { findGame, Match } from "../core/engine.js";
import { hooks } from "../core/hooks.js";
import { runJob } from "../core/jobs.js";
import { wait } from "../core/motion.js";
import { report } from "../core/notices.js";
import { settings } from "../core/settings.js";
import { badgesOf } from "../scene/badges.js";
import { addressOf, saveAgain } from "./saved.js";

const BEATS = { quick: 0.25, normal: 1, slow: 2 };
const HINT_LINES = 8;
/** While the game runs by itself, it is saved no more often than this. */
const SAVE_EVERY_MS = 1000;

export class Session {
  paused = false;
  /** Whether a step has been taken, but is not shown yet. */
  revealing = false;
  /** @type {{ forHint: boolean, progress?: Advice } | undefined} */
  thinking;
  /** @type {Advice | undefined} The hint for this position. */
  advice;
  /** @type {Badges} */
  badges = new Map();
  /** @type {(step: Step, after: View, signal: AbortSignal) => Promise<void>} Runs before a step is shown. */
  leadUp = async () => {};

  #events = new EventTarget();
  /** Aborts when the position changes from outside, which drops any answer still to come. */
  #turn = new AbortController();
  /** Aborts also when the person skips the pauses. */
  #pauses = new AbortController();
  #savedAt = 0;

  /**
   * @param {Saved} saved
   * @param {AbortSignal} signal Ends the session.
   */
  constructor(saved, signal) {
    this.saved = saved;
    this.signal = signal;
    this.match = Match.load(saved.link);
    this.view = this.match.view();
    this.game = /** @type {Game} */ (findGame(this.view.game));
    this.paused = saved.touched && this.#wouldRunAway();
    addEventListener("pagehide", () => this.save(), { signal });
    signal.addEventListener("abort", () => {
      this.#interrupt();
      this.save();
    });
  }

  /** Whether the game goes on without the person. */
  get isRunning() {
    return this.revealing || this.view.next === "automatic" || this.view.next === "opponent";
  }

  /** Whether the person may move. */
  get isLive() {
    return this.view.next === "person" && !this.revealing;
  }

  /**
   * Calls `listener` now, and whenever anything shown changes; with the step, if one led here.
   * @param {(step?: Step) => void} listener
   * @param {AbortSignal} [signal]
   */
  watch(listener, signal = this.signal) {
    const relay = (/** @type {Event} */ event) => listener(/** @type {CustomEvent} */ (event).detail ?? undefined);
    this.#events.addEventListener("change", relay, { signal });
    listener();
  }

  start() {
    this.#run();
  }

  /**
   * @param {string} id
   * @throws If the move is refused.
   */
  play(id) {
    const step = this.match.call("play", id);
    this.paused = false;
    this.#run(step);
  }

  /**
   * Changes the match other than by a move, and goes on from there.
   * @param {(match: Match) => void} change
   */
  edit(change) {
    change(this.match);
    this.saved.touched = true;
    this.#interrupt();
    this.#look();
    this.#run();
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    this.edit((match) => {
      match.call(way);
      this.view = match.view();
      this.paused = this.#wouldRunAway();
    });
  }

  /** @param {boolean} paused */
  pause(paused) {
    this.paused = paused;
    this.edit(() => {});
  }

  /** Drops the pauses until the person is next asked. */
  skip() {
    this.#pauses.abort();
  }

  /** @param {Badges} badges Shown on the table until the position changes. */
  showBadges(badges) {
    this.badges = badges;
    this.#changed();
  }

  async hint() {
    if (!this.isLive || this.thinking || this.advice) return;
    this.match.call("markAssisted");
    this.view = this.match.view();
    this.save();
    const { signal } = this.#turn;
    try {
      const advice = await this.#think(true, signal);
      signal.throwIfAborted();
      [this.advice, this.badges] = [advice, badgesOf(advice, this.view.seats.length === 1)];
    } catch (error) {
      report(error);
    }
    if (signal.aborted) return;
    this.thinking = undefined;
    this.#changed();
  }

  save() {
    const { id } = this.saved;
    this.saved = saveAgain(this.match, this.saved);
    this.#savedAt = performance.now();
    if (this.saved.id !== id && location.hash.endsWith(id)) history.replaceState(null, "", addressOf(this.saved));
  }

  /** Whether going on at once would lose the place that the person has come to look at. */
  #wouldRunAway() {
    const { canRedo, seats } = this.view;
    const waits = this.view.next !== "automatic" && this.view.next !== "opponent";
    return !waits && (canRedo || seats.every((seat) => seat.player !== "human"));
  }

  #interrupt() {
    this.#turn.abort();
    this.#pauses.abort();
    this.#turn = new AbortController();
    this.#pauses = new AbortController();
    this.thinking = undefined;
    this.revealing = false;
  }

  /** @param {Step} [first] A step that has been taken, but not shown. */
  async #run(first) {
    this.#interrupt();
    const { signal } = this.#turn;
    try {
      if (first) await this.#reveal(first, signal);
      this.#rest();
      let stay = first ? BEATS[first.pace] : 0;
      while (!this.paused && this.isRunning) {
        const step = await (this.view.next === "automatic" ? this.#advance(stay, signal) : this.#askOpponent(signal));
        await this.#reveal(step, signal);
        stay = BEATS[step.pace];
        if (!this.isRunning || performance.now() - this.#savedAt > SAVE_EVERY_MS) this.#rest();
      }
    } catch (error) {
      if (signal.aborted) return;
      report(error);
      [this.paused, this.thinking] = [true, undefined];
      this.#changed();
    }
  }

  /**
   * @param {number} beats
   * @param {AbortSignal} signal
   * @returns {Promise<Step>}
   */
  async #advance(beats, signal) {
    await wait(beats * settings.beatMs, this.#pauses.signal);
    signal.throwIfAborted();
    return this.match.call("advance");
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<Step>}
   */
  async #askOpponent(signal) {
    const ticket = this.match.call("ticket");
    const last = this.view.lastStep;
    // The person knows their own move; anyone else's stays for its full time.
    const isOwn = typeof last?.mover === "number" && this.view.seats[last.mover].player === "human";
    const beats = last && !isOwn ? Math.max(BEATS[last.pace], 1) : 1;
    const [advice] = await Promise.all([
      this.#think(false, signal),
      wait(beats * settings.beatMs, this.#pauses.signal),
    ]);
    signal.throwIfAborted();
    this.thinking = undefined;
    return this.match.call("answer", ticket, advice.best);
  }

  /**
   * @param {boolean} forHint
   * @param {AbortSignal} signal
   * @returns {Promise<Advice>}
   */
  #think(forHint, signal) {
    const onProgress = (/** @type {Advice | undefined} */ progress) => {
      this.thinking = { forHint, progress };
      this.#changed();
    };
    onProgress(undefined);
    const memory = hooks.lend.map((lend) => lend(this)).find(Boolean);
    return runJob("think", [this.match.link(), forHint ? HINT_LINES : 1, memory], { signal, onProgress });
  }

  /**
   * @param {Step} step
   * @param {AbortSignal} signal
   */
  async #reveal(step, signal) {
    const after = this.match.view();
    this.saved.touched ||= !step.automated;
    this.revealing = true;
    await this.leadUp(step, after, this.#pauses.signal);
    signal.throwIfAborted();
    this.revealing = false;
    this.#look(step, after);
    signal.throwIfAborted();
  }

  /** @param {Step} [step] */
  #look(step, view = this.match.view()) {
    [this.view, this.advice, this.badges] = [view, undefined, new Map()];
    this.#changed(step);
  }

  /** Saves the game, and counts it if it has just ended. */
  #rest() {
    const hasEnded = this.view.next === "over" && !this.saved.counted;
    this.saved.counted ||= hasEnded;
    this.save();
    if (!hasEnded) return;
    for (const finished of hooks.finished) {
      try {
        finished(this);
      } catch (error) {
        report(error);
      }
    }
    this.#changed();
  }

  /** @param {Step} [step] */
  #changed(step) {
    this.#events.dispatchEvent(new CustomEvent("change", { detail: step }));
  }
}
