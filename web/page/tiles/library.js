// Shows the tiles between an entry and an exit, and exports a selection.

import { Board, squareAlong } from "../board.js";
import { html, input, offerCopy, onClick, part } from "../dom.js";
import { downloadButtons } from "../downloads.js";
import { ask } from "../engine/index.js";
import { counted } from "../words.js";
import { Lane } from "../work.js";
import { SIDE, tilePicture } from "./picture.js";

/** @type {{entry: Cell | null, exit: Cell | null}} */
const ends = { entry: [1, 1], exit: null };
/** @type {Set<number>} */
const ticked = new Set();
let count = 0;

/** @type {(text: string) => void} */
const complain = (text) => void (part("export-problem").textContent = text);
const listing = new Lane(part("library-work"), complain);
const exporting = new Lane(part("library-work"), complain);

const pickers = /** @type {const} */ (["entry", "exit"]).map((end) => {
  const board = new Board(part(`pick-${end}`), (cell) => {
    ends[end] = String(cell) === String(ends[end]) ? null : cell;
    showLibrary();
  });
  return { end, board };
});

/** @returns {TileChoice} */
function choice() {
  const [closed, distinct] = ["only-closed", "only-distinct"].map((id) => input(id).checked);
  const perPair = (input("per-pair").validity.valid && input("per-pair").valueAsNumber) || null;
  return { ...ends, closed, distinct, perPair, ticked: [...ticked] };
}

/** @type {(skip?: number) => void} */
export function showLibrary(skip = 0) {
  listing.run("Loading", async (signal) => {
    const gallery = await ask("tiles", { choice: choice(), skip }, signal);
    const cards = gallery.tiles.map(card);
    count = gallery.count;
    if (skip === 0) part("gallery").replaceChildren();
    part("gallery").append(...cards);
    if (skip > 0) cards[0]?.querySelector("input")?.focus();
    part("more-tiles").hidden = part("gallery").childElementCount >= count;
    const between = `from ${ends.entry ?? "any cell"} to ${ends.exit ?? "any cell"}`;
    part("tile-count").textContent = gallery.reason ?? `${counted(count, "tile")} ${between}`;
    part("tiles-command").textContent = gallery.command;
    complain("");
    showTicks();
    for (const { end, board } of pickers)
      paintPicker(board, end, end === "entry" ? gallery.entries : gallery.exits);
  });
}

/** @type {(board: Board, end: "entry" | "exit", counts: number[]) => void} */
function paintPicker(board, end, counts) {
  const marks = counts.map((tiles, index) => ({
    cells: [/** @type {Cell} */ ([Math.floor(index / SIDE) + 1, (index % SIDE) + 1])],
    kind: tiles > 0 ? "open free" : "barren",
    text: tiles > 0 ? String(tiles) : "–",
    says: counted(tiles, "tile"),
  }));
  const chosen = { cells: ends[end] ? [ends[end]] : [], kind: "chosen", says: "chosen" };
  board.paint({ grid: squareAlong(SIDE, []), lastStep: 100, marks: [...marks, chosen] });
}

/** @type {(tile: Tile) => HTMLElement} */
function card({ number, path }) {
  const tick = Object.assign(html("input", { type: "checkbox" }), { checked: ticked.has(number) });
  tick.addEventListener("change", () => {
    if (tick.checked) ticked.add(number);
    else ticked.delete(number);
    showTicks();
  });
  return html("label", { class: "tile-card" }, html("span", {}, tick, `No. ${number}`), tilePicture(path));
}

/** @returns {void} */
function showTicks() {
  const what = ticked.size > 0 ? counted(ticked.size, "ticked tile") : counted(count, "tile");
  part("export-title").textContent = `Export ${what}`;
  part("untick").hidden = ticked.size === 0;
  part("tiles-command-line").hidden = ticked.size > 0;
}

part("tile-filters").addEventListener("change", () => input("per-pair").reportValidity() && showLibrary());
onClick("more-tiles", () => showLibrary(part("gallery").childElementCount));
onClick("untick", () => {
  ticked.clear();
  showLibrary();
});
part("tile-files").append(
  ...downloadButtons(["json", "csv", "grid", "svg", "pdf"], exporting, (format) => [
    "tiles",
    { ask: "export", choice: choice(), format },
  ]),
);
offerCopy("tiles-copy", "tiles-command");
