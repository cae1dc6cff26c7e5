// What the site downloads, and when.

/** @import { ElementHandle } from "puppeteer-core" */
/** @import { Visitor } from "./visitor.js" */
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import ts from "typescript";
import { host, pageTest } from "./harness.js";
import { appFolder, ROOT } from "./host.js";

const MOST_GZIPPED_BYTES = 2_000_000;
const MOST_GZIPPED_BYTES_AT_FIRST = 1_000_000;
const NAME = "吴清源与木谷实";
/** `NAME` in GBK. */
const SGF = Buffer.from("(;CA[gbk]PB[\xce\xe2\xc7\xe5\xd4\xb4\xd3\xeb\xc4\xbe\xb9\xc8\xca\xb5];B[hh])", "latin1");

const filesIn = (/** @type {string} */ folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => statSync(join(folder, path)).isFile());

/** @param {string[]} paths */
function gzipped(paths) {
  return paths.reduce((sum, path) => sum + gzipSync(readFileSync(join(host.folder, path))).length, 0);
}

/** Fails to fetch any data until the page is told that it is connected. */
function cutOffData() {
  const real = fetch;
  window.fetch = (url) =>
    `${url}`.includes("/data/") && !("isConnected" in window) ? Promise.reject(new TypeError()) : real(url);
}

/**
 * @param {Visitor} visitor
 * @param {string} picker
 * @param {string | Buffer} contents
 */
async function upload(visitor, picker, contents) {
  writeFileSync(join(host.folder, "upload"), contents);
  const input = /** @type {ElementHandle<HTMLInputElement>} */ (await visitor.see(picker));
  await input.uploadFile(join(host.folder, "upload"));
}

test("the whole site, trained opponents included, is small", (t) => {
  const bytes = gzipped(filesIn(host.folder));
  t.diagnostic(`${bytes} bytes gzipped`);
  assert.ok(bytes <= MOST_GZIPPED_BYTES);
});

pageTest(
  "a first visit is under 1 MB, and a game's part comes with that game alone",
  async (visitor) => {
    host.sent.clear();
    await visitor.open({ game: "tictactoe", players: ["human", "best"] });
    await visitor.page.waitForFunction(() => navigator.serviceWorker.controller, { polling: 100 });
    await visitor.move("b2");
    assert.equal(await visitor.ply(), 2);
    await visitor.visit("#/");
    const bytes = gzipped([...host.sent]);
    assert.ok(bytes < MOST_GZIPPED_BYTES_AT_FIRST, `${bytes} bytes gzipped`);

    const data = () => [...host.sent].flatMap((path) => path.split("/data/").slice(1));
    assert.deepEqual(data(), []);
    await visitor.open({ game: "shephy", seed: "5" });
    await visitor.command("hint");
    await visitor.see(".card[data-best]");
    assert.deepEqual(data(), ["shephy.wasm"]);
  },
  { offlineCopy: true },
);

pageTest(
  "a file in an old encoding waits for its tables, and one in UTF-8 does not",
  async (visitor) => {
    await visitor.visit();
    await visitor.command("open");
    await upload(visitor, "dialog input[type=file]", SGF);
    await visitor.read("dialog .problem", /The rest of Gomoku could not be downloaded/);
    await upload(visitor, "dialog input[type=file]", `(;PB[${NAME}];B[hh];W[hg])`);
    await visitor.see(".table[data-ply='2']");

    await visitor.page.evaluate(() => void Reflect.set(window, "isConnected", true));
    await visitor.command("open");
    await upload(visitor, "dialog input[type=file]", SGF);
    await visitor.see(".table[data-ply='1']");
    assert.match(await visitor.text(".study-title"), new RegExp(NAME));
  },
  { prepare: cutOffData },
);

pageTest("a collection in an old encoding is listed, and opened after a reload", async (visitor) => {
  await visitor.visit("#/games");
  await upload(visitor, "input[name=import-collection]", SGF);
  await visitor.read(".saved-games a", new RegExp(NAME));
  await visitor.reload();
  await visitor.click("label:has(input[name=shelf]):last-of-type");
  await visitor.click(".saved-games a");
  await visitor.read(".study-title", new RegExp(NAME));
});

test("a script loses nothing but its comments and its indentation", () => {
  const compilerOptions = { removeComments: true, target: ts.ScriptTarget.ESNext, verbatimModuleSyntax: true };
  const code = (/** @type {string} */ path) =>
    ts.transpile(readFileSync(path, "utf8"), compilerOptions).replace(/\s+/g, " ");
  const sources = join(ROOT, "assets/site/app");
  for (const path of filesIn(sources).filter((path) => path.endsWith(".js"))) {
    assert.equal(code(join(host.folder, appFolder(host.folder), path)), code(join(sources, path)), path);
  }
});
