// A static host that is not ours: it serves an exported site under a sub-path, and can go down.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../../../", import.meta.url));
export const PROGRAM = process.env.TEBAN_WEB ?? join(ROOT, "target/debug/teban-web");
const SUB_PATH = "/some/where/";
/** @type {Record<string, string>} Wasm is left out, as it is on some hosts. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** @param {string} name A recorded game's. */
export function readLog(name) {
  return readFileSync(join(ROOT, `assets/logs/${name}.json`), "utf8");
}

/** @param {string} site The folder of an export. */
export function appFolder(site) {
  return readdirSync(site).find((name) => name.startsWith("app-")) ?? "";
}

export async function startHost() {
  const folder = mkdtempSync(join(tmpdir(), "teban-site-"));
  execFileSync(PROGRAM, ["export", folder]);
  const host = {
    folder,
    address: "",
    isDown: false,
    /** @type {Set<string>} The paths of the files that it has sent. */
    sent: new Set(),
    stop() {
      server.close();
      server.closeAllConnections();
      rmSync(folder, { recursive: true });
    },
  };
  const server = createServer(async (request, response) => {
    if (host.isDown) return request.socket.destroy();
    const { pathname } = new URL(request.url ?? "", host.address);
    const path = pathname.slice(SUB_PATH.length) || "index.html";
    // With TEBAN_LIVE set, the page's code comes from the checkout, so that an edit needs no build.
    const isLive = process.env.TEBAN_LIVE && /^app-\w+\/(?!wasm\/|data\/)/.test(path);
    const file = isLive ? join(ROOT, "assets/site", path.replace(/^app-\w+/, "app")) : join(folder, path);
    const body = pathname.startsWith(SUB_PATH) ? await readFile(file).catch(() => undefined) : undefined;
    if (body) host.sent.add(path);
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  host.address = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}${SUB_PATH}`;
  return host;
}
