// People playing each other on a real server.

/** @import { Visitor } from "./visitor.js" */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startClub } from "./club.js";
import { pageTest, PHONE } from "./harness.js";
import { join, makeRoom, play } from "./room.js";

const club = await startClub();
after(() => club.stop());

/** @param {Visitor} visitor */
async function connect(visitor) {
  const line = await club.line();
  visitor.address = line.address;
  return line;
}

pageTest(
  "two people finish a timed game through cut lines and a reload, and play again",
  async (ann, _, newProfile) => {
    const [bob, cat] = [await newProfile(), await newProfile()];
    const [annsLine, bobsLine] = [await connect(ann), await connect(bob), await connect(cat)];
    const room = await makeRoom(ann, "tictactoe", { clock: "10+5", isPublic: true });
    await ann.checkAccess();
    await bob.visit("#/lobby");
    await bob.read(".saved-games a", /Join <b>Ann<\/b>.*10\+5/);
    await bob.checkAccess();
    await bob.click(".saved-games a");
    await join(bob, "Bob");
    await cat.visit(room);
    await ann.read(".seats", /Bob.*1 watching/);
    assert.match(await ann.page.title(), /^● Your move/);
    assert.equal(await ann.count(".clock"), 2);
    assert.equal(await cat.count("[data-move][data-legal], .toolbar button:not([hidden])"), 0);

    annsLine.cut();
    await ann.read(".trouble", /Reconnecting/);
    await bob.read(".seats", /Away/);
    await play(ann, "a1");
    assert.equal(await bob.ply(), 0);
    annsLine.mend();
    await play(bob, "c3");
    await bob.command("takeback");
    await ann.command("accept");
    await play(bob, "a2");
    bobsLine.cut();
    await play(ann, "b1");
    bobsLine.mend();
    await play(bob, "b2");
    await ann.see(".table[data-live]");
    await ann.reload();
    await play(ann, "c1");
    await ann.read(".result", /You win/);
    await bob.read(".result", /You lose/);
    await cat.read(".result", /X wins/);
    await bob.checkAccess();

    await ann.command("rematch");
    await bob.read(".sequel", /would like a rematch/);
    await bob.command("rematch");
    await play(bob, "b2");
    await cat.read(".seats", /Bob0.*Ann<\/b>1/);
    await ann.command("draw");
    await ann.command("confirm");
    await bob.command("accept");
    await ann.read(".result", /A draw/);

    await bob.command("library");
    assert.equal(await bob.count(".saved-games > li[data-verdict=loss], .saved-games > li[data-verdict=draw]"), 2);
    await bob.click("li[data-verdict=loss] [data-command=review]");
    await bob.page.waitForFunction(() => location.hash.startsWith("#/study/"));
  },
);

pageTest("a browser and a terminal finish a timed game through cut lines", async (ann) => {
  const [annsLine, bobsLine] = [await connect(ann), await club.line()];
  const words = ["play", "tictactoe", "--clock", "10+5", "--server", bobsLine.address, "--name", "Bob", "--seat", "2"];
  let bob = club.terminal(words);
  const [, room] = await bob.read(/Invite with \S+(#\S+)/);
  await ann.visit(room);
  await join(ann, "Ann");
  await play(ann, "a1");
  await bob.read(/X: a1[^]*Clocks: [^]*Your move/);
  bobsLine.cut();
  await bob.read(/Reconnecting/);
  bob.type("B2");
  bobsLine.mend();
  await play(ann, "a2");
  await bob.read(/X: a2[^]*Your move/);

  bob.child.kill("SIGKILL");
  await bob.exit;
  annsLine.cut();
  bob = club.terminal(["join", bobsLine.address + room]);
  bob.type("a3\nc1");
  await bob.read(/you play O[^]*O: a3/);
  annsLine.mend();
  await play(ann, "b1");
  await ann.read(".result", /You lose/);
  await bob.read(/You win![^]*The record is in/);
  assert.deepEqual(await bob.exit, [0, null]);
});

test("a script that ends by resigning is shown the result, and keeps the record", async () => {
  const { address } = await club.line();
  const script = club.terminal(["play", "tictactoe", "--server", address, "--players", "human,easy"]);
  script.child.stdin.end("b2\nresign\n");
  await script.read(/resigns[^]*The record is in/);
  assert.deepEqual(await script.exit, [0, null]);
});

pageTest(
  "on a phone the computer takes the open seat, and a second tab holds the same seat",
  async (ann, newTab) => {
    await connect(ann);
    const room = await makeRoom(ann, "stones");
    await ann.checkAccess();
    const tab = await newTab();
    tab.address = ann.address;
    await tab.visit(room);
    await (await tab.see("select[name=computer]")).select("easy");
    await tab.see(".table[data-live]");
    await ann.page.bringToFront();
    await ann.command("resign");
    await ann.command("confirm");
    await tab.read(".result", /You lose/);
    await ann.checkAccess();
    await ann.visit("#/room/nosuchroom00");
    await ann.read("#screen h1", /no such room/i);
  },
  { viewport: PHONE },
);

pageTest("an exported site offers no room", async (visitor) => {
  await visitor.visit("#/room/abc");
  await visitor.read(".notice", /no rooms/);
  await visitor.click("[data-game=gomoku] [data-command=new]");
  assert.equal(await visitor.count("[data-command=lobby], [data-command=friend], input[value=friend]"), 0);
});
