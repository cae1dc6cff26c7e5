// Hands, medals, counters' emblems and the back of a card.

import { at, backdrop, dot, fluff, frame, GOLD, line, shape, sheep, times } from "./shapes.js";

/**
 * A hand from strokes, each drawn once wide for the outline and once narrow for the skin.
 * @param {string} fingers
 * @param {string} creases
 */
function hand(fingers, creases) {
  const palm = "M22 34h20v9q0 6-6 8v4h-9v-4q-5-3-5-8z";
  const outline = "var(--outline, #4a2a1c)";
  const skin = "var(--skin, #ffe9d2)";
  return (
    line(fingers + palm, outline, 12) +
    line(fingers + palm, skin, 8.4) +
    shape(palm, skin) +
    line(creases, outline, 1.7)
  );
}

export const HANDS = {
  rock: at(
    0,
    -7,
    1,
    hand("M19 36V27M28 36V24M37 36V24M45 38V28M16 37l5 8", "M23.5 24v9M32.5 22v12M41.2 24v11M14 34h13c5 0 5 8 0 8h-4"),
  ),
  scissors: hand("M25 34L18 10M33 33L38 8M39 36v-5M46 39v-5M18 39l5 6", "M34.5 29v8M42.5 30v9M18 35h12c5 0 5 8 0 8h-5"),
  paper: hand("M23 34L17 13M30 33L29 8M37 33L41 10M42 38l10-18M22 45L10 35", "M25 38q6 3 5 10"),
};

export const MEDAL =
  dot(0, 0, 15, "#9a6508") +
  dot(0, 0, 13.8, GOLD) +
  dot(0, 0, 10.5, "#e5a416") +
  shape("M0-8l2.4 5 5.4.7-4 3.8 1 5.4L0 4.3-4.8 6.9l1-5.4-4-3.8 5.4-.7z", "#fff0a8");

/** @type {Record<string, () => string>} */
export const TOKENS = {
  rock: () => frame(64, 64, [HANDS.rock], true),
  scissors: () => frame(64, 64, [HANDS.scissors], true),
  paper: () => frame(64, 64, [HANDS.paper], true),
  medal: () => frame(32, 32, [at(16, 16, 1, MEDAL)], true),
  sheep: () => frame(42, 42, [sheep(23, 20, 1)], true),
  enemy: () =>
    frame(
      42,
      42,
      [
        dot(21, 21, 21, "#e8b0a0"),
        sheep(23, 20, 0.92, { eyes: "fierce", wool: "#2a2230", face: "#574a60", horns: true }),
      ],
      true,
    ),
  back: () =>
    frame(50, 70, [
      backdrop("#2f4d86"),
      times(20, (index) =>
        at(
          (index % 4) * 16 + (Math.floor(index / 4) % 2) * 8 - 3,
          Math.floor(index / 4) * 15 + 5,
          1,
          shape(fluff(3.4, 2.2, 6), "#5876b0"),
        ),
      ),
    ]),
};
