// Puzzles and lessons.

/** @import { Visitor } from "./visitor.js" */
import assert from "node:assert/strict";
import { pageTest, PHONE, SIDEWAYS } from "./harness.js";

/**
 * Has the page believe that it is so many days later, from its next load on.
 * @param {Visitor} visitor
 * @param {number} days
 */
function skipDays(visitor, days) {
  return visitor.page.evaluateOnNewDocument((ms) => {
    const Real = Date;
    globalThis.Date = /** @type {DateConstructor} */ (
      class extends Real {
        constructor(time = Real.now() + ms) {
          super(time);
        }
      }
    );
  }, days * 86_400_000);
}

pageTest("a lost game is reviewed, and its puzzle is failed, met again on a later day and solved", async (visitor) => {
  await visitor.open({ game: "tictactoe", players: ["best", "human"], moves: ["a1"] });
  await visitor.move("b1");
  while ((await visitor.count(".result:not([hidden])")) === 0) await visitor.move((await visitor.legalMoves())[0]);
  await visitor.command("review");
  await visitor.see("[data-command=puzzles]");
  await visitor.reload();
  await visitor.see(".chart");

  await visitor.visit("#/puzzles/due");
  await visitor.read(".exercise .detail", /where you played: b1/);
  const corner = () => visitor.page.$eval(".cell", (cell) => cell.getAttribute("data-cell"));
  const firstCorner = await corner();
  await visitor.click("[data-move=a2]");
  await visitor.read(".said", /That loses/);
  await visitor.read(".exercise .detail", /comes back tomorrow/);
  await visitor.see(".cell[data-mark=winning]");
  await visitor.checkAccess();
  await visitor.reload();
  await visitor.read("[data-course=due]", /None is due until tomorrow/);

  await skipDays(visitor, 1);
  await visitor.reload();
  await visitor.click("[data-course=due] a");
  await visitor.read(".exercise .detail", /met this one before/);
  assert.notEqual(await corner(), firstCorner);
  await visitor.click("[data-move=b2]");
  await visitor.read(".said", /Solved!/);
  await visitor.read(".exercise .detail", /comes back in 3 days/);
});

pageTest(
  "a starter puzzle is solved by its hints, and its link opens the same puzzle for someone else",
  async (visitor, _newTab, newProfile) => {
    await visitor.visit("#/puzzles/daily");
    await visitor.command("share");
    const link = await visitor.page.$eval("dialog input", (input) => input.value);
    await visitor.page.keyboard.press("Escape");
    const stones = (/** @type {Visitor} */ at) =>
      at.page.$$eval(".cell:has(.piece:not(.ghost))", (cells) => cells.map((cell) => cell.ariaLabel));
    const position = await stones(visitor);
    while ((await visitor.count("[data-command=next]")) === 0) {
      for (let step = 0; step < 3; step += 1)
        await visitor.page.$eval("[data-command=hint]", (hint) => /** @type {HTMLElement} */ (hint).click());
      await visitor.page.$eval(".cell[data-best]", (cell) => /** @type {HTMLElement} */ (cell).click());
      await visitor.see("[data-command=hint], [data-command=next]");
    }
    assert.equal(await visitor.text(".said"), "Solved!");

    const friend = await newProfile();
    await friend.page.goto(link);
    await friend.see(".exercise .cell");
    assert.deepEqual(await stones(friend), position);
    await friend.visit("#/learn");
    assert.match(await friend.download("worksheet"), /<h1>Answers<\/h1>/);
  },
  { viewport: PHONE },
);

for (const viewport of [PHONE, SIDEWAYS]) {
  pageTest(
    `Shephy's lesson is played to its end at ${viewport.width} pixels, and is then marked as done`,
    async (visitor) => {
      await visitor.visit("#/learn");
      await visitor.click("[data-lesson=shephy] a");
      await visitor.read(".said", /one sheep card of 1000/);
      while ((await visitor.count("[data-command=play]")) === 0) {
        await visitor.page.$eval(".table [data-best][data-legal]", (move) => /** @type {HTMLElement} */ (move).click());
        await visitor.see(".table [data-best][data-legal], [data-command=play]");
      }
      await visitor.visit("#/learn");
      await visitor.read("[data-lesson=shephy]", /Done/);
    },
    { viewport },
  );
}
