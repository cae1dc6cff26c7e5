// A club's files in the page: their encodings, their names, and books in and out.

/** @import { Visitor } from "./visitor.js" */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { host, pageTest, PHONE } from "./harness.js";

/**
 * @param {Visitor} visitor
 * @param {string} name
 * @param {Buffer} contents
 */
async function openFile(visitor, name, contents) {
  writeFileSync(join(host.folder, name), contents);
  await visitor.visit();
  await visitor.command("open");
  await (await visitor.page.waitForSelector("dialog input[type=file]"))?.uploadFile(join(host.folder, name));
}

pageTest(
  "an encoding is guessed, and a menu overrules the guess",
  async (visitor) => {
    await openFile(visitor, "0304AlBe02.rec", Buffer.from("Alpha\nBeta\n1,1,5\n"));
    assert.match(await visitor.text(".study-title"), /Beta.*Alpha/);

    const name = "\xce\xeb\xfc\xe3\xe0 \xc8\xe2\xe0\xed\xee\xe2\xe0";
    await openFile(visitor, "russian.sgf", Buffer.from(`(;PB[${name}];B[hh])`, "latin1"));
    assert.match(await visitor.text(".study-title"), /Ольга Иванова/);
    await visitor.command("reopen");
    await visitor.page.select("select[name=encoding]", "windows-1252");
    await visitor.checkAccess();
    await visitor.command("open-beginning");
    await visitor.page.waitForFunction((name) => document.body.textContent?.includes(name), {}, name);
  },
  { viewport: PHONE },
);

pageTest("a gzipped database opens, and its game is saved as a RenLib book that opens too", async (visitor) => {
  await openFile(visitor, "games.rif.gz", gzipSync("<database><game><move>h8 i9 g6</move></game></database>"));
  await visitor.command("export");
  await visitor.click("input[value=lib]");
  await visitor.page.evaluate(() => {
    URL.createObjectURL = (blob) => Object.assign(window, { saved: blob }) && "#";
    HTMLAnchorElement.prototype.click = () => {};
  });
  await visitor.click("dialog [data-command=download]");
  const bytes = await visitor.page.evaluate(async () => [
    ...new Uint8Array(await Reflect.get(window, "saved").arrayBuffer()),
  ]);
  assert.deepEqual(bytes.slice(20), [0x78, 0, 0x69, 0, 0x97, 0x40]);
  await visitor.page.keyboard.press("Escape");
  await openFile(visitor, "book.lib", Buffer.from(bytes));
  await visitor.see(".table[data-ply='3'] [data-move=g6] .piece");
});
