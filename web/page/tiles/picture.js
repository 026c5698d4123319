import { squareAlong } from "../board.js";
import { svg } from "../dom.js";

export const SIDE = 5;

/** A cell's side in the picture's own units. WebKit draws no text that is under a unit high. */
const CELL = 20;

/**
 * A small picture of a tile, with a ring round its entry and a square round its exit.
 * @type {(path: Cell[], options?: {hasHops?: boolean, first?: number}) => SVGElement}
 */
export function tilePicture(path, { hasHops = false, first = 1 } = {}) {
  const rows = squareAlong(SIDE, path).map((row) => row.map((step) => Number(step) + first - 1).join(" "));
  const centres = path.map(([row, col]) => ({ x: CELL * (col - 0.5), y: CELL * (row - 0.5) }));
  /** @type {(centre: {x: number, y: number}, share: number) => import("../dom.js").Attributes} */
  const square = ({ x, y }, share) => ({
    x: x - (CELL * share) / 2,
    y: y - (CELL * share) / 2,
    width: CELL * share,
    height: CELL * share,
  });
  const squares = centres.map((centre, index) => {
    const shaded = svg("rect", { ...square(centre, 0.94), rx: 2.4 });
    shaded.style.setProperty("--heat", String((index + 1) / path.length));
    return shaded;
  });
  return svg(
    "svg",
    {
      class: "tile",
      viewBox: `0 0 ${CELL * SIDE} ${CELL * SIDE}`,
      role: "img",
      "aria-label": `Rows: ${rows.join("; ")}`,
    },
    ...squares,
    svg("polyline", { points: hasHops ? centres.map(({ x, y }) => `${x},${y}`).join(" ") : "" }),
    svg("circle", { class: "end", cx: centres[0].x, cy: centres[0].y, r: 0.43 * CELL }),
    svg("rect", { class: "end", ...square(centres[path.length - 1], 0.88) }),
    ...centres.map(({ x, y }, index) => svg("text", { x, y: y + 0.16 * CELL }, String(first + index))),
  );
}
