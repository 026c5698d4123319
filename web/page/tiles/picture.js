import { points, squareAlong } from "../board.js";
import { svg } from "../dom.js";

export const SIDE = 5;

/**
 * A small picture of a tile, with a ring round its entry and a square round its exit.
 * @type {(path: Cell[], hasHops?: boolean) => SVGElement}
 */
export function tilePicture(path, hasHops = false) {
  const rows = squareAlong(SIDE, path).map((row) => row.join(" "));
  const squares = path.map(([row, col], index) => {
    const square = svg("rect", { x: col - 0.97, y: row - 0.97, width: 0.94, height: 0.94, rx: 0.12 });
    square.style.setProperty("--heat", String((index + 1) / path.length));
    return square;
  });
  const [entry, exit] = [path[0], path[path.length - 1]];
  return svg(
    "svg",
    { class: "tile", viewBox: `0 0 ${SIDE} ${SIDE}`, role: "img", "aria-label": `Rows: ${rows.join("; ")}` },
    ...squares,
    svg("polyline", { points: hasHops ? points(path) : "" }),
    svg("circle", { class: "end", cx: entry[1] - 0.5, cy: entry[0] - 0.5, r: 0.41 }),
    svg("rect", { class: "end", x: exit[1] - 0.92, y: exit[0] - 0.92, width: 0.84, height: 0.84 }),
    ...path.map(([row, col], index) => svg("text", { x: col - 0.5, y: row - 0.34 }, String(index + 1))),
  );
}
