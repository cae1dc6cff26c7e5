// What is shown, counted and paid is true.

/** @import { Visitor } from "./visitor.js" */
import assert from "node:assert/strict";
import { pageTest } from "./harness.js";

const ONE_FROM_WINNING = { game: "tictactoe", players: ["human", "easy"], moves: ["a1", "b1", "a2", "b2"] };

/** @param {Visitor} visitor */
async function results(visitor) {
  await visitor.click("#tab-statistics");
  return visitor.page.$$eval(".panel tbody tr", (rows) => rows.map((row) => row.textContent));
}

pageTest("a win after a change of opponent is assisted, and says so before the end", async (visitor) => {
  await visitor.open(ONE_FROM_WINNING);
  await visitor.page.select(".seat:last-child select", "best");
  await visitor.click("[data-note=assisted]");
  assert.match(await visitor.text("#notices"), /change of player/);
  await visitor.move("a3");
  assert.deepEqual(await results(visitor), ["Best1001"]);
});

pageTest("a set-up position is practice", async (visitor) => {
  const options = { black: ["a1", "a2", "a3", "a4"], white: ["c1", "e2", "g3", "i4"] };
  await visitor.open({ game: "gomoku", options, players: ["human", "hard"] });
  await visitor.see("[data-note=practice]");
  assert.equal(await visitor.move("a5"), "over");
  assert.deepEqual(await results(visitor), []);
});

pageTest("a game that is resigned, taken back and won counts once, as it ended", async (visitor) => {
  await visitor.open(ONE_FROM_WINNING);
  await visitor.command("resign");
  await visitor.command("confirm");
  assert.deepEqual(await results(visitor), ["Easy0010"]);
  await visitor.command("undo");
  await visitor.reload();
  await visitor.move("a3");
  assert.deepEqual(await results(visitor), ["Easy1001"]);
});

pageTest("a game that is finished in two tabs counts once", async (first, newTab) => {
  await first.open(ONE_FROM_WINNING);
  const second = await newTab();
  await second.visit(new URL(first.page.url()).hash);
  await second.command("resign");
  await second.command("confirm");
  await first.page.bringToFront();
  await first.page.waitForFunction(() => localStorage.getItem("teban:statistics"));
  await first.move("a3");
  assert.deepEqual(await results(first), ["Easy1000"]);
});

pageTest(
  "medals won are kept by someone who leaves while the wheel turns, and others are said not to be",
  async (visitor) => {
    const options = { win_chance: "1/1", wheel: [20, 20, 20] };
    await visitor.open({ game: "janken", seed: "1", options });
    await visitor.move("insert");
    const older = new URL(visitor.page.url()).hash;
    while ((await visitor.text(".headline")) === "Your move") {
      await visitor.click("[data-move=paper][data-legal]");
      await visitor.see(".wheel[data-spinning], .table[data-live]:not([data-ply='1'])");
    }
    await visitor.visit("#/odds/janken");
    await visitor.read(".purse", /holds 29 medals/);

    await visitor.see(".odds[aria-busy=false]");
    await visitor.command("play-machine");
    await visitor.move("insert");
    assert.equal(await visitor.count("[data-note]"), 0);
    await visitor.visit(older);
    assert.equal(await visitor.text("[data-note=practice]"), "medals not kept");
  },
  { settings: { beatMs: 400 } },
);

pageTest("the draw that ends Shephy's chores is named", async (visitor) => {
  const hand = ["multiply", "storm", "slump", "wolves", "crowding"];
  await visitor.open({ game: "shephy", seed: "5", moves: hand.map((card) => `draw:${card}`) });
  await visitor.move("play:crowding");
  await visitor.click("#tab-moves");
  const last = await visitor.text(".move-list li:last-child[data-automated] span");
  assert.ok((await visitor.text(".recent span:last-child")).includes(last));
});

pageTest("a hint chooses the seat that wins at stones", async (visitor) => {
  // The first player takes one, and the second may take the rest.
  const options = { stones: 4, first_max: 1 };
  await visitor.open({ game: "stones", options, players: ["human", "best"], seating: "open" });
  await visitor.command("hint");
  await visitor.see("[data-move='seat:1'][data-best]");
  assert.match(await visitor.text(".advice"), /wins with best play/);
});
