import { svg } from "../dom.js";

/** @type {(grid: Grid) => SVGElement} A board's cells, with the filled ones darker. */
export function thumbnail(grid) {
  /** @type {(isFilled: boolean) => SVGElement} */
  const cells = (isFilled) => {
    const squares = grid.flatMap((row, y) =>
      row.map((step, x) => (step !== null && step > 0 === isFilled ? `M${x} ${y}h.84v.84h-.84z` : "")),
    );
    return svg("path", { d: squares.join(""), class: isFilled ? "full" : "free" });
  };
  const box = { class: "thumbnail", viewBox: `0 0 ${grid[0].length} ${grid.length}`, "aria-hidden": "true" };
  return svg("svg", box, cells(false), cells(true));
}
