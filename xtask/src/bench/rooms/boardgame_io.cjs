// Gomoku on boardgame.io's own server, with its default settings, which keep games in memory.

const { Server } = require("boardgame.io/server");
const { INVALID_MOVE } = require("boardgame.io/core");

const SIZE = 15;

function makesFive(cells, at) {
  const run = (dx, dy) => {
    let [x, y, count] = [(at % SIZE) + dx, Math.floor(at / SIZE) + dy, 0];
    for (; x >= 0 && x < SIZE && cells[y * SIZE + x] === cells[at]; x += dx, y += dy) count++;
    return count;
  };
  return [[1, 0], [0, 1], [1, 1], [1, -1]].some(([dx, dy]) => run(dx, dy) + run(-dx, -dy) >= 4);
}

const gomoku = {
  name: "gomoku",
  setup: () => ({ cells: Array(SIZE * SIZE).fill(null), winner: null }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    place({ G, playerID }, at) {
      if (G.cells[at] !== null) return INVALID_MOVE;
      G.cells[at] = playerID;
      if (makesFive(G.cells, at)) G.winner = playerID;
    },
  },
  endIf: ({ G }) => G.winner !== null && { winner: G.winner },
};

Server({ games: [gomoku], origins: false })
  .run({ port: { host: "127.0.0.1", port: 0 } })
  .then(({ appServer }) => console.log(`http://127.0.0.1:${appServer.address().port}/`));
