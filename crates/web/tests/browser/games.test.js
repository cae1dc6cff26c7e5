import assert from "node:assert/strict";
import { pageTest } from "./harness.js";

pageTest("tic-tac-toe is played to its end from the home screen, and counted", async (visitor) => {
  await visitor.visit();
  await visitor.click("[data-game=tictactoe] a");
  while ((await visitor.settle()) !== "over") await visitor.move((await visitor.legalMoves())[0]);
  assert.match(await visitor.text(".result"), /Three in a row|full/);
  await visitor.click("#tab-statistics");
  assert.match(await visitor.text(".figures tbody"), /^Medium(100|010|001)0$/);
});
