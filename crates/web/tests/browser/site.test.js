// The site as a whole: its agreement with the native engine, and its life offline.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { host, pageTest } from "./harness.js";
import { appFolder, PROGRAM, readLog, ROOT, startHost } from "./host.js";

/** `cargo xtask test` writes these. */
const NATIVE = join(dirname(PROGRAM), "native-results");

pageTest("wasm tells every log, and deals from every seed, as the native engine does", async (visitor) => {
  await visitor.visit();
  const engine = `${host.address}${appFolder(host.folder)}/core/engine.js`;
  const logs = readdirSync(join(ROOT, "assets/logs")).flatMap((name) => /^(.*)\.json$/.exec(name)?.[1] ?? []);
  const seeded = readdirSync(NATIVE).filter((name) => name.endsWith(".json"));
  assert.ok(logs.length >= 5 && seeded.length >= 5);
  for (const log of logs) {
    const told = await visitor.page.evaluate(
      async (engine, json) => {
        const match = (await import(engine)).Match.load(json);
        return ["en", "ja", "zh"].map((lang) => [lang, match.transcript(lang)]);
      },
      engine,
      readLog(log),
    );
    for (const [lang, transcript] of told)
      assert.equal(transcript, readFileSync(join(NATIVE, `${log}.${lang}.txt`), "utf8"));
  }
  for (const name of seeded) {
    const native = readFileSync(join(NATIVE, name), "utf8");
    const played = await visitor.page.evaluate(
      async (engine, record) => {
        const { Match, Session } = await import(engine);
        const session = new Session(Match.start(record), "seeded", 0, 0);
        for (const input of record.moves) {
          if (session.view().waiting === "automatic") session.tick(0);
          else session.command({ type: "play", input }, 0);
        }
        return session.game().record();
      },
      engine,
      JSON.parse(native),
    );
    assert.equal(played, native);
  }
});

pageTest("every card and sheep has a picture of its own, and an unknown scene is still playable", async (visitor) => {
  await visitor.open({ game: "shephy", seed: "5" });
  const app = host.address + appFolder(host.folder);
  const pictures = await visitor.page.evaluate(async (app) => {
    const { picture } = await import(`${app}/art/index.js`);
    const ranks = [1, 3, 10, 30, 100, 300, 1000].map((rank) => picture(`sheep-${rank}`));
    const events = document.querySelectorAll(":is(.tray, [data-role=hand]) .art");
    return new Set([...ranks, ...events].map((art) => art.outerHTML)).size;
  }, app);
  assert.equal(pictures, 19 + 7);

  await visitor.page.evaluate(async (app) => {
    const { SceneView } = await import(`${app}/scene/view.js`);
    const name = { en: "Four" };
    const cell = (/** @type {number} */ at) => ({
      piece: at === 38 ? "red" : null,
      last: false,
      action: { id: `${at % 7}`, legal: true },
    });
    const grid = {
      type: "grid",
      width: 7,
      height: 6,
      style: "squares",
      ghost: "yellow",
      cells: [...Array(42).keys()].map(cell),
    };
    const cards = {
      type: "cards",
      title: name,
      role: "hand",
      slots: 0,
      cards: [{ name, art: "constructor", count: 1 }],
    };
    const table = new SceneView({
      title: name,
      onMove: (/** @type {string} */ id) => (document.title = `played ${id}`),
    });
    document.querySelector("main")?.replaceChildren(table.element);
    table.show(
      { theme: "velvet", palette: { seats: [], squares: [0, 0], table: null }, parts: [grid, cards], buttons: [] },
      { live: true },
    );
  }, app);
  await visitor.click("[aria-label='d1, Red']");
  assert.equal(await visitor.page.title(), "played 3");
  assert.equal((await visitor.page.$$("[data-lane]")).length, 6);
  assert.equal(await visitor.text(".card[data-plain]"), "Four");
});

pageTest(
  "under a sub-path the site installs, plays offline, and takes up a new release whole",
  async (visitor) => {
    const own = await startHost();
    try {
      visitor.address = own.address;
      await visitor.visit();
      await visitor.page.waitForFunction(() => navigator.serviceWorker.controller, { polling: 100 });
      const devtools = await visitor.page.createCDPSession();
      const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
      assert.deepEqual(
        installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
        [],
      );

      const hasWeights = () =>
        caches
          .keys()
          .then(async ([name]) =>
            (await (await caches.open(name)).keys()).some(({ url }) => url.endsWith("gomoku.wasm")),
          );
      assert.equal(await visitor.page.evaluate(hasWeights), false);
      await visitor.open({ game: "gomoku", players: ["human", "human"] });
      await visitor.page.waitForFunction(hasWeights, { polling: 100 });

      own.isDown = true;
      await visitor.page.goto("about:blank");
      for (const [game, move] of [
        ["gomoku", "h8"],
        ["tictactoe", "b2"],
      ]) {
        await visitor.open({ game, players: ["human", "easy"] });
        await visitor.move(move);
        assert.equal(await visitor.ply(), 2);
      }

      const old = appFolder(own.folder);
      renameSync(join(own.folder, old), join(own.folder, "app-next"));
      for (const file of ["index.html", "sw.js"].map((name) => join(own.folder, name))) {
        writeFileSync(file, readFileSync(file, "utf8").replaceAll(old, "app-next"));
      }
      own.isDown = false;
      await visitor.reload();
      const loaded = await visitor.page.evaluate(() =>
        performance.getEntriesByType("resource").map(({ name }) => name),
      );
      assert.ok(loaded.includes(`${own.address}app-next/wasm/teban_bg.wasm`));
      assert.deepEqual(
        loaded.filter((address) => address.includes(old) || !address.startsWith(own.address)),
        [],
      );
      assert.equal(await visitor.ply(), 2);
    } finally {
      own.stop();
    }
  },
  { offlineCopy: true },
);
