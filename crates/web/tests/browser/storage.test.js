// Storage that is full, shared with another tab, or carried to another browser.

/** @import { Visitor } from "./visitor.js" */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { host, pageTest } from "./harness.js";

/** @param {Visitor} visitor */
const storedGames = ({ page }) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith("teban:game:")).length);

pageTest("with storage full every game says so, and all are saved once there is room", async (visitor) => {
  await visitor.open({ game: "gomoku", moves: "a1 b1 c1 d1 e1 f1 g1 h1 i1".split(" ") });
  await visitor.page.evaluate(() => {
    for (let size = 1 << 22; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // A smaller one may still fit.
      }
    }
  });
  for (const first of ["a1", "b2"]) {
    await visitor.page.evaluate(() => document.querySelector("#notices")?.replaceChildren());
    await visitor.open({ game: "tictactoe", moves: [first] });
    assert.match(await visitor.text("#notices"), /storage is full/);
  }
  await visitor.visit("#/games");
  assert.equal(await visitor.count(".saved-games .problem"), 2);

  await visitor.page.evaluate(() => localStorage.removeItem(`filler ${1 << 22}`));
  await visitor.read("#notices", /Everything is saved/);
  await visitor.see(".saved-games:not(:has(.problem))");
  assert.equal(await storedGames(visitor), 3);
});

pageTest(
  "the browser is asked to keep the storage once there is a game to lose",
  async (visitor) => {
    await visitor.visit("#/play/tictactoe");
    assert.equal(await visitor.page.evaluate("asked"), 0);
    await visitor.move("b2");
    assert.equal(await visitor.page.evaluate("asked"), 1);
  },
  {
    prepare: () => {
      const counter = Object.assign(globalThis, { asked: 0 });
      StorageManager.prototype.persist = async () => Boolean((counter.asked += 1));
    },
  },
);

pageTest("a backup brings everything to another browser, and loses nothing there", async (visitor) => {
  const file = join(host.folder, "backup.json");
  const restore = async (/** @type {string} */ contents) => {
    writeFileSync(file, contents);
    await (await visitor.page.waitForSelector("input[name=restore]"))?.uploadFile(file);
  };
  await visitor.open({ game: "tictactoe", players: ["human", "easy"], moves: ["a1", "b1", "a2", "b2"] });
  await visitor.move("a3");
  await visitor.visit("#/games");
  const results = await visitor.text(".figures tbody");
  const backup = await visitor.download("back-up");

  await visitor.page.evaluate(() => localStorage.clear());
  await visitor.reload();
  await visitor.open({ game: "gomoku", moves: ["h8"] });
  await visitor.visit("#/games");
  for (const added of [/add: 1/, /add: 0/]) {
    await restore(backup);
    assert.match(await visitor.text("dialog p"), added);
    await visitor.command("confirm");
    await visitor.see("body:not(:has(dialog)) .saved-games li:nth-child(2):last-child");
    assert.equal(await visitor.text(".figures tbody"), results);
  }
  await restore(backup.slice(0, -20));
  await visitor.read("#notices", /not a backup, or it is damaged/);
});

pageTest("a second tab follows the first's games and settings", async (first, newTab) => {
  await first.open({ game: "tictactoe", moves: ["b2"] });
  const second = await newTab();
  await second.visit("#/games");
  await first.page.bringToFront();
  await first.move("a1");
  await first.command("settings");
  await (await first.see("[name=volume]")).press("Home");
  await first.page.keyboard.press("Escape");

  await second.page.bringToFront();
  await second.read(".saved-games", /step 2/);
  assert.deepEqual(JSON.parse(await second.download("download")).moves, ["b2", "a1"]);
  await second.command("delete");
  await second.command("confirm");
  await second.see(".saved-games .empty");
  await second.command("settings");
  assert.equal(await second.text(".slider b"), "0%");

  await first.page.bringToFront();
  await first.page.waitForFunction(() => !Object.keys(localStorage).some((key) => key.startsWith("teban:game:")));
  await first.visit("#/games");
  assert.equal(await storedGames(first), 0);
});
