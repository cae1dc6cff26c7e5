// The site writes weights.js: the place in the wasm file at which gomoku's weights were left out, if they were.
declare const place: number | null;
export default place;
