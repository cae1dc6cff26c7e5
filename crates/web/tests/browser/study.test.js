// The analysis board, and other programs' files.

/** @import { Visitor } from "./visitor.js" */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { host, pageTest, PHONE } from "./harness.js";

const LOST = { game: "tictactoe", players: ["best", "human"], moves: ["b2", "b1", "a1", "c3", "a3", "a2", "c1"] };

/**
 * @param {Visitor} visitor
 * @param {string} name
 * @param {string | Buffer} contents
 */
async function openFile(visitor, name, contents) {
  writeFileSync(join(host.folder, name), contents);
  await visitor.command("open");
  await (await visitor.page.waitForSelector("dialog input[type=file]"))?.uploadFile(join(host.folder, name));
}

/**
 * @param {Visitor} visitor
 * @param {string} format
 */
async function exported(visitor, format) {
  await visitor.command("export");
  await visitor.click(`input[value=${format}]`);
  const contents = await visitor.page.$eval("dialog textarea", (box) => box.value);
  await visitor.page.keyboard.press("Escape");
  await visitor.page.waitForSelector("dialog", { hidden: true });
  return contents;
}

/**
 * @param {Visitor} visitor
 * @param {string} selector
 */
function isInSight(visitor, selector) {
  return visitor.page.$eval(selector, (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= -1 && bottom <= innerHeight + 1;
  });
}

pageTest("a lost game is reviewed and retried, and keeps both lines through a reload and a file", async (visitor) => {
  await visitor.open(LOST);
  await visitor.command("review");
  assert.match(await visitor.text(".review-remark"), /This move lost the game.*b1/);
  assert.equal(await visitor.page.$eval(".review-remark", (remark) => getComputedStyle(remark).display), "block");
  await visitor.checkAccess();
  await visitor.command("retry");
  await visitor.click(".table[data-ply='1'] [data-move=a1]");
  await visitor.see(".table[data-ply='3']");
  await visitor.reload();
  await visitor.see(".other-line");
  await visitor.see(".study-review[data-state=done]");
  assert.equal(await visitor.ply(), 3);
  const json = await exported(visitor, "json");
  const record = JSON.parse(json);
  assert.deepEqual([record.moves, record.variations[0].moves[0]], [LOST.moves, "a1"]);

  await visitor.command("library");
  await openFile(visitor, "both.json", json);
  await visitor.click(".other-line");
  await visitor.page.keyboard.press("Home");
  await visitor.page.keyboard.press("ArrowRight");
  assert.equal(await visitor.ply(), 1);
  await visitor.command("autoplay");
  await visitor.see(".table[data-ply='2']");
});

pageTest(
  "other programs' files open with what was assumed, or as far as they are valid",
  async (visitor) => {
    const markup = "<img src=x onerror=alert(1)>";
    const sgf = `(;CA[gb2312]PB[\xce\xe5\xd7\xd3];B[hh]C[${markup}](;W[hg])(;W[ig]))(;B[aa];W[aa])`;
    await visitor.visit();
    await openFile(visitor, "two.sgf", Buffer.from(sgf, "latin1"));
    assert.match(await visitor.text(".study-title"), /Freestyle.*五子/);
    assert.match(await visitor.text(".study-banner"), /game 1 of 2; assumed rule freestyle, size 15/);
    assert.equal(await visitor.text(".aside p"), markup);
    await visitor.click(".other-line");
    await visitor.command("promote");
    assert.equal(await exported(visitor, "moves"), "h8 i9\n");

    await visitor.command("reopen");
    await visitor.page.select("select[name=size]", "9");
    await visitor.page.focus("input[name=index]");
    await visitor.page.keyboard.press("ArrowUp");
    assert.match(await visitor.text("dialog .problem"), /two.sgf: line 1: step 2: a9 is already taken/);
    await visitor.command("open-beginning");
    await visitor.see(".table[data-ply='1'] [data-move=a9] .piece");
  },
  { viewport: PHONE },
);

pageTest("stones set by hand get live lines", async (visitor) => {
  await visitor.visit("#/board/gomoku?size=9");
  await visitor.command("set-up");
  for (const point of ["b5", "c5", "d5", "e5"]) await visitor.click(`[data-move=${point}]`);
  await visitor.page.select("select[name=turn]", "true");
  await visitor.command("set-up-done");
  assert.match(await visitor.text(".best-lines button"), /^win in 1[af]5/);
  await visitor.click(".best-lines button");
  assert.match(await visitor.text(".study-status"), /Black wins/);
});

pageTest(
  "set-up keeps the board in sight, and its rule holds",
  async (visitor) => {
    await visitor.visit("#/board/gomoku");
    await visitor.click("[data-command=analyse]");
    await visitor.command("set-up");
    assert.ok(await isInSight(visitor, ".grid-part"));
    await visitor.page.select("select[name=rule]", "renju");
    for (const point of "h8 i8 j8 k9 k10 k11".split(" ")) await visitor.click(`[data-move=${point}]`);
    await visitor.click("input[value=white]");
    for (const point of "g8 k12 a1 a3 o1 o3".split(" ")) await visitor.click(`[data-move=${point}]`);
    await visitor.command("set-up-done");
    await visitor.reload();
    assert.equal(await visitor.text(".study-rules"), "Renju");
    await visitor.see("[data-move=k8][data-mark=forbidden]");
  },
  { viewport: { ...PHONE, height: 640 } },
);

pageTest(
  "writing outlasts Back, another reading of the file and a reload",
  async (visitor) => {
    await visitor.visit();
    await openFile(visitor, "one.sgf", "(;B[hh];W[hg])");
    await visitor.command("comment");
    await visitor.page.keyboard.type("half a thought");
    await visitor.page.goBack();
    await visitor.page.goForward();
    assert.equal(await visitor.text(".study-comment"), "half a thought");
    assert.ok((await isInSight(visitor, ".grid-part")) && (await isInSight(visitor, ".study-comment")));
    assert.match(await visitor.text(".study-banner"), /assumed rule/);

    await openFile(visitor, "other.sgf", "(;B[hh];W[ig])");
    await visitor.command("marks");
    await visitor.click("[data-move=a1]");
    await visitor.command("reopen");
    await visitor.page.select("dialog select[name=rule]", "renju");
    await visitor.command("open-beginning");
    await visitor.reload();
    assert.equal(await visitor.text(".study-rules"), "Renju");
    assert.equal(await visitor.text("[data-cell=a1]"), "A");
    await visitor.visit("#/games");
    assert.equal((await visitor.page.$$(".saved-games li")).length, 2);
  },
  { viewport: { ...PHONE, height: 640 } },
);

pageTest("a win is proved, a book merged, and the link opens on the analysis board", async (visitor, newTab) => {
  await visitor.visit();
  await openFile(visitor, "three.txt", "h8 a1 i8 a3 j8 a5");
  await visitor.command("win-by-fours");
  await visitor.see("[data-step='9']");
  writeFileSync(join(host.folder, "book.sgf"), "(;B[hh];W[hg])");
  const [chooser] = await Promise.all([visitor.page.waitForFileChooser(), visitor.command("merge")]);
  await chooser.accept([join(host.folder, "book.sgf")]);
  await visitor.see("[data-other=h9]");
  await visitor.command("turn");
  assert.equal(await visitor.page.$eval(".cell", (cell) => cell.getAttribute("data-cell")), "a1");
  await visitor.checkAccess();

  const link = await exported(visitor, "link");
  const other = await newTab();
  await other.page.goto(link);
  await other.see(".study .table[data-ply='6']");
});
