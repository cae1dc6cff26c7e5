// A real server on loopback, reached through lines that can be cut, and a terminal to play on it.

/** @import { AddressInfo, Socket } from "node:net" */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { PROGRAM } from "./host.js";

const LONGEST_RUN_MS = 900_000;

export async function startClub() {
  const folder = mkdtempSync(join(tmpdir(), "teban-club-"));
  const run = (/** @type {string} */ program, /** @type {string[]} */ words, /** @type {string} */ data) =>
    spawn(program, words, {
      env: { ...process.env, TEBAN_DATA_DIR: join(folder, data), LC_ALL: "en_US.UTF-8", TEBAN_DATABASE: "" },
      stdio: ["pipe", "pipe", "ignore"],
      timeout: LONGEST_RUN_MS,
    });
  const server = run(PROGRAM, ["--port", "0"], "server");
  const [first] = await once(createInterface(server.stdout), "line");
  const port = Number(/127\.0\.0\.1:(\d+)/.exec(first)?.[1]);
  /** @type {(() => void)[]} */
  const stops = [];
  return {
    /** A way to the server for one person. */
    async line() {
      const line = await startLine(port);
      stops.push(line.stop);
      return line;
    },
    /** @param {string[]} words */
    terminal(words) {
      const child = run(join(dirname(PROGRAM), "teban"), words, "terminal");
      stops.push(() => child.kill());
      return new Terminal(child);
    },
    async stop() {
      for (const stop of stops) stop();
      server.kill();
      await once(server, "exit");
      rmSync(folder, { recursive: true });
    },
  };
}

/** @param {number} port */
async function startLine(port) {
  /** @type {Set<Socket>} */
  const sockets = new Set();
  /** @type {(() => void)[] | undefined} Connections that wait while the line is cut. */
  let waiting;
  const keep = (/** @type {Socket} */ socket) => {
    sockets.add(socket);
    return socket.on("error", () => {}).on("close", () => sockets.delete(socket));
  };
  const relay = createServer((near) => {
    keep(near);
    const join = () => near.pipe(keep(connect(port, "127.0.0.1"))).pipe(near);
    if (waiting) waiting.push(join);
    else join();
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const line = {
    address: `http://127.0.0.1:${/** @type {AddressInfo} */ (relay.address()).port}/`,
    cut() {
      waiting = [];
      for (const socket of sockets) socket.destroy();
    },
    mend() {
      for (const join of waiting ?? []) join();
      waiting = undefined;
    },
    stop() {
      line.cut();
      relay.close();
    },
  };
  return line;
}

/** `teban` in line mode. */
class Terminal {
  #unread = "";

  /** @param {import("node:child_process").ChildProcessByStdio<import("node:stream").Writable, import("node:stream").Readable, null>} child */
  constructor(child) {
    this.child = child;
    this.exit = once(child, "exit");
    child.stdout.setEncoding("utf8").on("data", (text) => (this.#unread += text));
  }

  /** @param {string} lines */
  type(lines) {
    this.child.stdin.write(`${lines}\n`);
  }

  /**
   * Reads on until something matches.
   * @param {RegExp} pattern
   */
  async read(pattern) {
    for (let tries = 0; tries < 1200; tries += 1) {
      const found = pattern.exec(this.#unread);
      if (found) {
        this.#unread = this.#unread.slice(found.index + found[0].length);
        return found;
      }
      await sleep(50);
    }
    throw new Error(`no ${pattern} in\n${this.#unread}`);
  }
}
