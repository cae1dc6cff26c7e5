import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { DESKTOP, host, watchForErrors } from "./harness.js";
import { Visitor } from "./visitor.js";

const executablePath = process.env.FIREFOX ?? "/usr/bin/firefox-esr";

test("a game is played against the computer in Firefox", { skip: !executablePath, timeout: 180_000 }, async () => {
  const firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    defaultViewport: DESKTOP,
    timeout: 120_000,
  });
  try {
    const visitor = new Visitor((await firefox.pages())[0], host.address);
    /** @type {string[]} */
    const errors = [];
    watchForErrors(visitor.page, errors);
    await visitor.visit("#/play/tictactoe");
    await visitor.move("b2");
    await visitor.reload();
    assert.equal(await visitor.ply(), 2);
    while ((await visitor.settle()) !== "over") await visitor.move((await visitor.legalMoves())[0]);
    assert.match(await visitor.text(".result"), /Three in a row|full/);
    assert.deepEqual(errors, []);
  } finally {
    await firefox.close();
  }
});
