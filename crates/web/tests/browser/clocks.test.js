// Clocks, offers and resigning.

import assert from "node:assert/strict";
import { pageTest } from "./harness.js";

const AN_HOUR = { initial_ms: 3_600_000, increment_ms: 0 };

pageTest("a clock is chosen in the form, ticks for the side to move, and is kept for a rematch", async (visitor) => {
  await visitor.visit();
  await visitor.click("[data-game=gomoku] [data-command=new]");
  await visitor.click("[name=mode][value=people]");
  await visitor.click("[name=clock][value='10+5']");
  await visitor.command("start");
  await visitor.read(".clock:first-child[data-running] b", /^9:/);
  assert.equal(await visitor.text(".clock:last-child"), "White10:00");
  await visitor.move("h8");
  await visitor.see(".clock:last-child[data-running]");
  await visitor.checkAccess();
  const { clock, times } = await visitor.record();
  assert.deepEqual(clock, { initial_ms: 600_000, increment_ms: 5000 });
  assert.ok(times[0] > 0);

  await visitor.command("resign");
  await visitor.click("[data-command=confirm][data-seat='0']");
  assert.match(await visitor.text(".result"), /^White wins.*Black resigns/);
  await visitor.command("rematch");
  assert.equal(await visitor.text(".clock:last-child"), "White10:00");
});

pageTest("a clock of one's own is checked, warns when it is low, and its flag ends the game", async (visitor) => {
  await visitor.visit();
  await visitor.click("[data-game=tictactoe] [data-command=new]");
  await visitor.click("[name=clock][value=custom]");
  await visitor.page.locator("[name=minutes]").fill("soon");
  await visitor.command("start");
  assert.match(await visitor.text(".problem"), /not a clock/);
  await visitor.page.locator("[name=minutes]").fill("0.03");
  await visitor.command("start");
  assert.match(await visitor.text(".result p"), /^You lose.*time/);
  assert.equal(await visitor.text(".clock[data-low] b"), "0:00.0");
  assert.equal((await visitor.record()).result.reason, "time");
});

pageTest("a preset brings its clock, and takes it away again", async (visitor) => {
  await visitor.visit();
  await visitor.click("[data-game=gomoku] [data-command=new]");
  await visitor.click("[name=preset][value=swap2]");
  await visitor.see("[name=clock]:checked:not([value=''])");
  await visitor.click("[name=preset][value='']");
  await visitor.see("[name=clock][value='']:checked");
});

pageTest("the clocks stand still while the game is closed", async (visitor) => {
  await visitor.open({ game: "tictactoe", moves: ["b2"], clock: AN_HOUR });
  await visitor.read(".clock[data-running] b", /^59:/);
  await visitor.command("library");
  await visitor.page.evaluate("{ const now = performance.now.bind(performance); performance.now = () => now() + 4e6 }");
  await visitor.click(".saved-games a");
  assert.match(await visitor.text(".clock[data-running] b"), /^5\d:/);
});

pageTest("a tab leaves a timed game that another plays on in", async (first, newTab) => {
  await first.open({ game: "tictactoe", moves: ["b2"], clock: AN_HOUR });
  const second = await newTab();
  await second.visit(new URL(first.page.url()).hash);
  await second.move("a1");
  await first.page.bringToFront();
  await first.read("#notices", /Another tab has taken over/);
  assert.equal(await first.count(".saved-games a"), 1);
});

pageTest("a draw is offered, declined and agreed; the computer declines one too early", async (visitor) => {
  const offer = async () => {
    await visitor.command("draw");
    await visitor.click("[data-command=confirm][data-seat='0']");
  };
  await visitor.open({ game: "gomoku", moves: ["h8"] });
  await offer();
  assert.equal(await visitor.text(".offer p"), "Black offers a draw.");
  await visitor.command("decline");
  assert.equal(await visitor.text(".remark"), "White declines the draw.");
  await offer();
  await visitor.command("accept");
  assert.deepEqual((await visitor.record()).result.scores, [0, 0]);

  await visitor.open({ game: "gomoku", players: ["human", "easy"] });
  await offer();
  assert.equal(await visitor.text(".remark"), "White declines the draw.");
});
