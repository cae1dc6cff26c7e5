// The list of puzzles and lessons.

/** @import { Game, Offered, Puzzle } from "../types.js" */
import { cover } from "../art/index.js";
import { commandButton, fileButton } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { download, fill, h } from "../core/dom.js";
import { games, hasLearned, listCourses, nextPuzzles, readProblems, worksheet } from "../core/engine.js";
import { formatNumber, text } from "../core/i18n.js";
import { runJob } from "../core/jobs.js";
import { notify, report } from "../core/notices.js";
import { CLUB_GAME } from "../core/parts.js";
import { progress } from "../core/profile.js";
import { addRoute, setTitle } from "../core/router.js";
import { fetchStarterSet, keepPuzzles, today } from "./progress.js";
import { courseAddress, LEARN, lessonAddress } from "./routes.js";

const WORKSHEET = text("Worksheet");
const IMPORT = text("Import problems");
/** As many as fill two sheets. */
const WORKSHEET_PUZZLES = 12;

addRoute(/^\/learn$/, async ({ root, signal }) => {
  const courses = h("ul.choices-list");
  const lessons = h("ul.choices-list");
  const taught = games.filter((game) => game.hasLesson);
  setTitle(LEARN);
  root.append(
    h(
      "div.page.learn.stacked",
      {},
      h("h1", {}, LEARN),
      courses,
      h("div.row", {}, fileButton({ id: "import-problems", label: IMPORT, icon: "open" }, importProblems)),
      taught.length > 0 && [h("h2", {}, text("First lessons, of about two minutes")), lessons],
    ),
  );
  await fetchStarterSet();
  if (signal.aborted) return;
  progress.watch(() => {
    fill(courses, listCourses(progress.json, today()).map(drawCourse));
    fill(lessons, taught.map(drawLesson));
  }, signal);
});

/** @param {Offered} offered */
function drawCourse({ course, name, about }) {
  const print = () =>
    Promise.resolve()
      .then(() => saveWorksheet(nextPuzzles(progress.json, today(), course, WORKSHEET_PUZZLES)))
      .catch(report);
  return h(
    "li.box",
    { "data-course": course.theme ?? course.type },
    h("a", { href: courseAddress(course) }, h("b", {}, name), h("small", {}, about)),
    commandButton({ id: "worksheet", label: WORKSHEET, icon: "print" }, print, "plain wordless"),
  );
}

/** @param {Game} game */
function drawLesson(game) {
  const { id, name, summary } = game.info;
  const state = hasLearned(progress.json, id) ? text("Done ✓") : summary;
  const words = h("a", { href: lessonAddress(game) }, h("b", {}, name), h("small", {}, state));
  return h("li.box", { "data-lesson": id }, h("div.cover", {}, cover(id)), words);
}

/** @param {Puzzle[]} puzzles */
function saveWorksheet(puzzles) {
  download("puzzles.html", worksheet(puzzles, document.documentElement.lang), "text/html");
  notify(text("Open the file and print it. The answers are on the last sheet."), { ms: 6000 });
}

/**
 * @param {Uint8Array} bytes
 * @param {string} name
 */
async function importProblems(bytes, name) {
  const checking = new AbortController();
  const body = h("div.stacked", { role: "status" }, text("Checking…"));
  const dialog = openDialog(IMPORT, body);
  dialog.addEventListener("close", () => checking.abort());
  const problems = await runJob(readProblems, [bytes, name], { game: CLUB_GAME, signal: checking.signal }).catch(
    (error) => {
      dialog.close();
      throw error;
    },
  );
  const puzzles = problems.flatMap(({ puzzle }) => puzzle ?? []);
  const [count, total] = [puzzles.length, problems.length].map((number) => formatNumber(number));
  keepPuzzles(puzzles);
  fill(
    body,
    h("p", {}, text("Proved, and now among your own: {count} of {total}.", { count, total })),
    problems.map(({ fault }) => fault && h("p.problem", {}, fault)),
    puzzles.length > 0 &&
      commandButton({ id: "worksheet", label: WORKSHEET, icon: "print" }, () => saveWorksheet(puzzles)),
  );
}
