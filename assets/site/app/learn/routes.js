// The ways to a puzzle or a lesson.

/** @import { Course, Game } from "../types.js" */
/** @import { Visit } from "../core/router.js" */
import { h } from "../core/dom.js";
import { Exercise, nextPuzzles, readProblems } from "../core/engine.js";
import { text } from "../core/i18n.js";
import { runJob } from "../core/jobs.js";
import { explain, notify } from "../core/notices.js";
import { CLUB_GAME } from "../core/parts.js";
import { progress } from "../core/profile.js";
import { Refusal } from "../core/refusal.js";
import { addRoute, go } from "../core/router.js";
import { settings } from "../core/settings.js";
import { fetchStarterSet, today } from "./progress.js";
import { ExerciseScreen } from "./screen.js";

export const LEARN = text("Puzzles and lessons");
export const LESSON = text("Lesson");
const RATED = "#/puzzles/rated";

/** @param {Course} course */
export function courseAddress({ type, theme }) {
  return `#/puzzles/${type}${theme ? `/${theme}` : ""}`;
}

/** @param {Game} game */
export function lessonAddress({ info }) {
  return `#/lesson/${encodeURIComponent(info.id)}`;
}

/**
 * Shows the puzzle in a link, once its answer has been found.
 * @param {Visit} visit
 * @param {string} link
 */
export function showSharedPuzzle(visit, link) {
  visit.root.append(h("div.empty", {}, text("Setting the puzzle up…")));
  showWhenReady(visit, RATED, async () => {
    const [{ puzzle, fault }] = await runJob(readProblems, [new TextEncoder().encode(link), ""], {
      game: CLUB_GAME,
      signal: visit.signal,
    });
    if (!puzzle) throw new Refusal(fault ?? LEARN);
    return Exercise.puzzle(puzzle, progress.json, settings.beatMs);
  });
}

/**
 * @param {Visit} visit
 * @param {string} sequel
 * @param {() => Promise<Exercise>} prepare
 */
async function showWhenReady(visit, sequel, prepare) {
  try {
    const exercise = await prepare();
    if (!visit.signal.aborted) new ExerciseScreen(visit, exercise, sequel);
  } catch (error) {
    if (visit.signal.aborted) return;
    notify(explain(error), { ms: 6000 });
    go("#/learn", { replace: true });
  }
}

addRoute(/^\/puzzles\/(rated|due|daily|themed(?=\/))\/?(fours|threes|defence|forbidden)?$/, (visit) => {
  const [type, theme] = visit.params;
  showWhenReady(visit, type === "daily" ? RATED : courseAddress({ type, theme }), async () => {
    await fetchStarterSet();
    const [puzzle] = nextPuzzles(progress.json, today(), { type, theme }, 1);
    return Exercise.puzzle(puzzle, progress.json, settings.beatMs);
  });
});

addRoute(/^\/lesson\/([^/]+)$/, (visit) => {
  new ExerciseScreen(visit, Exercise.lesson(decodeURIComponent(visit.params[0]), settings.beatMs), RATED);
});
