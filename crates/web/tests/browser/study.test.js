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
  await (await visitor.page.waitForSelector("input[type=file]"))?.uploadFile(join(host.folder, name));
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

pageTest("a lost game is reviewed and retried, and keeps both lines through a reload and a file", async (visitor) => {
  await visitor.open(LOST);
  await visitor.command("review");
  assert.match(await visitor.text(".remark"), /This move lost the game.*b1/);
  await visitor.checkAccess();
  await visitor.command("retry");
  await visitor.click(".table[data-ply='1'] [data-move=a1]");
  await visitor.see(".table[data-ply='3']");
  await visitor.page.waitForFunction(() => history.state?.link);
  await visitor.reload();
  await visitor.see(".other-line");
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
    assert.match(await visitor.text(".study-title"), /五子.*game 1 of 2; assumed rule freestyle, size 15/);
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
  await visitor.command("pass-turn");
  await visitor.command("set-up-done");
  assert.match(await visitor.text(".best-lines button"), /^win in 1[af]5/);
  await visitor.click(".best-lines button");
  assert.match(await visitor.text(".study-status"), /Black wins/);
});
