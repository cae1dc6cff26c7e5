// Carries out the effects of the engine's analysis board, and tells the screen when to draw.

/** @import { Game, Text } from "../types.js" */
/** @import { Library, Match } from "../core/engine.js" */
/** @import { Saved } from "../play/saved.js" */
/** @import { StudyCommand, StudyEffect, StudyJob, StudyReport } from "./types.js" */
import { findGame, runStudyJob, StudySession } from "../core/engine.js";
import { runJob } from "../core/jobs.js";
import { announce, explain, notify, report } from "../core/notices.js";
import { loadPartToRead } from "../core/parts.js";
import { Refusal } from "../core/refusal.js";
import { playSound } from "../core/sound.js";
import { memory } from "../core/profile.js";
import { keepPuzzles } from "../learn/progress.js";
import { listSaved, saveAgain, saveNew, studyAddress } from "../play/saved.js";
import { readBookmark, writeBookmark } from "./bookmarks.js";

/** @typedef {{ moved: boolean, stepped: boolean }} Change */

/**
 * @typedef {object} Opening
 * @property {Saved} [saved] Where the game is kept, if it is yet.
 * @property {boolean} [isNew] Whether it is to be kept even if it never changes.
 * @property {Text[]} [notes] What was assumed in reading its file.
 * @property {() => void} [reopen] Offers to read that file another way.
 */

export class Board {
  /** @type {((change: Change) => void)[]} */
  #watchers = [];
  /** @type {Map<number, AbortController>} */
  #jobs = new Map();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #session;
  #saved;

  /**
   * @param {Match} match It is used up.
   * @param {Opening} opening
   * @param {AbortSignal} signal
   */
  constructor(match, { saved, isNew, notes = [], reopen }, signal) {
    this.#saved = saved;
    this.signal = signal;
    this.offerReopening = reopen;
    this.#session = new StudySession(match, saved && !saved.study ? "played" : isNew ? "new" : "kept", notes);
    const bookmark = saved && readBookmark(saved.id);
    if (bookmark) this.#session.restore(bookmark);
    this.view = this.#session.view();
    this.game = /** @type {Game} */ (findGame(this.view.game));
    const flush = () => this.send({ type: "flush" });
    addEventListener("pagehide", flush, { signal });
    document.addEventListener("visibilitychange", () => document.hidden && flush(), { signal });
    signal.addEventListener("abort", () => this.#close());
  }

  /** @param {(change: Change) => void} watcher Called now, and after every change. */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher({ moved: false, stepped: false });
  }

  /** @param {StudyCommand} command */
  send(command) {
    if (!this.signal.aborted) this.#carryOut(this.#session.send(command));
  }

  /** @param {Uint8Array} bytes */
  async merge(bytes) {
    await loadPartToRead(bytes);
    if (!this.signal.aborted) this.#carryOut(this.#session.merge(bytes));
  }

  /**
   * @param {Match} match Another reading of the same file. It is used up.
   * @param {Opening} opening
   */
  reopen(match, { notes = [], reopen }) {
    this.offerReopening = reopen;
    this.#carryOut(this.#session.reopen(match, notes));
  }

  /**
   * Keeps the position on the board for as long as a dialog is open.
   * @param {HTMLDialogElement} dialog
   */
  holdFor(dialog) {
    this.send({ type: "hold", on: true });
    dialog.addEventListener("close", () => this.send({ type: "hold", on: false }));
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  rows(from, to) {
    return this.#session.rows(from, to);
  }

  /** @param {Library} library */
  explore(library) {
    return this.#session.explore(library);
  }

  match() {
    return this.#session.game();
  }

  link() {
    return this.#session.link();
  }

  /** @param {StudyEffect[]} effects */
  #carryOut(effects) {
    for (const effect of effects) {
      if (effect.type === "show") this.#show(effect);
      else if (effect.type === "say") say(effect.text, effect.isRefusal);
      else if (effect.type === "reviewed") announce(effect.verdict);
      else if (effect.type === "puzzles") keepPuzzles(effect.puzzles);
      else if (effect.type === "start") this.#start(effect.job);
      else if (effect.type === "cancel") this.#jobs.get(effect.job)?.abort();
      else if (effect.type === "wake") this.#wake(effect.at);
      else if (effect.type === "save") this.#save(effect.beside);
      else if (effect.type === "assisted") this.#save(false);
      else if (this.#saved) writeBookmark(this.#saved.id, this.#session.bookmark());
    }
  }

  /** @param {Change} change */
  #show(change) {
    if (this.signal.aborted) return;
    this.view = this.#session.view();
    for (const watcher of this.#watchers) watcher(change);
  }

  /** @param {number} at */
  #wake(at) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.send({ type: "tick" }), Math.ceil(at - performance.now()));
  }

  /** @param {StudyJob} job */
  async #start(job) {
    const running = new AbortController();
    const hear = (/** @type {StudyReport} */ report) => this.send({ type: "report", job: job.id, report });
    this.#jobs.set(job.id, running);
    try {
      const lent = job.learns ? memory.json : undefined;
      hear(await runJob(runStudyJob, [job, lent], { game: this.view.game, signal: running.signal, onProgress: hear }));
    } catch (error) {
      if (!running.signal.aborted) hear({ Failed: { en: explain(error) } });
    }
    this.#jobs.delete(job.id);
  }

  /** @param {boolean} beside */
  #save(beside) {
    const match = /** @type {Match} */ (this.#session.takeGame());
    const before = this.#saved;
    try {
      if (before && !beside) this.#saved = saveAgain(match, { ...before, touched: true }, { keepDate: !before.study });
      else this.#saved = saveStudy(match);
    } catch (error) {
      report(error);
    }
    // A book is too large to wait for the collector.
    match.free();
    if (this.#saved && this.#saved.id !== before?.id && !this.signal.aborted)
      history.replaceState(null, "", studyAddress(this.#saved));
  }

  #close() {
    this.#carryOut(this.#session.send({ type: "flush" }));
    clearTimeout(this.#timer);
    for (const running of this.#jobs.values()) running.abort();
  }
}

/**
 * Saves a match as a study, unless that very study is there already.
 * @param {Match} match
 */
function saveStudy(match) {
  const link = match.link();
  return listSaved().find((known) => known.study && known.link === link) ?? saveNew(match, { study: true, link });
}

/**
 * @param {Text} words
 * @param {boolean} isRefusal
 */
function say(words, isRefusal) {
  if (isRefusal) playSound("refused");
  notify(explain(new Refusal(words)), { problem: isRefusal, ms: isRefusal ? 4000 : 6000 });
}
