// Draws a tiny picture of a board, for the lists of shapes and of saved games.

import { svg } from "../dom.js";

/**
 * The SVG path of one cell of a thumbnail, from its top left corner. It leaves a gap to the next.
 */
const SQUARE = "h.84v.84h-.84z";

/**
 * Returns a tiny picture of the cells of `grid`, in which the filled ones are darker.
 * @type {(grid: Grid) => SVGElement}
 */
export function thumbnail(grid) {
  let emptyCells = "";
  let filledCells = "";
  for (const [y, row] of grid.entries()) {
    for (const [x, step] of row.entries()) {
      if (step === null) continue;
      const square = `M${x} ${y}${SQUARE}`;
      if (step > 0) filledCells += square;
      else emptyCells += square;
    }
  }
  return svg(
    "svg",
    { class: "thumbnail", viewBox: `0 0 ${grid[0].length} ${grid.length}`, "aria-hidden": "true" },
    svg("path", { d: emptyCells, class: "free" }),
    svg("path", { d: filledCells, class: "full" }),
  );
}
