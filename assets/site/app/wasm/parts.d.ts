// The site writes parts.js: the games of which the wasm lacks a part.
declare const games: string[];
export default games;
