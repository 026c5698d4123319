// Draws the tour of a photograph on the map, as the one rounded line that its download shows.
//
// It is always black on white. In a dark theme, the page's own colours would make it a negative.

import { middleOf } from "./camera.js";

/** @typedef {import("./camera.js").Point} Point */

/** The width of a photograph's line, as a share of a cell. The engine's pictures have the same. */
const LINE_SHARE = 0.35;

/** The most hops that are stroked at once. One long path that crosses itself is far slower. */
const HOPS_PER_STROKE = 32;

/**
 * Draws `hops`, which are in step order, on a white board, as `camera` sees them.
 * @param {CanvasRenderingContext2D} context
 * @param {import("./camera.js").Camera} camera
 * @param {[Cell, Cell][]} hops
 * @returns {void}
 */
export function paintPhotograph(context, camera, hops) {
  const { rows, cols } = camera.boardSize;
  const corner = camera.toScreen({ x: 0, y: 0 });
  context.fillStyle = "white";
  context.fillRect(corner.x, corner.y, cols * camera.scale, rows * camera.scale);

  context.strokeStyle = "black";
  context.lineWidth = camera.scale * LINE_SHARE;
  for (let first = 0; first < hops.length; first += HOPS_PER_STROKE) {
    context.beginPath();
    const end = Math.min(first + HOPS_PER_STROKE, hops.length);
    for (let index = first; index < end; index++) {
      traceCorner(context, camera, hops[index], hops[(index + 1) % hops.length]);
    }
    context.stroke();
  }
}

/**
 * Adds to the path of `context` the line from the middle of `hop` to the middle of `next`, rounded
 * at the cell between them. If `next` does not go on from `hop`, the two get straight halves.
 * @param {CanvasRenderingContext2D} context
 * @param {import("./camera.js").Camera} camera
 * @param {[Cell, Cell]} hop
 * @param {[Cell, Cell]} next
 * @returns {void}
 */
function traceCorner(context, camera, hop, next) {
  /** @type {(cell: Cell) => Point} */
  const centreOf = (cell) => camera.toScreen(middleOf(cell));
  /** @type {(hop: [Cell, Cell]) => Point} */
  const halfway = ([from, to]) => centreOf([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
  const start = halfway(hop);
  const corner = centreOf(hop[1]);
  const nextCorner = centreOf(next[0]);
  const finish = halfway(next);

  context.moveTo(start.x, start.y);
  if (corner.x === nextCorner.x && corner.y === nextCorner.y) {
    context.quadraticCurveTo(corner.x, corner.y, finish.x, finish.y);
  } else {
    context.lineTo(corner.x, corner.y);
    context.moveTo(nextCorner.x, nextCorner.y);
    context.lineTo(finish.x, finish.y);
  }
}
