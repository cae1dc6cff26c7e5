// What a release stored must always open whole. The files in `assets/frozen` never change.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pageTest } from "./harness.js";
import { ROOT } from "./host.js";

/** @param {string} name */
const frozen = (name) => readFileSync(join(ROOT, "assets/frozen", name), "utf8");

pageTest("the first release's storage opens", async (visitor) => {
  /** @type {(selector: string) => Promise<(string | null)[]>} */
  const texts = (selector) => visitor.page.$$eval(selector, (all) => all.map((one) => one.textContent));
  /** @type {(words: string) => Promise<unknown>} */
  const shows = (words) =>
    visitor.page.waitForFunction((words) => document.querySelector("main")?.textContent?.includes(words), {}, words);
  await visitor.visit("#/games");
  await visitor.page.evaluate(
    (stored) => void Object.assign(localStorage, stored),
    JSON.parse(frozen("0.1.0/browser-storage.json")),
  );
  await visitor.reload();
  await visitor.see("html[data-scheme=dark]");
  assert.deepEqual(await texts(".saved-games b"), ["Gomoku", "Tic-tac-toe", "Stones", "Janken Fever", "Tic-tac-toe"]);
  assert.deepEqual(await texts(".library tbody tr"), ["Easy1000", "Solo100029"]);

  await visitor.click(".saved-games a");
  await visitor.settle();
  const renju = await visitor.record();
  assert.deepEqual([renju.options.rule, renju.moves], ["renju", ["h8", "h9", "i9"]]);
  await visitor.page.keyboard.press("n");
  await visitor.see("dialog input[name=opponent][value=hard]:checked");
  await visitor.page.keyboard.press("Escape");

  await visitor.visit("#/games");
  await visitor.click(".saved-games li:nth-child(2) [data-command=review]");
  await visitor.see(".other-line");
  await visitor.visit("#/memory/tictactoe");
  await visitor.see("[data-walk=a1]");
  await shows("1 game");
  await visitor.visit("#/odds/janken");
  await shows("Your purse holds 29 medals");
  const keys = await visitor.page.evaluate(() => Object.keys(localStorage));
  assert.ok(!keys.some((key) => key.startsWith("teban:damaged:")), `${keys}`);
});

pageTest("the first release's link opens", async (visitor) => {
  await visitor.visit(`#${frozen("0.1.0/link.txt").trim()}`);
  await visitor.settle();
  const { options, moves, variations } = await visitor.record();
  assert.deepEqual([options.rule, moves, variations[0].moves], ["renju", ["h8", "h9", "i9", "g7"], ["j10"]]);
});

pageTest("the storage of 0.2.0 opens, with its collection and its puzzles", async (visitor) => {
  await visitor.visit();
  await visitor.page.evaluate(
    ({ localStorage: stored, indexedDB: { version, stores } }) => {
      Object.assign(localStorage, stored);
      const request = indexedDB.open("teban", version);
      request.onupgradeneeded = () => {
        for (const [name, values] of Object.entries(stores)) {
          const store = request.result.createObjectStore(name);
          for (const [key, value] of Object.entries(values))
            store.put(name === "sources" ? new TextEncoder().encode(value) : value, key);
        }
      };
      return new Promise((resolve) => (request.onsuccess = () => resolve(request.result.close())));
    },
    JSON.parse(frozen("0.2.0/browser-storage.json")),
  );
  await visitor.reload();
  await visitor.visit("#/games");
  await visitor.read("[data-count]", /Games: 4/);
  await visitor.click(".chip ::-p-text(club.sgf)");
  await visitor.click(".saved-games a ::-p-text(Ando)");
  await visitor.read(".study-title", /Ando/);
  await visitor.visit("#/learn");
  await visitor.read("[data-course=rated]", /618/);
});
