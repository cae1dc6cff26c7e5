import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { host, pageTest } from "./harness.js";

pageTest("a game goes into the memory, which is walked, trained, kept, reset and imported", async (visitor) => {
  await visitor.open({ game: "tictactoe", players: ["human", "human"], moves: ["a1", "a2", "b1", "b2"] });
  await visitor.move("c1");
  await visitor.visit("#/memory/tictactoe");
  await visitor.click("[data-walk=a1]");
  assert.match(await visitor.text(".walker tr:has([data-walk=a2])"), /^a2N:1 Y:1 X:0001\d+$/);
  await visitor.command("train");
  await visitor.page.waitForFunction(() => document.querySelector(".verdict")?.textContent?.includes("No line beats"));
  await visitor.see("[data-command=train][aria-disabled=false]");
  await visitor.checkAccess();

  await visitor.command("play-learner");
  await visitor.settle();
  await visitor.reload();
  assert.equal(await visitor.text("[data-move=b2] .badge"), "50");
  await visitor.move("a1");
  assert.ok(!(await visitor.legalMoves()).includes("b2"), "the only reply that holds");

  await visitor.visit("#/memory/tictactoe");
  const [file, caption] = [join(host.folder, "memory.json"), await visitor.text(".walker > p")];
  writeFileSync(file, await visitor.download("export"));
  await visitor.command("reset");
  await visitor.command("confirm");
  await visitor.page.waitForFunction(() => document.querySelector(".walker")?.textContent?.includes("0 games"));
  await (await visitor.page.$("input[name=import]"))?.uploadFile(file);
  await visitor.read("#notices", /added to the memory/);
  assert.equal(await visitor.text(".walker > p"), caption);
});

pageTest("the odds follow the options, and medals last", async (visitor) => {
  const shows = (/** @type {string} */ words) =>
    visitor.page.waitForFunction((words) => document.querySelector("main")?.textContent?.includes(words), {}, words);
  await visitor.open({ game: "janken" });
  await visitor.click("#tab-odds");
  await shows("141.8431");
  await visitor.move("insert");
  while (!(await visitor.legalMoves()).includes("cash-out")) await visitor.move("rock");
  await visitor.move("cash-out");
  const medals = /(\d+) medals/.exec(await visitor.text(".result p"))?.[1];
  assert.notEqual(medals, "10");
  await visitor.command("rematch");
  await visitor.visit("#/odds/janken");
  await shows(`Your purse holds ${medals} medals`);
  await visitor.page.type("[name=payback]", "85%");
  await shows("51/280");
  await visitor.checkAccess();
  await visitor.page.type("[name=games]", "x");
  await shows("whole number");
});

pageTest("the stones table follows the game, and counts as a hint", async (visitor) => {
  await visitor.open({ game: "stones", options: { stones: 33, first_max: 2 }, players: ["human", "easy"] });
  await visitor.click("#tab-table");
  await visitor.command("show-table");
  assert.equal(await visitor.text(".winning [aria-current=true]"), "331111 33");
  assert.equal((await visitor.record()).assisted, true);
});
