// Gomoku's openings, and what a board can show, on a phone.

/** @import { Visitor } from "./visitor.js" */
import assert from "node:assert/strict";
import { PHONE, SIDEWAYS, pageTest } from "./harness.js";

const TARAGUCHI = { rule: "renju", opening: "taraguchi-10" };
const FOUR_STONES = "h8 take-white h9 take-black i9 take-white i8".split(" ");

/**
 * Fails unless the board, the step's words and its buttons are all in sight together.
 * @param {Visitor} visitor
 */
async function checkInSight(visitor) {
  const hidden = await visitor.page.$$eval(".board, .status .detail, .choices button", (all) =>
    all.flatMap((element) => {
      const { top, right, bottom, left } = element.getBoundingClientRect();
      const fits = top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
      return fits && element.scrollHeight <= element.clientHeight + 8 ? [] : [element.textContent];
    }),
  );
  assert.deepEqual(hidden, []);
}

for (const seat of ["0", "1"]) {
  pageTest(
    `Taraguchi-10 is played from its preset in seat ${seat}, and its file opens with the offers and swaps`,
    async (visitor, newTab) => {
      await visitor.visit("#/");
      await visitor.click("[data-game=gomoku] [data-command=new]");
      await visitor.click(".chip:has([name=preset][value=taraguchi-10])");
      await visitor.click(".chip:has([name=opponent][value=hard])");
      await visitor.click(`.chip:has([name=seat][value='${seat}'])`);
      // In seat 0 the computer could keep the ten offers for itself, and with this seed it does not.
      await visitor.click("summary");
      await visitor.page.type("[name=seed]", "1");
      await visitor.command("start");
      let next = await visitor.settle();
      while (next === "person") {
        await checkInSight(visitor);
        const moves = await visitor.legalMoves();
        // Leaving each stone to the computer, stone 4 among them, earns the right to ten offers.
        const isBlackNext = /Black lays stone/.test(await visitor.text(".status .detail"));
        const wishes = ["offers:10", isBlackNext ? "take-white" : "take-black"];
        next = await visitor.move(wishes.find((id) => moves.includes(id)) ?? moves[0]);
      }
      const played = await visitor.record();
      assert.equal(played.options.fouls_lose, true);
      assert.equal(played.moves.filter((/** @type {string} */ id) => id.startsWith("offer:")).length, 10);
      assert.equal(played.moves.filter((/** @type {string} */ id) => id.startsWith("take-")).length, 3);

      const file = await visitor.download("download");
      const other = await newTab();
      await other.page.bringToFront();
      await other.visit("#/");
      await other.page.evaluate((file) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", file);
        document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
      }, file);
      assert.equal(await other.settle(), "over");
      assert.deepEqual((await other.record()).moves, played.moves);
    },
    { viewport: PHONE },
  );
}

for (const [held, viewport] of Object.entries({ upright: PHONE, sideways: SIDEWAYS })) {
  pageTest(
    `a phone held ${held} shows the allowed square, the offers, and why one is refused`,
    async (visitor) => {
      await visitor.open({ game: "gomoku", options: TARAGUCHI, moves: FOUR_STONES.slice(0, 2) });
      await visitor.see(".shade path");
      await visitor.read(".status .detail", /central 3x3/);
      await checkInSight(visitor);
      await visitor.click("[data-cell=h10][aria-label*='not allowed']");
      await visitor.read("#notices", /must go in the central 3x3/);

      await visitor.open({ game: "gomoku", options: TARAGUCHI, moves: FOUR_STONES });
      await checkInSight(visitor);
      await visitor.move("offers:10");
      await visitor.move("offer:g8");
      await visitor.reload();
      await visitor.click("[data-cell=j9][data-mark=twin]");
      await visitor.read("#notices", /j9 is symmetrical to the offer g8/);
      assert.equal(await visitor.count("[data-mark=offered]"), 1);
      await checkInSight(visitor);
      await visitor.checkAccess();

      const options = { rule: "renju", opening: "yamaguchi" };
      await visitor.open({ game: "gomoku", options, moves: ["h8", "h9", "i9"] });
      assert.equal((await visitor.legalMoves()).length, 12);
      await checkInSight(visitor);
    },
    { viewport },
  );
}

pageTest(
  "a hint on a phone's board can be read, and stays on its point",
  async (visitor) => {
    await visitor.open({ game: "gomoku", moves: ["h8", "h9"] });
    await visitor.command("hint");
    await visitor.see(".cell[data-best] .badge");
    await checkInSight(visitor);
    const badges = await visitor.page.$$eval(".cell .badge", (all) =>
      all
        .filter((badge) => badge.checkVisibility())
        .map((badge) => ({
          size: parseFloat(getComputedStyle(badge).fontSize),
          spare: (badge.parentElement?.clientWidth ?? 0) - badge.clientWidth,
        })),
    );
    assert.ok(
      badges.length > 0 && badges.every(({ size, spare }) => size >= 11 && spare >= -2),
      JSON.stringify(badges),
    );
  },
  { viewport: PHONE },
);
