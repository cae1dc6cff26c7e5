// How pieces get from one position to the next: they land, drop, slide or turn over.

/** @import { Grid } from "../types.js" */
import { animate } from "../core/motion.js";

const SLIDE_MS = 190;

/**
 * @param {Grid} before
 * @param {Grid} grid
 * @param {HTMLElement[]} cells Already drawn as `grid` has them.
 * @param {boolean} wasDropped Whether the piece was dragged to where it is.
 */
export function showMovement(before, grid, cells, wasDropped) {
  const trail = grid.trail ?? [];
  grid.cells.forEach((cell, at) => {
    const piece = cell.piece && cells[at].firstElementChild;
    if (!piece) return;
    if (at === trail.at(-1))
      return (
        wasDropped ||
        slide(
          piece,
          trail.map((place) => cells[place].getBoundingClientRect()),
        )
      );
    if (cell.flipped) return animate(piece, [{ offset: 0, transform: "rotateY(90deg)" }], { duration: 380 });
    // When the board has been turned, the same index is another cell.
    const isNew = cell.last || (trail.length === 0 && !before.cells[at]?.piece && isUnturned(before, grid));
    if (!isNew) return;
    const isInLane = cell.action && grid.cells.some((other) => other !== cell && other.action?.id === cell.action?.id);
    const from = isInLane
      ? { translate: `0 ${-120 * (Math.floor(at / grid.width) + 1)}%` }
      : { scale: 1.35, opacity: 0.3 };
    return animate(piece, [{ ...from, offset: 0 }]);
  });
}

/**
 * @param {Grid} before
 * @param {Grid} grid
 */
function isUnturned(before, grid) {
  return JSON.stringify(before.orientation) === JSON.stringify(grid.orientation);
}

/**
 * @param {Element} piece
 * @param {DOMRect[]} way
 */
function slide(piece, way) {
  const end = way[way.length - 1];
  const frames = way.map(({ x, y }) => ({ translate: `${x - end.x}px ${y - end.y}px`, zIndex: 3 }));
  return animate(piece, frames, { duration: SLIDE_MS * (way.length - 1) + 60, easing: "ease-in-out" });
}
