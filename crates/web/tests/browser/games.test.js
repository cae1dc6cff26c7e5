// Each game is played to its end by clicks.

import assert from "node:assert/strict";
import { readLog } from "./host.js";
import { pageTest, PHONE } from "./harness.js";

pageTest("tic-tac-toe is played from the home screen, counted once, and kept", async (visitor) => {
  await visitor.visit();
  await visitor.click("[data-game=tictactoe] a");
  let last = "";
  while ((await visitor.settle()) !== "over") await visitor.move((last = (await visitor.legalMoves())[0]));
  const result = await visitor.text(".result p");
  assert.match(result, /Three in a row|full/);
  await visitor.command("undo");
  await visitor.move(last);
  await visitor.click("#tab-statistics");
  assert.match(await visitor.text(".figures tbody"), /^Medium(100|010|001)0$/);

  await visitor.command("rematch");
  assert.equal(await visitor.ply(), 0);
  await visitor.command("library");
  assert.equal((await visitor.page.$$(".saved-games a")).length, 1);
  await visitor.click(".saved-games a");
  assert.equal(await visitor.text(".result p"), result);
});

pageTest("gomoku is won by two people, after an occupied point and the margin are refused", async (visitor) => {
  await visitor.visit();
  await visitor.click("[data-game=gomoku] [data-command=new]");
  await visitor.click("[name=mode][value=people]");
  await visitor.command("start");
  await visitor.page.hover("[data-move=h8]");
  assert.equal(await visitor.page.$eval("[data-move=h8] .ghost", (ghost) => getComputedStyle(ghost).opacity), "0.5");
  for (const point of ["h8", "a1", "i9", "a2", "j10", "a3", "k11", "a4"]) await visitor.move(point);
  await visitor.click("[data-move=h8]");
  assert.match(await visitor.text("#notices"), /h8/);
  await (await visitor.see(".board")).click({ offset: { x: 4, y: 200 } });
  assert.match(await visitor.text("#notices"), /no move there/);
  assert.equal(await visitor.ply(), 8);
  assert.equal(await visitor.move("l12"), "over");
  assert.equal(await visitor.text(".result p"), "Black wins. Five in a row.");
  assert.equal((await visitor.page.$$("[data-mark=winning]")).length, 5);
  await visitor.see("[data-move=l12][data-last]");
  await visitor.see(".strike path");
});

pageTest("stones is picked, cancelled, refused and confirmed to its end", async (visitor) => {
  const options = { stones: 12, first_max: 2 };
  assert.equal(await visitor.open({ game: "stones", options, players: ["human", "best"], seating: "open" }), "seat");
  assert.equal((await visitor.page.$$(".pebble")).length, 12);
  await visitor.move("seat:0");
  await visitor.command("take");
  assert.match(await visitor.text("#notices"), /at least 1/);
  for (let stone = 0; stone < 3; stone += 1) await visitor.click(".pebble:not([data-picked])");
  assert.match(await visitor.text("#notices"), /limit is 2/);
  assert.equal(await visitor.text("[data-command=take]"), "Take 2");
  await visitor.command("cancel");
  assert.equal(await visitor.page.$(".pebble[data-picked]"), null);
  assert.equal(await visitor.ply(), 0);
  // A hint picks the winning take, which is still the person's to confirm.
  do {
    await visitor.command("hint");
    await visitor.see(".pebble[data-picked]");
    await visitor.command("take");
  } while ((await visitor.settle()) !== "over");
  assert.match(await visitor.text(".result p"), /^You win!/);
  await visitor.see("[data-note=assisted]");
});

pageTest(
  "Janken Fever runs its wheel, drops its medals and is cashed out",
  async (visitor) => {
    await visitor.open({ game: "janken", seed: "1", options: { win_chance: "1/1", wheel: [7, 7, 7] } });
    await visitor.move("insert");
    while (!(await visitor.page.$(".lamp[data-lit]"))) await visitor.move("paper");
    await visitor.see(".dropped");
    assert.equal(await visitor.text(".note"), "7 medals!");
    assert.equal(await visitor.text("[data-role=showing] .card-name"), "Rock");
    assert.equal(await visitor.move("cash-out"), "over");
    assert.equal(await visitor.text(".result p"), "You win! Cashed out with 16 medals.");
  },
  { viewport: PHONE, motion: true, settings: { beatMs: 100 } },
);

pageTest("Shephy is won by the clicks of a recorded game, with the same cards from its seed", async (visitor) => {
  const log = JSON.parse(readLog("shephy-won"));
  let next = await visitor.open({ game: "shephy", seed: log.seed, options: log.options });
  assert.equal((await visitor.page.$$("[data-role=hand] .card .art")).length, 5);
  assert.equal(await visitor.text(".stack b"), `${log.options.deck.length}`);
  while (next !== "over") next = await visitor.move(log.moves[await visitor.ply()]);
  assert.match(await visitor.text(".result p"), /^You win! A thousand/);
  assert.deepEqual((await visitor.record()).moves, log.moves);
});

pageTest(
  "the largest options, forbidden points and swap2 work on a phone",
  async (visitor) => {
    await visitor.open({ game: "stones", options: { stones: 1_000_000, first_max: 1000 }, players: ["human", "best"] });
    await (await visitor.see(".picker input")).type("1000\n");
    await visitor.settle();
    await visitor.click("#tab-moves");
    assert.match(await visitor.text(".move-list"), /takes 1000, leaving 999000/);
    assert.equal((await visitor.page.$$(".pebble:not([inert])")).length, 100);

    const wheel = Array.from({ length: 64 }, (_, lamp) => lamp);
    await visitor.open({ game: "janken", options: { wheel }, moves: ["insert", "paper", "rock", "lamp64"] });
    assert.equal(await visitor.text(".lamp[data-lit]"), "63");

    await visitor.open({ game: "gomoku", options: { size: 26 }, players: ["human", "easy"] });
    await visitor.move("z26");
    assert.equal((await visitor.page.$$(".piece:not(.ghost)")).length, 2);

    const doubleThree = "g8 a1 i8 a3 h7 a5 h9 a7".split(" ");
    await visitor.open({ game: "gomoku", options: { rule: "renju" }, moves: doubleThree });
    await visitor.click("[data-move=h8][data-mark=forbidden]");
    assert.match(await visitor.text("#notices"), /three/);

    await visitor.open({ game: "gomoku", options: { opening: "swap2" }, moves: ["h8", "h9", "a1"] });
    const [takeBlack, ...others] = await visitor.legalMoves();
    assert.equal(others.length, 2);
    assert.equal(await visitor.move(takeBlack), "person");
  },
  { viewport: PHONE },
);
