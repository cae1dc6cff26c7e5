// One choice never leaks into another.

/** @import { Visitor } from "./visitor.js" */
import assert from "node:assert/strict";
import { pageTest } from "./harness.js";

/**
 * @param {Visitor} visitor
 * @param {string} game
 */
async function openForm(visitor, game) {
  await visitor.visit("#/");
  await visitor.click(`[data-game=${game}] [data-command=new]`);
}

/**
 * Presses Play on the home screen, and gives the record of the game that starts.
 * @param {Visitor} visitor
 * @param {string} game
 */
async function playFromHome(visitor, game) {
  await visitor.visit("#/");
  assert.equal(await visitor.text(`[data-game=${game}] a`), "Play");
  await visitor.click(`[data-game=${game}] a`);
  await visitor.settle();
  return visitor.record();
}

pageTest("a rule chosen for one game, started or not, reaches no other", async (visitor) => {
  await openForm(visitor, "gomoku");
  await visitor.page.select("[name=rule]", "renju");
  await visitor.page.keyboard.press("Escape");
  for (const game of ["stones", "tictactoe", "janken", "shephy", "gomoku"]) {
    assert.notEqual((await playFromHome(visitor, game)).options?.rule, "renju");
  }
  assert.equal(await visitor.text("#notices"), "");
});

pageTest("set-up stones and a typed stake are for one game, and the rule lasts", async (visitor) => {
  await openForm(visitor, "gomoku");
  await visitor.page.select("[name=rule]", "renju");
  await visitor.click("summary");
  await visitor.page.type("[name=black]", "a1");
  await visitor.page.type("[name=white]", "a2");
  await visitor.command("start");
  await visitor.see("[data-move=a1] .piece:not(.ghost)");
  assert.equal((await playFromHome(visitor, "gomoku")).options.rule, "renju");
  assert.equal(await visitor.count(".piece:not(.ghost)"), 0);

  await openForm(visitor, "janken");
  await visitor.page.type("[name=medals]", "5");
  await visitor.command("start");
  await visitor.settle();
  assert.notEqual((await visitor.record()).options.medals, 10);
  assert.equal((await playFromHome(visitor, "janken")).options.medals, 10);
});

pageTest("the seats' names follow the opening", async (visitor) => {
  await openForm(visitor, "gomoku");
  assert.equal(await visitor.text(".chip:has([name=seat])"), "Black");
  await visitor.page.select("[name=opening]", "swap2");
  assert.notEqual(await visitor.text(".chip:has([name=seat])"), "Black");
});

pageTest("a seat chosen by lot is drawn again for a rematch", async (visitor) => {
  const drawLot = (/** @type {number} */ lot) => visitor.page.evaluate(`Math.random = () => ${lot}`);
  await openForm(visitor, "tictactoe");
  await visitor.click("[name=seat][value=random]");
  await drawLot(0);
  await visitor.command("start");
  await visitor.settle();
  assert.deepEqual((await visitor.record()).players, ["human", "medium"]);
  await visitor.command("resign");
  await visitor.command("confirm");
  await drawLot(0.9);
  await visitor.command("rematch");
  await visitor.settle();
  assert.deepEqual((await visitor.record()).players, ["medium", "human"]);
});

pageTest("Home says Continue just where it continues", async (visitor) => {
  await visitor.visit("#/play/tictactoe");
  const untouched = visitor.page.url();
  await playFromHome(visitor, "tictactoe");
  assert.notEqual(visitor.page.url(), untouched);
  await visitor.move("b2");
  await visitor.visit("#/");
  assert.equal(await visitor.text("[data-game=tictactoe] a"), "Continue");
  await visitor.click("[data-game=tictactoe] a");
  assert.equal(await visitor.ply(), 2);
});

pageTest("after Start the keys play at once", async (visitor) => {
  const { keyboard } = visitor.page;
  await openForm(visitor, "gomoku");
  await visitor.command("start");
  await visitor.see("[data-move=h8]:focus");
  await keyboard.press("ArrowRight");
  await keyboard.press("Enter");
  await visitor.see("[data-move=i8] .piece:not(.ghost)");

  await visitor.open({ game: "shephy", seed: "5" });
  await visitor.see(".card:nth-child(1):focus");
  await keyboard.press("ArrowRight");
  await visitor.see(".card:nth-child(2):focus");
});
