// The nineteen event cards. Small cards crop the top and the bottom, so the subject keeps to the middle.

import {
  at,
  backdrop,
  cloud,
  CROWN,
  dot,
  fluff,
  frame,
  GOLD,
  heart,
  INK,
  line,
  outlined,
  rays,
  shape,
  sheep,
  sparkle,
  times,
} from "./shapes.js";

/** @type {(sky: string, ...layers: string[]) => string} */
const card = (sky, ...layers) => frame(100, 72, [backdrop(sky), ...layers]);
/** @type {(fill: string) => string} */
const ground = (fill) => shape("M0 54q26-9 52-4t48-3v25H0z", fill);
/** @type {(x: number, y: number, petals: string) => string} */
const flower = (x, y, petals) =>
  line(`M${x} ${y}v7`, "#3f8a3c") + at(x, y, 1, shape(fluff(2, 2, 5), petals)) + dot(x, y, 1.2, GOLD);
/** @type {(x: number, y: number, fill: string, degrees: number, face?: string) => string} */
const playingCard = (x, y, fill, degrees, face = "") =>
  at(x, y, 1, outlined("M-7-10h14v20h-14z", fill) + face, degrees);

const GLASSES = line("M-.5-.5a2.2 2.2 0 10-4.4 0 2.2 2.2 0 004.4 0h1a2.2 2.2 0 104.4 0 2.2 2.2 0 00-4.4 0", INK, 0.7);
const WIZARD_HAT = outlined("M-8-6q8 2 16 0l-4-2L3-21l-7 13z", "#5a48b8", 0.8) + sparkle(0.8, -11, 2, GOLD);
const WOLF = shape(
  "M-16 24c-9 0-14-6-12-12c2 5 6 7 10 6c0-10 6-17 12-21c0-4-1-7-3-9l-3-7 7 3 3-2 10-9 2 3-4 6 5-3 1 2-5 9c3 6 4 11 1 17v14l3 3h-8l-1-11-3 8 3 3z",
  "#15172b",
);

