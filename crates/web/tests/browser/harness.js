// One host and one browser for all the tests, and a fresh profile for each.

/** @import { Browser, BrowserContext, Page } from "puppeteer-core" */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { startHost } from "./host.js";
import { Visitor } from "./visitor.js";

export const PHONE = { width: 360, height: 640, hasTouch: true, isMobile: true };
export const SIDEWAYS = { width: 740, height: 360, hasTouch: true, isMobile: true };
export const DESKTOP = { width: 1280, height: 800 };

export const host = await startHost();
/** @type {Promise<Browser> | undefined} */
let chromium;

after(async () => {
  await (await chromium)?.close();
  host.stop();
});

/**
 * @typedef {object} Circumstances
 * @property {import("puppeteer-core").Viewport} [viewport]
 * @property {Record<string, unknown>} [settings] Stored before the first visit. By default steps take no time.
 * @property {boolean} [motion] Whether things may move.
 * @property {boolean} [offlineCopy] Whether the service worker may install, which takes time.
 * @property {() => void} [prepare] Runs in the page before its own code.
 */

/**
 * A test in Chromium that fails on any console error.
 * @param {string} name
 * @param {(visitor: Visitor, newTab: () => Promise<Visitor>, newProfile: () => Promise<Visitor>) => Promise<void>} body
 * @param {Circumstances} [circumstances]
 */
export function pageTest(name, body, circumstances = {}) {
  test(name, { timeout: 180_000 }, async () => {
    chromium ??= puppeteer.launch({
      executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
      // Chromium does not start as root with its sandbox.
      args: ["--disable-gpu", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
    });
    const context = await (await chromium).createBrowserContext();
    /** @type {string[]} */
    const errors = [];
    const newTab = () => openTab(context, errors, circumstances);
    const contexts = [context];
    const newProfile = async () => {
      contexts.unshift(await context.browser().createBrowserContext());
      return openTab(contexts[0], errors, circumstances);
    };
    try {
      await body(await newTab(), newTab, newProfile);
    } catch (failure) {
      if (errors.length) console.error(errors);
      throw failure;
    } finally {
      for (const opened of contexts) await opened.close();
    }
    assert.deepEqual([...new Set(errors)], []);
  });
}

/**
 * @param {BrowserContext} context
 * @param {string[]} errors
 * @param {Circumstances} circumstances
 */
async function openTab(
  context,
  errors,
  { viewport = DESKTOP, settings = { beatMs: 0 }, motion, offlineCopy, prepare },
) {
  const page = await context.newPage();
  watchForErrors(page, errors);
  await page.setViewport(viewport);
  if (!motion) await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
  await page.evaluateOnNewDocument(
    (settings, offlineCopy) => {
      if (!location.protocol.startsWith("http")) return;
      if (!offlineCopy) Object.defineProperty(navigator, "serviceWorker", { value: undefined });
      if (!localStorage.getItem("teban:settings")) localStorage.setItem("teban:settings", settings);
    },
    JSON.stringify({ ...settings, format: 1 }),
    offlineCopy,
  );
  if (prepare) await page.evaluateOnNewDocument(prepare);
  return new Visitor(page, host.address);
}

/**
 * @param {Page} page
 * @param {string[]} errors Where they are collected.
 */
export function watchForErrors(page, errors) {
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(`${error}`));
}
