// Plays the first game of any site to its end. TEBAN_WEB names the program that exports it.

import assert from "node:assert/strict";
import { pageTest } from "./harness.js";

pageTest("an outside game is played by clicks, with a hint and an undo", async (visitor) => {
  await visitor.visit();
  await visitor.click(".tile a");
  await visitor.settle();
  await visitor.command("hint");
  await visitor.see(".table [data-best]");
  await visitor.checkAccess();
  await visitor.move((await visitor.legalMoves())[0]);
  await visitor.command("undo");
  assert.equal(await visitor.ply(), 0);
  while ((await visitor.settle()) !== "over") await visitor.move((await visitor.legalMoves())[0]);
  assert.notEqual(await visitor.text(".result p"), "");
});
