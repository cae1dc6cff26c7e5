/** @import { Page } from "puppeteer-core" */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { deflateSync, inflateSync } from "node:zlib";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/**
 * A link made without the engine, so that the format is checked from outside.
 * @param {Record<string, unknown>} record
 */
export function linkTo(record) {
  const json = JSON.stringify({ format: 1, rules: 1, moves: [], ...record });
  return `#teban1.${deflateSync(json).toString("base64url")}`;
}

/** Someone at one tab. */
export class Visitor {
  /**
   * @param {Page} page
   * @param {string} address The site's.
   */
  constructor(page, address) {
    this.page = page;
    this.address = address;
  }

  /** Goes to a fragment of the site, and waits for its screen. */
  async visit(fragment = "") {
    await this.page.goto(this.address + fragment);
    await this.see("#screen > :not(.loading)");
  }

  /**
   * Opens a game by its link, and waits until it stands still.
   * @param {Record<string, unknown>} record Such as `{ game: "gomoku", players: ["human", "easy"], moves: ["h8"] }`.
   */
  async open(record) {
    const before = this.page.url();
    await this.page.goto(this.address + linkTo(record));
    await this.page.waitForFunction(
      (before) => location.hash.startsWith("#/play/") && location.href !== before,
      {},
      before,
    );
    return this.settle();
  }

  async reload() {
    await this.page.reload();
    await this.see("#screen > :not(.loading)");
  }

  /** @param {string} selector */
  async see(selector) {
    const element = await this.page.waitForSelector(selector);
    assert.ok(element);
    return element;
  }

  /** Waits until the game needs the person, is paused or is over, and says which. */
  async settle() {
    const table = await this.see(
      ".table:is([data-live], [data-next=seat], [data-next=over]), .play:has([data-command=resume]:not([hidden])) .table",
    );
    return table.evaluate((element) => element.getAttribute("data-next"));
  }

  /** @param {string} selector */
  async click(selector) {
    const element = await this.see(selector);
    await element.evaluate((element) => element.scrollIntoView({ block: "nearest" }));
    await element.click();
  }

  /** @param {string} id A button's `data-command`. */
  command(id) {
    return this.click(`[data-command=${id}]:not([hidden], dialog:not([open]) *, body:has(dialog) > :not(dialog) *)`);
  }

  /**
   * Clicks what is bound to a move, and waits for the replies.
   * @param {string} id
   */
  async move(id) {
    const before = await this.page.$eval(
      ".table",
      (table) => `${table.getAttribute("data-ply")} ${table.getAttribute("data-next")}`,
    );
    const changed = () =>
      this.page.$eval(
        ".table",
        (table, before) => `${table.getAttribute("data-ply")} ${table.getAttribute("data-next")}` !== before,
        before,
      );
    // A click this soon after the last, on the same spot, is taken for half of a double tap.
    for (let tries = 0; tries < 30 && !(await changed()); tries += 1)
      await this.click(`[data-move="${id}"][data-legal]`);
    assert.ok(await changed(), `${id} was not played`);
    return this.settle();
  }

  /** The ids of the moves on offer. */
  legalMoves() {
    return this.page.$$eval("[data-move][data-legal]", (all) => all.map((one) => one.getAttribute("data-move") ?? ""));
  }

  async ply() {
    return Number(await this.page.$eval(".table", (table) => table.getAttribute("data-ply")));
  }

  /** @param {string} selector */
  async text(selector) {
    return (await this.see(selector)).evaluate((element) => element.textContent ?? "");
  }

  /**
   * Waits until an element's text matches.
   * @param {string} selector
   * @param {RegExp} pattern
   */
  async read(selector, pattern) {
    const matches = (/** @type {string} */ selector, /** @type {string} */ source) =>
      [...document.querySelectorAll(selector)].some((element) => new RegExp(source).test(element.textContent ?? ""));
    await this.page.waitForFunction(matches, { polling: 50 }, selector, pattern.source);
  }

  /** @param {string} selector */
  count(selector) {
    return this.page.$$eval(selector, (all) => all.length);
  }

  /**
   * Presses a button, and gives the text of the file that it downloads.
   * @param {string} id A button's `data-command`.
   */
  async download(id) {
    await this.page.evaluate(
      `void (globalThis.offered = new Promise((offer) => (URL.createObjectURL = (blob) => (offer(blob), "data:,"))))`,
    );
    await this.command(id);
    return `${await this.page.evaluate("offered.then((blob) => blob.text())")}`;
  }

  /** The link that the Share tab offers. */
  async link() {
    await this.click("#tab-share");
    return this.page.$eval("input[name=link]", (input) => input.value);
  }

  /** The record of the game on screen. */
  async record() {
    return JSON.parse(inflateSync(Buffer.from((await this.link()).split("#teban1.")[1], "base64url")).toString());
  }

  /** Fails if axe-core finds anything serious, or the page is wider than the window. */
  async checkAccess() {
    if (!(await this.page.evaluate("'axe' in window"))) await this.page.evaluate(AXE);
    const found = await this.page
      .evaluate(`axe.run({ resultTypes: ["violations"], preload: false }).then(({ violations }) => violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map((node) => id + " " + node.target + " " + node.failureSummary)))`);
    assert.deepEqual(found, []);
    assert.ok(
      (await this.page.evaluate(() => document.documentElement.scrollWidth)) <= (this.page.viewport()?.width ?? 0),
    );
  }
}
