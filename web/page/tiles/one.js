// The method with one tile, a block at a time.

import { Board, squareAlong } from "../board.js";
import { bringIntoView, enable, onClick, part } from "../dom.js";
import { ask } from "../engine/index.js";
import { alarm, Lane } from "../work.js";
import { SIDE, tilePicture } from "./picture.js";

const BLOCKS = [
  "top left block, with the tile upside down",
  "top right block, with the tile's top edge facing left",
  "bottom right block, with the tile upright",
  "bottom left block, with the tile's top edge facing right",
];

/** @type {OneTile | null} */
let method = null;
let legsShown = 1;

const lane = new Lane(part("one-work"), alarm);
const board = new Board(part("one-board"), startAt);

/** @returns {void} */
export function showOneTile() {
  if (!method) startAt(null);
}

/** @type {(start: Cell | null) => void} */
function startAt(start) {
  lane.run("Loading", async (signal) => {
    method = await ask("oneTile", { start }, signal);
    showLegs(1);
    if (start) bringIntoView(part("one-message"));
  });
}

/** @type {(count: number) => void} */
function showLegs(count) {
  if (!method) return;
  legsShown = count;
  const legs = method.legs.slice(0, count);
  const [path, { block, from, path: latest }] = [legs.flatMap((leg) => leg.path), legs[count - 1]];
  const doors = legs
    .slice(1)
    .map((leg, index) => [legs[index].path[legs[index].path.length - 1], leg.path[0]]);
  board.paint({
    grid: squareAlong(2 * SIDE, path),
    lastStep: 4 * method.tile.length,
    marks: [{ cells: [latest[0]], kind: "anchor", says: "this block begins here" }],
    lines: [{ cells: latest, kind: "trail" }, ...doors.map((cells) => ({ cells, kind: "door" }))],
  });
  // The tile is upright in the third block, and each block is a quarter turn on from the one before.
  /** @type {(cell: Cell) => Cell} */
  const turn = ([row, col]) => [col, SIDE + 1 - row];
  const turned = Array.from({ length: block + 2 }).reduce(
    (/** @type {Cell[]} */ cells) => cells.map(turn),
    method.tile,
  );
  part("one-tile").replaceChildren(tilePicture(turned, { hasHops: true }));
  /** @type {(first: number) => string} */
  const span = (first) => (latest.length === 1 ? `${first}` : `${first} to ${first + latest.length - 1}`);
  const isDone = count === method.legs.length;
  part("one-message").textContent =
    `In the ${BLOCKS[block]}, write ${span(path.length - latest.length + 1)} where the tile has ${span(from)}. ` +
    (isDone
      ? "The board is full. Pick any cell to start there instead."
      : "Then hop straight into the next block.");
  enable("one-back", count > 1);
  enable("one-on", !isDone);
}

for (const [id, by] of Object.entries({ "one-back": -1, "one-on": 1 })) {
  onClick(id, () => {
    showLegs(legsShown + by);
    bringIntoView(board.host, part("one-message"));
  });
}
