// What must be pressed or read is on the screen of a small phone, held either way.

/** @import { Visitor } from "./visitor.js" */
import assert from "node:assert/strict";
import { pageTest, PHONE, SIDEWAYS } from "./harness.js";

/**
 * Fails unless all that matches is whole in the window, and under nothing else.
 * @param {Visitor} visitor
 * @param {string} selector
 */
async function checkInSight(visitor, selector) {
  await visitor.see(selector);
  const outOfSight = await visitor.page.$$eval(selector, (all) => {
    const isInSight = (/** @type {Element} */ element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const isInside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
      return isInside && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    };
    return all.filter((element) => !isInSight(element)).map((element) => element.textContent);
  });
  assert.deepEqual(outOfSight, [], selector);
}

for (const viewport of [PHONE, SIDEWAYS]) {
  const size = `${viewport.width}x${viewport.height}`;

  pageTest(
    `the buttons that play are in sight at ${size}`,
    async (visitor) => {
      await visitor.open({ game: "stones", players: ["human", "best"], seating: "open" });
      await checkInSight(visitor, ".choices button");
      await visitor.move("seat:0");
      await checkInSight(visitor, ".picker button");

      await visitor.open({ game: "janken", moves: [] });
      await checkInSight(visitor, ".choices button");
      await visitor.move("insert");
      await checkInSight(visitor, ".card[data-legal]");
      await visitor.open({ game: "gomoku", options: { opening: "swap2" }, moves: ["h8", "h9", "a1"] });
      await checkInSight(visitor, ".choices button");

      await visitor.open({ game: "gomoku", moves: ["h8"] });
      await checkInSight(visitor, ".board, .toolbar button:not([hidden])");
      const overflows = (/** @type {Element[]} */ all) => all.some((one) => one.scrollWidth > one.clientWidth);
      assert.equal(await visitor.page.$$eval(".toolbar, .toolbar button", overflows), false);
      await visitor.page.tap("[data-move=c3]");
      await checkInSight(visitor, ".aim-confirm button");
    },
    { viewport },
  );

  pageTest(
    `Shephy states its goal, lets its piles be read and stays in sight at ${size}`,
    async (visitor) => {
      const hand = ["inspiration", "storm", "slump", "wolves", "crowding"];
      await visitor.open({ game: "shephy", moves: hand.map((card) => `draw:${card}`) });
      assert.match(await visitor.text(".goal"), /thousand/);
      await checkInSight(visitor, ".goal, [data-role=hand] .card-name");

      await visitor.click(".tray:not([hidden]) .card");
      assert.ok(await (await visitor.see(".tray .card[data-open] .card-text")).isVisible());

      await visitor.move("play:inspiration");
      await visitor.move((await visitor.legalMoves()).at(-1) ?? "");
      await visitor.page.waitForFunction(() => scrollY === 0);
      await checkInSight(visitor, ".counter");
    },
    { viewport },
  );
}