/** @type {Record<string, () => string>} */
export const EVENTS = {
  "all-purpose-sheep": () =>
    card(
      "#d9d2fb",
      ground("#a99be6"),
      playingCard(66, 22, "#8fd68a", -14) + playingCard(78, 23, "#ffd76a", 8) + playingCard(87, 31, "#f58f8f", 32),
      sheep(49, 43, 1.25, { eyes: "happy", wears: WIZARD_HAT }),
      sparkle(14, 22, 5) + sparkle(20, 42, 3) + sparkle(52, 14, 3),
    ),
  "be-fruitful": () =>
    card(
      "#ffe1e6",
      dot(50, 36, 30, "#fff1f3"),
      ground("#9bd483"),
      sheep(26, 45, -1.05, { eyes: "happy" }),
      sheep(74, 45, 1.05, { eyes: "happy" }),
      heart(50, 22, 1.6),
    ),
  crowding: () =>
    card(
      "#e7c9a0",
      times(14, (index) =>
        sheep(
          ((index * 23) % 115) - 2 + Math.floor(index / 5) * 6,
          14 + Math.floor(index / 5) * 17,
          index % 3 ? 0.85 : -0.85,
          { eyes: index % 2 ? "wide" : "out", tilt: ((index * 7) % 20) - 10 },
        ),
      ),
      outlined("M-2 58h104v5H-2z", "#a5713d") +
        times(5, (post) => outlined(`M${7 + post * 20} 74V55l3-3 3 3v19z`, "#bf8a50")),
    ),
  dominion: () =>
    card(
      "#ffe9a8",
      rays(50, 30, "#fff5d1"),
      shape("M0 66q50-42 100 0v6H0z", "#7fc46e"),
      line("M72 46V12", INK, 1.2) + outlined("M72 12h17l-4 5 4 5H72z", "#e04a3a"),
      sheep(53, 33, 1.05, { horns: true, wears: CROWN }),
      sheep(13, 56, -0.55) + sheep(35, 60, -0.55) + sheep(65, 60, 0.55) + sheep(87, 56, 0.55),
    ),
  "falling-rock": () =>
    card(
      "#e9d9c0",
      ground("#b39b74"),
      outlined("M-2-2h22l-4 16 7 12-8 14 6 16-4 18H-2z", "#8d7660"),
      line("M34 4l5 8M44 0l3 6M29 14l5 7", "#8d7660", 1.4),
      outlined("M40 18l11-7 13 4 4 12-8 10-14-1-7-8z", "#8c9096") + line("M51 11l2 11 15 5M53 22l-7 14", "#666b73"),
      dot(33, 34, 2, "#8c9096") + dot(73, 17, 1.6, "#8c9096"),
      sheep(74, 52, 0.9, { eyes: "wide", tilt: 8 }),
    ),
  "fill-the-earth": () =>
    card(
      "#1f3b73",
      sparkle(10, 14, 3) + sparkle(88, 12, 3.5) + sparkle(94, 40, 2) + sparkle(5, 42, 2),
      dot(50, 66, 36, "#58b1ea"),
      shape("M24 46q10-12 20-10t2 12-8 10-12 14-10-12zM58 34q16 4 24 20-8 8-14 2t-10-8 0-14z", "#7fce6e"),
      times(5, (index) => at(50, 66, 1, sheep(0, -44, 0.58, { eyes: "happy" }), (index - 2) * 33)),
    ),
  flourish: () =>
    card(
      "#d6f1ff",
      ["#f58f8f", "#ffd76a", "#8fd68a"]
        .map((colour, band) =>
          line(`M${6 + band * 4} 58a${44 - band * 4} ${44 - band * 4} 0 01${88 - band * 8} 0`, colour, 4),
        )
        .join(""),
      ground("#8fd07a"),
      sheep(52, 37, 1.05, { eyes: "happy" }),
      sheep(24, 56, -0.52) + sheep(52, 59, 0.52) + sheep(78, 56, 0.52),
      flower(7, 55, "#f58fb0") + flower(94, 53, "#fff"),
    ),
  "golden-hooves": () =>
    card(
      "#ffcf5a",
      rays(50, 44, "#ffe391"),
      sheep(51, 31, 1.5, { eyes: "happy", hooves: "#ffb300", tilt: 14 }),
      sparkle(27, 52, 6) + sparkle(72, 58, 5) + sparkle(84, 24, 4) + sparkle(13, 28, 3),
    ),
  inspiration: () =>
    card(
      "#35508f",
      rays(29, 24, "#46639f") + dot(29, 24, 17, "#ffe98a44"),
      ground("#27396b"),
      outlined("M25 35c0-5-6-6-6-13a10 10 0 0120 0c0 7-6 8-6 13z", "#ffe45e") +
        outlined("M25 35h8v4l-2 2h-4l-2-2z", "#c3c9d4"),
      line("M27 34l-1-10 3 2 3-2-1 10", "#d98a00", 0.9),
      sheep(68, 45, 1.2, { eyes: "wide" }),
    ),
  lightning: () =>
    card(
      "#3b3a63",
      rays(52, 42, "#4a4978"),
      ground("#2b3a3f"),
      sheep(54, 50, 1, { eyes: "out", wool: "#8b8794", tilt: -10, wears: CROWN }),
      outlined("M62 8L47 29h9l-4 15 21-22H63l9-14z", "#ffe23d"),
      cloud(28, 8, 1.5, "#6d6c92") + cloud(72, 5, 1.7, "#5b5a82"),
    ),
  meteor: () =>
    card(
      "#3a1e3f",
      sparkle(12, 14, 2.5) + sparkle(32, 9, 2) + sparkle(90, 44, 2),
      ground("#6b2f35"),
      shape("M43 21L88-6l-8 13 22-7-14 17 14-3-42 29z", "#ef5a2a") + shape("M46 24L78 5l-6 11 14-4-28 27z", "#ffc53d"),
      dot(51, 32, 12.5, INK) +
        dot(51, 32, 11.5, "#8a6558") +
        dot(47, 29, 3, "#66473f") +
        dot(55, 37, 2.2, "#66473f") +
        dot(56, 27, 1.5, "#66473f"),
      sheep(15, 54, 0.6, { eyes: "wide", tilt: 12 }) +
        sheep(40, 59, 0.5, { eyes: "wide" }) +
        sheep(82, 56, -0.6, { eyes: "wide", tilt: -12 }),
    ),
  multiply: () =>
    card(
      "#e2f7d2",
      dot(50, 40, 32, "#f3fde9"),
      ground("#8fd07a"),
      sheep(21, 49, -0.8, { eyes: "happy" }) +
        sheep(79, 49, 0.8, { eyes: "happy" }) +
        sheep(51, 28, 0.85, { eyes: "happy", tilt: 10 }),
      line("M16 18v10m-5-5h10M84 15v10m-5-5h10M50 49v8m-4-4h8", "#2b7338", 2.6),
    ),
  plague: () =>
    card(
      "#57456e",
      cloud(22, 20, 1.5, "#6d5a85") + cloud(80, 26, 1.4, "#6d5a85"),
      ground("#4a5a3c"),
      sheep(53, 44, 1.25, {
        eyes: "out",
        wool: "#d5e6a8",
        face: "#bcd39a",
      }),
      dot(58, 39, 2, "#9a6bb5") + dot(65, 46, 1.6, "#9a6bb5") + dot(53, 49, 1.4, "#9a6bb5"),
      [
        [17, 27, 1],
        [83, 20, 1.2],
        [52, 15, 0.7],
        [88, 46, 0.7],
      ]
        .map(([x, y, size]) =>
          at(
            x,
            y,
            size,
            times(4, (spike) => at(0, 0, 1, line("M-7 0H7", "#b6e05a", 1.4), spike * 45)) +
              dot(0, 0, 4.6, "#b6e05a") +
              dot(-1, -1, 1.2, "#6d9427"),
          ),
        )
        .join(""),
    ),
  "planning-sheep": () =>
    card(
      "#dbe8f3",
      shape("M0 56h100v16H0z", "#b39572"),
      outlined("M8 13h42v32H8z", "#2f5c4a") + line("M16 45l-3 15M42 45l3 15", INK, 1.6),
      line("M14 20l6 6m0-6l-6 6M17 37q10 4 14-4t11-8m-4-2l4 2-2 4", "#fff", 1.2),
      line("M56 47L41 34", "#8a5a2b", 1.4),
      sheep(73, 43, 1.2, { wears: GLASSES }),
    ),
  "sheep-dog": () =>
    card(
      "#cfeafc",
      cloud(80, 14, 0.8, "#fff"),
      ground("#8fce7c"),
      sheep(84, 46, -0.58, { eyes: "wide", tilt: -10 }),
      outlined("M22 74c-2-16 4-26 18-26s20 10 18 26z", "#3a3438") + shape("M32 50h16l-3 22H35z", "#fff"),
      outlined("M27 24l-9-11-4 16 8 5zM53 24l9-11 4 16-8 5z", "#3a3438"),
      outlined("M22 34a18 17 0 0136 0c0 11-8 18-18 18s-18-7-18-18z", "#3a3438"),
      shape("M38 18h4l2 15c9 6 7 18-4 18s-13-12-4-18z", "#fff"),
      [31, 49].map((x) => dot(x, 32, 2.8, "#fff") + dot(x + 0.6, 32, 1.6, INK)).join(""),
      outlined("M37.5 45v5a2.5 2.5 0 005 0v-5z", "#f47c8c", 0.7) +
        dot(40, 39, 3.2, INK, 2.3) +
        line("M34 44q3 3 6-1 3 4 6 1", INK),
    ),
  shephion: () =>
    card(
      "#8c1620",
      rays(50, 30, "#b0202a"),
      dot(50, 30, 27, "#ff8b3d"),
      sheep(71, 38, 2.2, { eyes: "fierce", wool: "#241c29", face: "#4b3f52", horns: true }),
      shape("M0 72V56l7 6 4-13 8 13 6-6 6 10 9-5 8 6 10-7 7 6 8-12 6 9 8-15 5 13 8-7v18z", "#ffb22e"),
    ),
  slump: () =>
    card(
      "#e4e7ee",
      line(
        times(5, (row) => `M0 ${10 + row * 13}h100`) + times(7, (column) => `M${8 + column * 14} 0v72`),
        "#c9cfdb",
        0.7,
      ),
      line("M4 26l13-10 12 14 9-5 22 24 7-4 14 12", "#d6322b", 3.4) + shape("M90 65l-16-3 10-11z", "#d6322b"),
      sheep(67, 24, -0.95, { eyes: "wide", tilt: 38 }),
      line("M45 10l5 4M52 5l4 4", "#7b8496", 1.2),
    ),
  storm: () =>
    card(
      "#5d7488",
      line(
        times(14, (drop) => `M${(drop * 23) % 104} ${12 + ((drop * 17) % 46)}l-4 8`),
        "#a9c3d6",
      ),
      ground("#3f5f52"),
      times(6, (ring) =>
        dot(48 + Math.sin(ring) * 5, 58 - ring * 8.5, 4 + ring * 4, ring % 2 ? "#c5d3de" : "#e4ecf2", 3 + ring * 0.7),
      ),
      sheep(18, 36, 0.7, { eyes: "wide", tilt: -40 }) + sheep(82, 38, 0.7, { eyes: "out", tilt: 150 }),
    ),
  wolves: () =>
    card(
      "#2c3562",
      dot(42, 31, 24, "#f8efc4") + dot(29, 22, 3.5, "#e6daa2") + dot(58, 38, 2.6, "#e6daa2"),
      sparkle(84, 14, 2.5) + sparkle(8, 16, 2),
      at(45, 35, 0.85, WOLF),
      shape("M0 60l20-5h38l12 8 30-3v12H0z", "#15172b"),
      sheep(84, 52, 0.62, { eyes: "wide" }),
    ),
};
