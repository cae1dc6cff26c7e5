// No move is made that nobody chose.

/** @import { Visitor } from "./visitor.js" */
import assert from "node:assert/strict";
import { pageTest, PHONE } from "./harness.js";

/**
 * Taps twice on one spot. The taps carry their own times, so a busy machine does not pull them apart.
 * @param {Visitor} visitor
 * @param {string} selector
 * @param {number} [across] Where in the element's width, from 0 to 1.
 */
async function doubleTap({ page }, selector, across = 0.5) {
  const box = await (await page.waitForSelector(selector))?.boundingBox();
  assert.ok(box);
  const devtools = await page.createCDPSession();
  const touchPoints = [{ x: box.x + box.width * across, y: box.y + box.height / 2 }];
  const start = Date.now() / 1000;
  for (const timestamp of [start, start + 0.15]) {
    await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints, timestamp });
    await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp: timestamp + 0.03 });
  }
}

pageTest("a typed take is played as typed, or not at all", async (visitor) => {
  await visitor.open({ game: "stones", options: { stones: 18, first_max: 7 }, players: ["human", "easy"] });
  const field = await visitor.see(".picker input");
  for (const typed of ["12", "2.5", "-3"]) await field.type(`${typed}\n`);
  assert.match(await visitor.text("#notices"), /7/);
  assert.equal(await visitor.ply(), 0);

  await visitor.command("cancel");
  await visitor.command("hint");
  await visitor.see(".pebble[data-picked]");
  await field.type("9\n");
  assert.equal(await visitor.ply(), 0);
  await field.type("3\n");
  await visitor.read(".move-list, .recent", /takes/);
  assert.match((await visitor.record()).moves[0], /3$/);
});

pageTest(
  "the second half of a double tap does not land on what the first uncovers",
  async (visitor) => {
    await visitor.open({ game: "gomoku", moves: ["h8", "h9"] });
    await visitor.page.tap("[data-move=c3]");
    await doubleTap(visitor, ".aim-confirm button", 0.3);
    assert.equal(await visitor.count("[data-aimed]"), 0);
    assert.equal(await visitor.ply(), 2);

    await visitor.open({ game: "tictactoe", players: ["human", "easy"], moves: ["a1", "b1", "a2", "b2", "a3"] });
    await doubleTap(visitor, "[data-command=rematch]", 0.8);
    await visitor.see(".table[data-live][data-ply='0']");
    assert.equal(await visitor.count("dialog"), 0);
    assert.ok(!(await visitor.record()).assisted);

    await visitor.visit("#/");
    await doubleTap(visitor, "[data-command=settings]");
    assert.equal(await visitor.count("dialog[open]"), 1);
  },
  { viewport: PHONE },
);
