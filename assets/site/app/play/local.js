// A game that runs in this tab: carries out the effects of the engine's session, and decides nothing.

/** @import { Advice, Command, Effect, News, Task } from "../types.js" */
/** @import { Saved } from "./saved.js" */
import { answerTask, Match, Session } from "../core/engine.js";
import { runJob } from "../core/jobs.js";
import { explain } from "../core/notices.js";
import * as profile from "../core/profile.js";
import { onSetting, settings } from "../core/settings.js";
import { addressOf, isInMemoryOnly, isStale, saveAgain } from "./saved.js";
import { Feed } from "./sitting.js";

export class LocalSitting extends Feed {
  #session;
  #thinking = new AbortController();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #alarm;
  #isClosed = false;

  /**
   * @param {Saved} saved
   * @param {AbortSignal} signal
   */
  constructor(saved, signal) {
    const match = Match.load(saved.link);
    // Release 0.1.0 noted this beside the record.
    if (saved.counted) match.setTag("counted", "yes");
    const session = new Session(match, saved.origin ?? saved.id, settings.beatMs, performance.now());
    super(session.view(), signal);
    this.saved = saved;
    this.#session = session;
    session.saved(!isInMemoryOnly(saved));
    onSetting("beatMs", () => this.send({ type: "setBeat", ms: settings.beatMs }), signal);
    addEventListener("pagehide", () => this.#close(), { signal });
    addEventListener("pageshow", () => this.#isClosed && this.#reopen(), { signal });
    signal.addEventListener("abort", () => this.#close());
    this.#carryOut();
  }

  /** A copy of the match, secrets and all. */
  get match() {
    return this.#session.game();
  }

  /** @param {Command} command */
  send(command) {
    if (this.#isClosed) return;
    try {
      this.#session.command(command, performance.now());
    } finally {
      this.#carryOut();
    }
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  steps(from, to) {
    return this.#session.steps(from, to);
  }

  describe() {
    return this.#session.describe();
  }

  #close() {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#session.command({ type: "close" }, performance.now());
    this.#carryOut();
  }

  /** The browser's Back button may bring the page back as it was. */
  #reopen() {
    this.#isClosed = false;
    this.send({ type: "resume" });
  }

  #carryOut() {
    const session = this.#session;
    /** @type {News[]} */
    const news = [];
    for (let effect = session.nextEffect(); effect; effect = session.nextEffect()) this.#do(effect, news);
    clearTimeout(this.#alarm);
    if (this.#isClosed) return;
    const wakeAt = session.wakeAt();
    if (wakeAt !== undefined) this.#alarm = setTimeout(() => this.#wake(), Math.ceil(wakeAt - performance.now()));
    this.show(session.view(), news);
  }

  #wake() {
    this.#session.tick(performance.now());
    this.#carryOut();
  }

  /**
   * @param {Effect} effect
   * @param {News[]} news Takes what is for the screen.
   */
  #do(effect, news) {
    switch (effect.type) {
      case "update": {
        const changed = this.#session.update(effect.kept, profile[effect.kept].json);
        return changed && profile[effect.kept].replace(changed);
      }
      case "save":
        return this.#save();
      case "think":
        return this.#think(effect.task);
      case "stopThinking":
        return this.#thinking.abort();
      default:
        return news.push(effect);
    }
  }

  #save() {
    const before = this.saved;
    const { hasBegun, ply } = this.#session.view();
    // A clock's reading is no reason to bring back a game that another tab has deleted, or to split it.
    if (this.#isClosed && ply === before.ply && isStale(before)) return;
    const match = this.match;
    this.saved = saveAgain(match, { ...before, touched: before.touched || hasBegun });
    match.free();
    this.#session.saved(!isInMemoryOnly(this.saved));
    if (this.saved.id !== before.id && !this.#isClosed) history.replaceState(null, "", addressOf(this.saved));
  }

  /** @param {Task} task */
  async #think(task) {
    this.#thinking.abort();
    this.#thinking = new AbortController();
    const { signal } = this.#thinking;
    const onProgress = (/** @type {Advice} */ advice) => {
      this.#session.progress(task.id, advice);
      this.#wake();
    };
    try {
      const memory = task.learns ? profile.memory.json : undefined;
      const advice = await runJob(answerTask, [this.match.link(), task, memory], {
        game: this.view.game,
        signal,
        onProgress,
      });
      this.#session.answer(task.id, advice, performance.now());
    } catch (error) {
      if (signal.aborted) return;
      this.#session.fail(task.id, explain(error), performance.now());
    }
    this.#carryOut();
  }
}
