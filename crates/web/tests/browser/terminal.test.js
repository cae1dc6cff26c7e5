// One scripted sitting leaves the same records and accounts in the browser and in the terminal.

/** @import { Visitor } from "./visitor.js" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { host, pageTest } from "./harness.js";
import { PROGRAM } from "./host.js";

const TERMINAL = process.env.TEBAN ?? join(dirname(PROGRAM), `teban${extname(PROGRAM)}`);
const DATA = join(host.folder, "terminal");

/** `move` is the first move on offer, and `on` repeats that to the end of the game. */
const SITTING = [
  { game: "tictactoe", seed: "7", opponent: "easy", script: "move undo redo move undo on" },
  { game: "tictactoe", seed: "8", opponent: "easy", script: "move hint move resign" },
  { game: "shephy", seed: "5", script: "move undo move on" },
  { game: "janken", seed: "1", script: "move move move move move move cash-out" },
  { game: "janken", seed: "2", script: "move move cash-out" },
];

/**
 * Plays a script by clicks, and gives the lines that say the same to the terminal.
 * @param {Visitor} visitor
 * @param {(typeof SITTING)[number]} sitting
 */
async function playInBrowser(visitor, { game, seed, opponent, script }) {
  /** @type {string[]} */
  const lines = [];
  /** @param {string} [wanted] Played if it is on offer. */
  const move = async (wanted) => {
    const offered = await visitor.legalMoves();
    const id = offered.find((id) => id === wanted) ?? offered[0];
    lines.push(id);
    await visitor.move(id);
  };
  await visitor.visit("#/");
  await visitor.click(`[data-game=${game}] [data-command=new]`);
  if (opponent) await visitor.click(`[name=opponent][value=${opponent}]`);
  await visitor.click("summary");
  await visitor.page.type("[name=seed]", seed);
  await visitor.command("start");
  for (const word of script.split(" ")) {
    await visitor.settle();
    if (word === "move") {
      await move();
    } else if (word === "on" || word === "cash-out") {
      while ((await visitor.settle()) !== "over") await move(word);
    } else {
      lines.push(word);
      await visitor.command(word);
      if (word === "hint") await visitor.see(".advice p");
      if (word === "resign") await visitor.command("confirm");
    }
  }
  return lines;
}

/**
 * @param {(typeof SITTING)[number]} sitting
 * @param {string[]} lines
 */
function playInTerminal({ game, seed, opponent }, lines) {
  const players = opponent ? `human,${opponent}` : "human";
  const args = ["play", game, "--plain", "--seed", seed, "--players", players];
  const env = { ...process.env, TEBAN_DATA_DIR: DATA, LC_ALL: "C" };
  const said = execFileSync(TERMINAL, args, { env, input: `${lines.join("\n")}\n`, encoding: "utf8" });
  const [, path] = /The record is in (.*)/.exec(said) ?? assert.fail(said);
  return JSON.parse(readFileSync(path, "utf8"));
}

/** @param {Record<string, any>} record Midnight may pass between the two games. */
function undated(record) {
  return { ...record, tags: { ...record.tags, date: "" } };
}

pageTest("one sitting gives the same records, statistics, purse and memory as in the terminal", async (visitor) => {
  for (const sitting of SITTING) {
    const lines = await playInBrowser(visitor, sitting);
    assert.deepEqual(undated(await visitor.record()), undated(playInTerminal(sitting, lines)));
  }
  const both = async (/** @type {string} */ name) => [
    JSON.parse(await visitor.page.evaluate((key) => localStorage[key], `teban:${name}`)),
    JSON.parse(readFileSync(join(DATA, `${name}.json`), "utf8")),
  ];
  // Each frontend has its own keys for the games that it has counted.
  const [{ games: inBrowser }, { games: inTerminal }] = await both("statistics");
  assert.deepEqual(Object.keys(inBrowser), ["janken", "shephy", "tictactoe"]);
  assert.deepEqual(inBrowser, inTerminal);
  for (const name of ["purse", "memory"]) {
    const [inBrowser, inTerminal] = await both(name);
    assert.deepEqual(inBrowser, inTerminal);
  }
});
