// Plays the tutorial's game to its end, on one screen and in a room. TEBAN_WEB names its program.

import assert from "node:assert/strict";
import { after } from "node:test";
import { startClub } from "./club.js";
import { pageTest } from "./harness.js";
import { join, makeRoom, play } from "./room.js";

const club = await startClub();
after(() => club.stop());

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

pageTest("an outside game is won in a room, with no network code of its own", async (ann, _, newProfile) => {
  const bob = await newProfile();
  ann.address = bob.address = (await club.line()).address;
  await bob.visit(await makeRoom(ann, "connect-four"));
  await join(bob, "Bob");
  for (const [turn, column] of [..."dededed"].entries()) await play(turn % 2 ? bob : ann, column);
  await ann.read(".result", /You win/);
  await bob.read(".result", /You lose/);
});
