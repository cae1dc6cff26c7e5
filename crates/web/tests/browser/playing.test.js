// Opponents, hints, undo, pacing, sound, and the ways a hand can slip.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { pageTest, PHONE } from "./harness.js";

pageTest("the person's stone shows while a worker thinks, and an answer after an undo is dropped", async (visitor) => {
  await visitor.open({ game: "gomoku", players: ["human", "best"], moves: ["h8", "h9"] });
  await visitor.click("[data-move=c3]");
  await visitor.see(".play:has(.status[data-thinking]) [data-move=c3] .piece:not(.ghost)");
  await visitor.page.waitForFunction(() => document.querySelector(".progress")?.textContent?.includes("depth"));
  assert.equal(visitor.page.workers().length, 1);
  await visitor.page.keyboard.press("u");
  await sleep(1500);
  assert.equal(await visitor.ply(), 2);

  await visitor.command("redo");
  await visitor.command("resign");
  await visitor.command("confirm");
  assert.match(await visitor.text(".result p"), /^You lose. By resignation/);
});

pageTest("a double click makes one move, though another lies under it", async (visitor) => {
  const hand = ["multiply", "storm", "slump", "wolves", "crowding"];
  await visitor.open({ game: "shephy", moves: hand.map((card) => `draw:${card}`) });
  const box = await (await visitor.see("[data-move='play:crowding']")).boundingBox();
  assert.ok(box);
  await visitor.page.mouse.move(box.x + 20, box.y + 20);
  await visitor.page.mouse.click(box.x + 20, box.y + 20, { count: 2, delay: 100 });
  await visitor.settle();
  const { moves } = await visitor.record();
  assert.deepEqual(
    moves.filter((/** @type {string} */ id) => id.startsWith("play:")),
    ["play:crowding"],
  );
});

pageTest("a hint marks the best move with its worth, and goes when the position does", async (visitor) => {
  await visitor.open({ game: "tictactoe", moves: ["a1", "b1", "a2", "b2"] });
  await visitor.command("hint");
  assert.match(await visitor.text("[data-move=a3][data-best] .badge"), /^win/);
  assert.match(await visitor.text(".advice"), /^Hint: a3 /);
  await visitor.move("c3");
  assert.equal(await visitor.page.$(".table .badge"), null);

  await visitor.open({ game: "shephy", seed: "5" });
  await visitor.command("hint");
  assert.match(await visitor.text(".card[data-best] .badge"), /^\d+(\.\d)?%$/);
  assert.equal((await visitor.page.$$("[data-role=hand] .badge")).length, 5);
  assert.equal((await visitor.record()).assisted, true);
});

pageTest(
  "a watched game goes a step at a time, and can be paused, hurried and taken over",
  async (visitor) => {
    await visitor.visit("#/play/tictactoe");
    await visitor.command("new");
    await visitor.click("[name=mode][value=watch]");
    await visitor.command("start");
    await visitor.see(".table[data-ply='1']");
    await visitor.page.keyboard.press("p");
    await sleep(1200);
    assert.equal(await visitor.ply(), 1);
    await visitor.command("resume");
    await visitor.command("settings");
    await (await visitor.see("[name=beatMs]")).press("Home");
    await visitor.page.keyboard.press("Escape");
    assert.equal(await visitor.settle(), "over");
    await visitor.command("undo");
    await visitor.page.select(".seat[data-in-play] select", "human");
    await visitor.see(".table[data-live]");
  },
  { settings: { beatMs: 1000 } },
);

pageTest("the form names a bad option, and keeps a seed of 2^64-1", async (visitor) => {
  await visitor.visit("#/play/stones");
  await visitor.command("new");
  await visitor.page.type("[name=first_max]", "0");
  await visitor.command("start");
  assert.match(await visitor.text(".problem"), /first_max must be a whole number from 1/);
  await visitor.page.type("[name=first_max]", "9");
  await visitor.click("summary");
  await visitor.page.type("[name=seed]", "18446744073709551615");
  await visitor.command("start");
  await visitor.settle();
  await visitor.reload();
  const { seed, options } = await visitor.record();
  assert.equal(seed, "18446744073709551615");
  assert.ok([9, 90].includes(options.first_max));
});

pageTest(
  "on a small board a first tap only aims",
  async (visitor) => {
    await visitor.open({ game: "gomoku" });
    await visitor.page.tap("[data-move=h9]");
    await visitor.page.tap("[data-move=h8]");
    assert.equal(await visitor.text("[data-command=place]"), "Play h8");
    assert.equal(await visitor.ply(), 0);
    await visitor.page.tap("[data-move=h8]");
    await visitor.page.tap("[data-move=c3]");
    await visitor.page.tap("[data-command=place]");
    assert.deepEqual((await visitor.record()).moves, ["h8", "c3"]);
  },
  { viewport: PHONE },
);

pageTest(
  "the volume starts at 10%, sets how loud a sound is, and is remembered",
  async (visitor) => {
    const loudest = async () => {
      await visitor.page.evaluate("peaks.length = 0");
      await visitor.command("test-sound");
      return Number(await visitor.page.evaluate("Math.max(...peaks)"));
    };
    await visitor.visit();
    await visitor.command("settings");
    assert.equal(await visitor.text(".slider b"), "10%");
    const quiet = await loudest();
    await (await visitor.see("[name=volume]")).press("End");
    assert.ok(quiet > 0 && Math.abs((await loudest()) / quiet - 10) < 0.01);
    await visitor.reload();
    await visitor.command("settings");
    assert.equal(await visitor.text(".slider b"), "100%");
  },
  {
    prepare: () => {
      /** @type {number[]} */
      const peaks = [];
      const ramp = AudioParam.prototype.linearRampToValueAtTime;
      Object.assign(globalThis, { peaks });
      AudioParam.prototype.linearRampToValueAtTime = function (
        /** @type {number} */ value,
        /** @type {number} */ time,
      ) {
        peaks.push(value);
        return ramp.call(this, value, time);
      };
    },
  },
);
