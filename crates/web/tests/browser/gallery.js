// Plays each game of docs/gallery, on one screen and in a room. TEBAN_WEB names the gallery's program.

/** @import { Visitor } from "./visitor.js" */
import assert from "node:assert/strict";
import { after } from "node:test";
import { startClub } from "./club.js";
import { pageTest, PHONE, SIDEWAYS } from "./harness.js";
import { join, makeRoom, play } from "./room.js";
import { linkTo } from "./visitor.js";

const PEOPLE = ["human", "human"];
const club = await startClub();
after(() => club.stop());

/**
 * Makes some move, by whatever clicks it takes.
 * @param {Visitor} visitor
 */
async function moveAnyhow(visitor) {
  await visitor.page.bringToFront();
  const before = await visitor.ply();
  for (let tries = 0; tries < 60 && (await visitor.ply()) === before; tries += 1) {
    for (const selector of [
      "[data-move=score]",
      "[data-move][data-legal]",
      "[data-route=destination]",
      "[data-route=movable]",
    ]) {
      const target = await visitor.page.$(`.play ${selector}`);
      if (!target) continue;
      await target.click();
      break;
    }
  }
  assert.notEqual(await visitor.ply(), before);
}

const SHORT_GAMES = {
  draughts: {},
  hex: { size: 4 },
  "poker-dice": { rounds: 1 },
  leduc: {},
  goofspiel: { cards: 4 },
};

for (const [game, options] of Object.entries(SHORT_GAMES)) {
  pageTest(
    `${game} is played to its end on a phone, against the computer`,
    async (visitor) => {
      await visitor.open({ game, options, players: ["human", "medium"] });
      await visitor.checkAccess();
      while ((await visitor.settle()) !== "over") await moveAnyhow(visitor);
      assert.notEqual(await visitor.text(".result p"), "");
    },
    { viewport: PHONE },
  );

  pageTest(`${game} is played in a room`, async (ann, _, newProfile) => {
    const bob = await newProfile();
    ann.address = bob.address = (await club.line()).address;
    await bob.visit(await makeRoom(ann, game));
    await join(bob, "Bob");
    for (const player of [ann, bob]) {
      await player.page.bringToFront();
      await player.see(".table[data-live]");
      await moveAnyhow(player);
    }
    await ann.page.bringToFront();
    await ann.see(".table:is([data-live], [data-next=over])");
    assert.ok((await ann.ply()) >= 2);
  });
}

pageTest("a man moves by keys and by dragging, and a board faces the person", async (visitor) => {
  const cell = (/** @type {number} */ name) => `.cell[data-cell="${name}"]`;
  const middle = async (/** @type {number} */ name) => (await visitor.see(cell(name))).clickablePoint();
  await visitor.open({ game: "draughts", players: PEOPLE });
  assert.equal(await visitor.count("[data-route=movable]"), 4);
  assert.equal(await visitor.count(".choices button"), 0);
  await visitor.page.focus(cell(11));
  await visitor.page.keyboard.press("Enter");
  await visitor.see(`${cell(15)}[data-route=destination]`);
  await visitor.page.focus(cell(15));
  await visitor.page.keyboard.press("Enter");
  await visitor.see(`${cell(22)}[data-route=movable]`);
  const [from, to, { mouse }] = [await middle(22), await middle(18), visitor.page];
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(to.x, to.y, { steps: 4 });
  await mouse.up();
  await visitor.read(".play", /A capture is compulsory/);
  assert.deepEqual((await visitor.record()).moves, ["11-15", "22-18"]);

  for (const players of [
    ["human", "easy"],
    ["easy", "human"],
  ]) {
    await visitor.open({ game: "draughts", players });
    assert.equal((await middle(1)).y > (await middle(32)).y, players[0] === "human");
  }
});

pageTest("dice that are held stay through the next roll", async (visitor) => {
  await visitor.open({ game: "poker-dice", players: PEOPLE, moves: ["roll:12366"] });
  await visitor.click(".die:nth-child(4)");
  await visitor.click(".die:nth-child(5)");
  await visitor.move("hold:66");
  assert.equal(await visitor.count('.die[aria-pressed=true][aria-label="Die showing 6"]'), 2);
});

pageTest("people who share a screen see a hand only after it is handed over", async (visitor) => {
  const shown = () =>
    visitor.page.$$eval(".table .card:not([data-back])", (cards) => cards.map((card) => card.textContent));
  await visitor.visit(linkTo({ game: "leduc", players: PEOPLE, moves: ["deal:js", "deal:kh"] }));
  for (const card of ["J♠", "K♥"]) {
    const reveal = await visitor.see(".table ::-p-text(I am Player)");
    assert.deepEqual(await shown(), []);
    await reveal.click();
    await visitor.see(".table[data-live]");
    assert.deepEqual(await shown(), [card]);
    await visitor.click("[data-move=check]");
  }
});

for (const viewport of [PHONE, SIDEWAYS]) {
  pageTest(
    `a hand of thirteen is all in sight at ${viewport.width}x${viewport.height}`,
    async (visitor) => {
      await visitor.open({ game: "goofspiel", players: ["human", "prize"] });
      const inSight = await visitor.page.$$eval(
        "[data-move][data-legal]",
        (cards) =>
          cards.filter((card) => {
            const { right, bottom, left } = card.getBoundingClientRect();
            return left >= 0 && right <= innerWidth && bottom <= innerHeight;
          }).length,
      );
      assert.equal(inSight, 13);
    },
    { viewport },
  );
}

pageTest("sealed bids come in any order, and none is seen before the other is made", async (ann, _, newProfile) => {
  const bob = await newProfile();
  ann.address = bob.address = (await club.line()).address;
  await bob.visit(await makeRoom(ann, "goofspiel"));
  await join(bob, "Bob");
  await bob.see(".table[data-live]");
  await bob.click('[data-move="7"][data-legal]');
  await bob.see(".table:not([data-live])");
  await ann.page.bringToFront();
  assert.doesNotMatch(await ann.text(".play"), /Bid 7/);
  await play(ann, "2");
  for (const player of [ann, bob]) await player.read(".play", /Spades bid 2, Clubs 7/);
});
