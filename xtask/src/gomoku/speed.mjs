// Times one search of the wasm build: node speed.mjs MODULE POSITION RULE NODES. Prints the digest and the seconds.
import { readFileSync } from "node:fs";

const [path, ...words] = process.argv.slice(2);
const [position, rule, nodes] = words.map(Number);
const { instance } = await WebAssembly.instantiate(readFileSync(path));
const search = /** @type {(position: number, rule: number, nodes: number) => bigint} */ (instance.exports.search_gomoku_position);
// The first search lets the optimising compiler finish.
search(position, rule, nodes);
const started = performance.now();
const digest = search(position, rule, nodes);
console.log(String(digest), (performance.now() - started) / 1000);
