// Times one search of the wasm build: node speed.mjs MODULE POSITION NODES. Prints the digest and the seconds.
import { readFileSync } from "node:fs";

const [path, position, nodes] = process.argv.slice(2);
const { instance } = await WebAssembly.instantiate(readFileSync(path));
const search = /** @type {(position: number, nodes: number) => bigint} */ (instance.exports.search_gomoku_position);
// The first search lets the optimising compiler finish.
search(Number(position), Number(nodes));
const started = performance.now();
const digest = search(Number(position), Number(nodes));
console.log(String(digest), (performance.now() - started) / 1000);
