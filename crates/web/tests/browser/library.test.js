// Searching My games, collections, and the explorer.

/** @import { Visitor } from "./visitor.js" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { host, pageTest, PHONE } from "./harness.js";

const CLUB =
  "(;PB[<i>Ando]PW[Baba]RE[B+R]DT[2024-05-01];B[hh];W[hg]C[Direct];B[ig])(;PB[Chen]PW[Dai]RE[W+R];B[hh];W[gh])";

/**
 * @param {Visitor} visitor
 * @param {string} command
 * @param {string} name
 * @param {string | Buffer} contents
 */
async function upload(visitor, command, name, contents) {
  writeFileSync(join(host.folder, name), contents);
  await visitor.see(`[data-command=${command}]`);
  await (await visitor.page.$(`input[name=${command}]`))?.uploadFile(join(host.folder, name));
}

pageTest(
  "a collection is imported, searched, explored beside the board, and seen by a second tab",
  async (visitor, newTab) => {
    const other = await newTab();
    await other.visit("#/games");
    await visitor.page.bringToFront();
    await visitor.visit("#/games");
    await upload(visitor, "import-collection", "club.sgf", CLUB);
    await visitor.read("[data-count]", /Games: 2/);
    await visitor.see(".saved-games li:has(img) + li img");
    await visitor.page.type("input[name=words]", "ando");
    await visitor.read("[data-count]", /Games: 1/);
    assert.match(await visitor.text(".saved-games a"), /<i>Ando – Baba/);
    assert.equal(await visitor.count("[data-sign=comment]"), 1);
    await visitor.checkAccess();

    await visitor.visit("#/board/gomoku");
    await visitor.reload();
    await visitor.command("explorer");
    await visitor.click("[data-explored=h8]");
    await visitor.read("[data-explored=h9]", /h9\s*2\s*50%/);
    await visitor.click(".example");
    await visitor.read(".study-title", /Ando/);
    assert.equal(await visitor.ply(), 1);

    await other.page.bringToFront();
    await other.command("remove-collection");
    await other.command("confirm");
    await visitor.page.bringToFront();
    await visitor.read(".explorer summary", /Games: 0$/);
  },
  { viewport: PHONE },
);

pageTest("a backup goes from the browser to the terminal and back", async (visitor, _newTab, newProfile) => {
  await visitor.open({ game: "tictactoe", players: ["human", "human"], moves: ["a1", "b1", "a2", "b2", "a3"] });
  await visitor.visit("#/games");
  await visitor.command("rename");
  await visitor.page.type("input[name=title]", "First win\n");
  await upload(visitor, "import-collection", "club.sgf", CLUB);
  await visitor.read("[data-count]", /Games: 2/);
  const [out, back] = ["from-page.json", "from-terminal.json"].map((name) => join(host.folder, name));
  writeFileSync(out, await visitor.download("back-up"));

  const env = { ...process.env, TEBAN_DATA_DIR: join(host.folder, "restored"), LC_ALL: "C.UTF-8" };
  const teban = (/** @type {string[]} */ ...words) =>
    `${execFileSync(join(dirname(process.env.TEBAN_WEB ?? ""), "teban"), words, { env })}`;
  assert.match(teban("restore", out), /Games added: 1. Collections added: 1./);
  teban("backup", back);

  const fresh = await newProfile();
  await fresh.visit("#/games");
  await upload(fresh, "restore", "copy.json", readFileSync(back));
  await fresh.command("confirm");
  await fresh.read(".saved-games b", /First win/);
  await fresh.read(".collections", /club.sgf/);
});
