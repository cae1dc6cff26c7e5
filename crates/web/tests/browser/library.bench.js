// Imports 20,000 games in Chromium, and times the page's longest stall and the explorer's look-ups.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { host, pageTest } from "./harness.js";

const GAMES = 20_000;
const MOVES = 40;
const LOOK_UPS = 8;

let seed = 1;
const below = (/** @type {number} */ limit) => (seed = (seed * 48_271) % 2_147_483_647) % limit;

/** Stones near the middle, where a colour's points follow a pattern that has no five in a row. */
function randomGame() {
  const points = Array.from({ length: 81 }, (_, at) => [3 + (at % 9), 3 + Math.floor(at / 9)]);
  const own = [0, 1].map((colour) => points.filter(([x, y]) => ((x + 2 * y) >> 1) % 2 === colour));
  const moves = Array.from({ length: MOVES }, (_, ply) => {
    const [[x, y]] = own[ply % 2].splice(below(ply < 6 ? 3 : own[ply % 2].length), 1);
    return `;${"BW"[ply % 2]}[${String.fromCharCode(97 + x, 97 + y)}]`;
  });
  return `(;GM[4]SZ[15]PB[P${below(500)}]PW[P${below(500)}]RE[${"BW"[below(2)]}+R]${moves.join("")})`;
}

pageTest(`${GAMES} games of ${MOVES} moves`, async (visitor) => {
  const file = join(host.folder, "many.sgf");
  writeFileSync(file, Array.from({ length: GAMES }, randomGame).join("\n"));
  await visitor.visit("#/games");
  await visitor.page.evaluate(`{
    globalThis.stall = 0;
    let last = performance.now();
    setInterval(() => ([stall, last] = [Math.max(stall, performance.now() - last), performance.now()]), 4);
  }`);
  const began = performance.now();
  await (await visitor.page.$("input[name=import-collection]"))?.uploadFile(file);
  await visitor.read("[data-count]", /20,?000/);
  await visitor.see(".saved-games li:last-child img");
  const stall = Number(await visitor.page.evaluate("stall"));
  console.log(`import: ${((performance.now() - began) / 1000).toFixed(1)} s; longest stall ${stall.toFixed(0)} ms`);

  await visitor.visit("#/board/gomoku");
  await visitor.command("explorer");
  const times = [];
  for (let ply = 0; ply < LOOK_UPS; ply += 1) {
    const move = await visitor.see("[data-explored]");
    times.push(await move.evaluate(timeClick));
  }
  console.log(`from a click on a move to the explorer's next list: ${times.map((ms) => ms.toFixed(0)).join(", ")} ms`);
});

/**
 * Runs in the page.
 * @param {Element} move
 */
async function timeClick(move) {
  const began = performance.now();
  /** @type {HTMLElement} */ (move).click();
  while (move.isConnected) await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - began;
}
