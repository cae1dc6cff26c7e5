// A picture of each game for the menus, on a 400 by 150 canvas that is cropped to fit.

import { at, backdrop, cloud, CROWN, dot, frame, line, rays, shape, sheep, times } from "./shapes.js";
import { HANDS, MEDAL } from "./tokens.js";

/** @type {(fill: string, ...layers: string[]) => string} */
const canvas = (fill, ...layers) => frame(400, 150, [backdrop(fill), ...layers]);

/** @type {(x: number, y: number, radius: number, fill: string, flatness?: number) => string} */
const stone = (x, y, radius, fill, flatness = 1) =>
  dot(x + 1, y + 2, radius, "#0004", radius * flatness) +
  dot(x, y, radius, fill, radius * flatness) +
  dot(x - radius * 0.3, y - radius * flatness * 0.38, radius * 0.36, "#ffffff38", radius * flatness * 0.24);

/** @type {(points: number[][], fill: string) => string} */
const onBoard = (points, fill) => points.map(([x, y]) => stone(200 + x * 19, 75 + y * 19, 9, fill)).join("");

const CROSS = line("M-11-11l22 22m0-22l-22 22", "#d2452b", 6);
const NOUGHT = line("M0-12a12 12 0 10.1 0", "#2a80b9", 6);

/** @type {Record<string, () => string>} */
export const COVERS = {
  gomoku: () =>
    canvas(
      "#e5b96f",
      line(
        times(26, (streak) => `M${(streak * 67) % 400} 0q${(streak % 5) - 2} 75 2 150`),
        "#c9934433",
        3,
      ),
      line(
        times(21, (column) => `M${10 + column * 19} 0v150`) + times(7, (row) => `M0 ${18 + row * 19}h400`),
        "#6b4a1e",
        0.7,
      ),
      onBoard(
        [
          [-2, 2],
          [-1, 1],
          [0, 0],
          [1, -1],
          [2, -2],
          [1, 1],
          [-2, 0],
          [3, 0],
          [-4, -1],
          [4, 1],
        ],
        "#1e1d20",
      ),
      onBoard(
        [
          [0, 1],
          [-1, 0],
          [1, 0],
          [0, -1],
          [2, 1],
          [-1, -1],
          [-3, 1],
          [2, 0],
          [3, -1],
        ],
        "#f8f5ee",
      ),
      line("M162 113l76-76", "#e5402b", 2.6),
    ),
  shephy: () =>
    canvas(
      "#bfe5f7",
      dot(318, 44, 19, "#fff1a8") + cloud(80, 38, 1.7, "#fff") + cloud(286, 54, 1.3, "#fff"),
      shape("M0 92q70-36 160-8t240-10v76H0z", "#a5d68a"),
      sheep(42, 78, -0.6) +
        sheep(84, 74, 0.55) +
        sheep(366, 78, 0.62, { eyes: "fierce", wool: "#2a2230", face: "#574a60", horns: true }),
      shape("M0 120q110-34 220-16t180-6v52H0z", "#79bf6c"),
      sheep(116, 106, -1.15, { eyes: "happy" }) + sheep(292, 108, 1.1),
      sheep(208, 88, 2.2, { horns: true, eyes: "happy", wears: CROWN }),
    ),
  stones: () =>
    canvas(
      "#e6dcc4",
      line(
        times(15, (furrow) => `M0 ${5 + furrow * 10}h400`),
        "#d3c5a5",
        2.5,
      ),
      times(12, (ring) => dot(200, 80, 150 - ring * 7, ring % 2 ? "#e9e0ca" : "#d8cbad", 92 - ring * 5)),
      times(21, (index) => {
        const [distance, angle] = [Math.sqrt(21 - index) * 11.5, (21 - index) * 2.4];
        const fill = index === 1 || index === 4 ? "#dd5230" : ["#7c8288", "#565d66", "#9b968b", "#6d7a74"][index % 4];
        return stone(200 + distance * Math.cos(angle) * 1.5, 77 + distance * Math.sin(angle) * 0.95, 14, fill, 0.72);
      }),
    ),
  janken: () =>
    canvas(
      "#c42028",
      rays(200, 75, "#d93a36", 16),
      dot(200, 75, 68, "#f7c531") + dot(200, 75, 64, "#1c1650"),
      times(12, (lamp) =>
        at(200, 75, 1, dot(0, -53, 7, lamp === 1 ? "#fff" : lamp % 2 ? "#ffd84a" : "#ff8a5c"), lamp * 30),
      ),
      at(164, 38, 1.12, HANDS.scissors) + at(52, 58, 1, HANDS.rock, -16) + at(290, 34, 1, HANDS.paper, 16),
      at(112, 126, 0.8, MEDAL, 20) + at(46, 30, 0.7, MEDAL) + at(352, 122, 0.9, MEDAL, -20) + at(286, 128, 0.6, MEDAL),
    ),
  tictactoe: () =>
    canvas(
      "#fbf7ec",
      line(
        times(10, (rule) => `M0 ${8 + rule * 15}h400`),
        "#cfe0ec",
      ) + line("M62 0v150", "#f0b5ac"),
      at(
        200,
        75,
        1,
        line("M-20-58V58M20-58V58M-58-20H58M-58 20H58", "#3b342d", 3.4) +
          line("M-52-52L52 52", "#f2c13d99", 13) +
          [
            [-1, -1],
            [0, 0],
            [1, 1],
            [-1, 1],
          ]
            .map(([x, y]) => at(x * 40, y * 40, 0.9, CROSS))
            .join("") +
          [
            [1, -1],
            [-1, 0],
            [0, 1],
          ]
            .map(([x, y]) => at(x * 40, y * 40, 0.95, NOUGHT))
            .join(""),
        -5,
      ),
    ),
};
