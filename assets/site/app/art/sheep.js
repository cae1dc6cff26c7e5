// The seven ranks of sheep: the flock grows, and the day turns from dawn to a golden night.

import { at, backdrop, cloud, CROWN, dot, frame, GOLD, line, rays, shape, sheep, sparkle, times } from "./shapes.js";

/** @type {(sky: string, grass: string, behind: string, ...flock: string[]) => string} */
const pasture = (sky, grass, behind, ...flock) =>
  frame(60, 60, [backdrop(sky), behind, shape("M0 38q18-9 34-4t26-2v28H0z", grass), ...flock]);

/** @type {(count: number, y: number, scale: number) => string} */
const rank = (count, y, scale) =>
  times(count, (index) => sheep(((index + 0.5) * 62) / count - 1, y + (index % 2), scale));

/** @type {Record<string, () => string>} */
export const SHEEP = {
  "sheep-1": () =>
    pasture(
      "#e3f4e0",
      "#a5d68a",
      cloud(44, 14, 0.6, "#fff"),
      sheep(32, 38, 0.95),
      line("M9 54v-4", "#4d8b3c") + dot(9, 49, 2, "#f6a5b8"),
    ),
  "sheep-3": () =>
    pasture(
      "#cdeefb",
      "#8fce7c",
      cloud(16, 11, 0.6, "#fff"),
      sheep(31, 26, 0.66),
      sheep(17, 44, -0.68),
      sheep(44, 45, 0.68),
    ),
  "sheep-10": () =>
    pasture("#8fd0f5", "#6fbd6b", dot(47, 10, 6, "#fff3b0"), rank(3, 27, 0.48), sheep(32, 43, 0.98, { eyes: "happy" })),
  "sheep-30": () =>
    pasture(
      "#ffe08a",
      "#b5b94e",
      dot(30, 22, 14, "#fff4c9"),
      rank(5, 24, 0.32),
      rank(4, 32, 0.4),
      sheep(32, 44, 0.98, { horns: true }),
    ),
  "sheep-100": () =>
    pasture(
      "#ff9d6b",
      "#a8774a",
      rays(30, 30, "#ffb985"),
      rank(6, 19, 0.27) + rank(5, 26, 0.33) + rank(4, 34, 0.4),
      sheep(33, 44, 1.05, { horns: true, wears: at(0, 8.5, 1, dot(0, 0, 2.4, GOLD)) }),
    ),
  "sheep-300": () =>
    pasture(
      "#7a5cc0",
      "#4e3f92",
      sparkle(9, 8, 3) + sparkle(51, 7, 3.5) + sparkle(31, 5, 2),
      rank(7, 17, 0.23) + rank(6, 23, 0.28) + rank(5, 30, 0.33),
      sheep(34, 42, 1.15, { horns: true, wool: "#efe6ff", wears: CROWN.replace(GOLD, "#dfe5ee") }),
    ),
  "sheep-1000": () =>
    frame(60, 60, [
      backdrop("#f2a516"),
      rays(30, 32, "#ffd968"),
      dot(30, 32, 22, "#fff3c4"),
      sheep(34, 36, 1.3, { horns: true, eyes: "happy", wool: "#ffe27a", hooves: GOLD, wears: CROWN }),
      sparkle(50, 11, 5) + sparkle(8, 50, 4),
    ]),
};
