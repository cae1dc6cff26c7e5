// Nothing is lost: reloads, tabs, links, files, and storage that fails.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { host, pageTest } from "./harness.js";
import { readLog } from "./host.js";

pageTest("a reload resumes the game, and two tabs in one game each keep their own line", async (first, newTab) => {
  await first.open({ game: "tictactoe", moves: ["b2"] });
  const second = await newTab();
  await second.visit(new URL(first.page.url()).hash);
  await second.move("a1");
  await first.page.bringToFront();
  await first.move("c3");
  assert.match(await first.text("#notices"), /now two games/);
  for (const [tab, point] of /** @type {const} */ ([
    [first, "c3"],
    [second, "a1"],
  ])) {
    await tab.page.bringToFront();
    await tab.reload();
    assert.deepEqual((await tab.record()).moves, ["b2", point]);
  }
});

pageTest("a link opens at the same move with its options, and a broken one gets a message", async (visitor) => {
  await visitor.open({ game: "gomoku", options: { size: 9, rule: "standard" }, moves: ["e5", "e6", "f5"] });
  await visitor.command("undo");
  const link = new URL(await visitor.link()).hash;
  await visitor.page.evaluate(() => localStorage.clear());
  await visitor.page.goto("about:blank");
  await visitor.visit(link);
  assert.equal(await visitor.ply(), 2);
  assert.equal((await visitor.page.$$(".cell")).length, 81);
  await visitor.command("redo");
  await visitor.see("[data-move=f5][data-last]");

  await visitor.visit(link.slice(0, -9));
  assert.match(await visitor.text("#notices .notice"), /damaged or cut short/);
  await visitor.see(".home");
});

pageTest("records open by picker, drop and paste, stay text, and download as they came", async (visitor) => {
  const markup = "<img src=x onerror=alert(1)>";
  const record = { ...JSON.parse(readLog("tictactoe-won")), tags: { name1: markup } };
  const file = join(host.folder, "record.json");
  writeFileSync(file, JSON.stringify(record));
  await visitor.visit();
  await visitor.command("open");
  await (await visitor.page.waitForSelector("dialog input[type=file]"))?.uploadFile(file);
  await visitor.see("[data-game=tictactoe].play");
  await visitor.command("library");
  assert.ok((await visitor.text(".saved-games small")).includes(markup));
  assert.equal(await visitor.page.$("main img:not([src^='data:image/svg'])"), null);
  await visitor.page.evaluate(`URL.createObjectURL = (blob) => ((globalThis.offered = blob), "data:,")`);
  await visitor.command("download");
  assert.deepEqual(JSON.parse(`${await visitor.page.evaluate("offered.text()")}`), record);

  /** @type {(how: "drop" | "paste", contents: string) => Promise<void>} */
  const hand = (how, contents) =>
    visitor.page.evaluate(
      (how, contents) => {
        const data = new DataTransfer();
        if (how === "drop") data.items.add(new File([contents], "game.json"));
        else data.setData("text/plain", contents);
        const init = { dataTransfer: data, clipboardData: data, bubbles: true, cancelable: true };
        document.body.dispatchEvent(how === "drop" ? new DragEvent(how, init) : new ClipboardEvent(how, init));
      },
      how,
      contents,
    );
  await hand("drop", readLog("stones-won"));
  await visitor.see("[data-game=stones].play");
  await hand("paste", readLog("shephy-last-card-waits"));
  await visitor.see("[data-game=shephy] .table[data-live]");
  await hand("drop", '{"format": 99}');
  assert.match(await visitor.text(".notice[data-problem]"), /^game.json: .*newer/);
  await visitor.see("[data-game=shephy] .table[data-live]");
});

pageTest("full storage is reported, damaged and newer data is kept, and play goes on", async (visitor) => {
  await visitor.visit();
  const newer = '{"format":2,"games":"of a later release"}';
  await visitor.page.evaluate((newer) => {
    localStorage.setItem("teban:statistics", newer);
    localStorage.setItem("teban:game:torn", '{"format":1,"ga');
  }, newer);
  await visitor.open({ game: "stones", options: { stones: 1, first_max: 1 }, players: ["human", "easy"] });
  await (await visitor.see(".picker input")).type("1\n");
  await visitor.see(".result p");
  const stored = await visitor.page.evaluate(() => ({ ...localStorage }));
  assert.equal(stored["teban:statistics"], newer);
  assert.equal(stored["teban:damaged:game:torn"], '{"format":1,"ga');

  await visitor.page.evaluate(() => {
    for (let size = 1 << 22; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // A smaller one may still fit.
      }
    }
  });
  await visitor.open({ game: "tictactoe", players: ["human", "easy"] });
  assert.match(await visitor.text("#notices"), /storage is full/);
  assert.equal(await visitor.move("b2"), "person");
});

pageTest(
  "forbidden storage is reported, blocked audio is not, and play goes on",
  async (visitor) => {
    await visitor.visit("#/play/tictactoe");
    assert.match(await visitor.text("#notices"), /forbids storage/);
    await visitor.move("b2");
    await visitor.click(".brand");
    await visitor.click("[data-game=tictactoe] a");
    assert.equal(await visitor.ply(), 2);
  },
  {
    prepare: () => {
      const get = () => {
        throw new DOMException("Access is denied.", "SecurityError");
      };
      Object.defineProperties(window, { localStorage: { get }, AudioContext: { get } });
    },
  },
);
