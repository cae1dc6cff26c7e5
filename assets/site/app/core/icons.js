import { svg } from "./dom.js";

/** Strokes on a 24 by 24 grid. */
const PATHS = {
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  undo: "M9 14L4 9l5-5M4 9h10a6 6 0 010 12h-3",
  redo: "M15 14l5-5-5-5M20 9H10a6 6 0 000 12h3",
  hint: "M9.5 18h5M10.5 21h3M9 15c0-2-3-3-3-6.2a6 5.8 0 0112 0c0 3.2-3 4.2-3 6.2z",
  flag: "M5 21V4M5 5c5-3 8 3 14 0v9c-6 3-9-3-14 0",
  level: "M5 9h14M5 15h14",
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  skip: "M5 5v14l10-7zM19 5v14",
  again: "M20 4v5h-5M19.5 9A8 8 0 1020 13",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  link: "M10 14a4 4 0 006 0l3.5-3.5a4.2 4.2 0 00-6-6L12 6M14 10a4 4 0 00-6 0l-3.5 3.5a4.2 4.2 0 006 6L12 18",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  open: "M3 19V5h6l2 3h10v11z",
  library: "M12 7v5l3 2M21 12a9 9 0 11-18 0 9 9 0 0118 0z",
  settings: "M4 7h9M19 7h1M4 17h1M11 17h9M19 7a3 3 0 11-6 0 3 3 0 016 0zM11 17a3 3 0 11-6 0 3 3 0 016 0z",
  sound: "M4 9.5v5h3.5L12 19V5L7.5 9.5zM15.5 9a4.5 4.5 0 010 6M18.5 6a8.5 8.5 0 010 12",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  person: "M16 8a4 4 0 11-8 0 4 4 0 018 0zM4.5 21a7.5 6 0 0115 0",
  people:
    "M12.5 8a3.5 3.5 0 11-7 0 3.5 3.5 0 017 0zM2.5 20a6.5 5.5 0 0113 0M15.5 4.8a3.5 3.5 0 010 6.4M18 15a6 5.5 0 013.5 5",
  computer: "M5 8h14v11H5zM12 8V4M9.5 13v1M14.5 13v1M2 12v3M22 12v3",
  chart: "M4 4v16h16M8 15l3.5-5 3.5 3 4.5-7",
  promote: "M12 20V8M7 12l5-5 5 5M5 3.5h14",
  comment: "M4 5h16v11h-9l-4.5 4v-4H4z",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  mark: "M12 4l9 16H3z",
  numbers: "M9.5 4l-2 16M16.5 4l-2 16M4.5 9h16M3.5 15h16",
  mirror: "M12 3v18M8 7l-5 10h5zM16 7l5 10h-5z",
  merge: "M6 3v3c0 6 6 5 6 11v4M18 3v3c0 6-6 5-6 11M8.5 18l3.5 3.5 3.5-3.5",
  puzzle: "M4 8h4.5a2.5 2.5 0 115 0H18v4.5a2.5 2.5 0 110 5V21H4v-4a2.5 2.5 0 100-5z",
  lesson: "M2 9l10-5 10 5-10 5zM6 11.5V17c3 3 9 3 12 0v-5.5",
  print: "M7 9V3h10v6M7 17H4V9h16v8h-3M7 14h10v7H7z",
  first: "M18 5l-7 7 7 7M6 5v14",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  last: "M6 5l7 7-7 7M18 5v14",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
}
