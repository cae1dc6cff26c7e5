// Everyone can play.

import assert from "node:assert/strict";
import { DESKTOP, pageTest, PHONE } from "./harness.js";

pageTest("a game is chosen and played to its end by keyboard alone, and is announced", async (visitor) => {
  const { keyboard } = visitor.page;
  const tabTo = async (/** @type {string} */ selector) => {
    for (let presses = 0; !(await visitor.page.$(`${selector}:focus`)); presses += 1) {
      assert.ok(presses < 30, `Tab never reaches ${selector}`);
      await keyboard.press("Tab");
    }
  };
  await visitor.visit();
  await tabTo("[data-game=tictactoe] a");
  await keyboard.press("Enter");
  await tabTo(".cell");
  /** @type {import("puppeteer-core").KeyInput[]} From the middle, round the board. */
  const spiral = ["ArrowUp", "ArrowRight", "ArrowDown", "End", "PageDown", "ArrowLeft", "Home", "ArrowUp", "PageUp"];
  for (const arrow of [...spiral, undefined]) {
    if (await visitor.page.$(":focus[data-legal]")) await keyboard.press("Space");
    if ((await visitor.settle()) !== "over" && arrow) await keyboard.press(arrow);
  }
  const said = await visitor.text("[aria-live]#announcements");
  assert.match(said, /O: [abc][123]/);
  assert.ok(said.endsWith(await visitor.text(".result p")));

  // As cards come and go, the focus stays on something that can be played.
  await visitor.open({ game: "shephy", seed: "5" });
  await tabTo(".card");
  while ((await visitor.settle()) !== "over") {
    await visitor.see(":focus[data-legal]");
    await keyboard.press("Enter");
  }
  assert.match(await visitor.text("#announcements"), /No sheep is left|enemy/);
});

for (const [theme, viewport] of /** @type {const} */ ([
  ["light", PHONE],
  ["dark", DESKTOP],
])) {
  pageTest(
    `axe-core finds nothing serious on any screen, in ${theme} at ${viewport.width} px`,
    async (visitor) => {
      await visitor.visit();
      await visitor.checkAccess();
      await visitor.click("[data-game=janken] [data-command=new]");
      await visitor.checkAccess();
      for (const record of [
        { game: "gomoku", options: { size: 9 }, moves: ["e5"] },
        { game: "shephy", seed: "5" },
        { game: "stones" },
        { game: "janken", moves: ["insert"] },
        { game: "tictactoe", players: ["human", "easy"], moves: ["a1", "b1", "a2", "b2"] },
      ]) {
        await visitor.open(record);
        await visitor.checkAccess();
      }
      await visitor.move("a3");
      await visitor.click("#tab-share");
      await visitor.checkAccess();
      await visitor.command("library");
      await visitor.checkAccess();
      await visitor.command("settings");
      await visitor.checkAccess();
    },
    { viewport, settings: { theme, beatMs: 0 } },
  );
}

pageTest(
  "the page speaks the browser's first known language, until another is chosen",
  async (visitor) => {
    await visitor.open({ game: "janken", moves: ["insert"] });
    assert.equal(await visitor.text("html:lang(ja) .note"), "じゃん、けん…");
    await visitor.command("settings");
    await visitor.click("[name=language][value=zh]");
    await visitor.reload();
    assert.equal(await visitor.text("html:lang(zh) .headline"), "轮到你了");
    assert.equal(await visitor.text("[data-command=undo]"), "悔棋");
  },
  { prepare: () => Object.defineProperty(navigator, "languages", { value: ["fr-FR", "ja-JP", "en"] }) },
);
