// Shows the tiles between an entry and an exit, and exports a selection.

import { Board, squareAlong } from "../board.js";
import { bringIntoView, html, input, offerCopy, onClick, part } from "../dom.js";
import { downloadButtons } from "../downloads.js";
import { ask } from "../engine/index.js";
import { recall, remember } from "../storage.js";
import { Refusal } from "../engine/errors.js";
import { counted } from "../words.js";
import { Lane } from "../work.js";
import { SIDE, tilePicture } from "./picture.js";

/** @type {TileChoice} */
const kept = {
  entry: [1, 1],
  exit: null,
  closed: false,
  distinct: false,
  perPair: null,
  ticked: [],
  ...recall("tiles"),
};
const [ends, ticked] = [{ entry: kept.entry, exit: kept.exit }, new Set(kept.ticked)];
[input("only-closed").checked, input("only-distinct").checked] = [kept.closed, kept.distinct];
input("per-pair").value = String(kept.perPair ?? "");

/** @type {{choice: TileChoice, count: number} | null} What the gallery shows. It is this that is exported. */
let shown = null;

/** @type {(text: string) => void} */
const complain = (text) => void (part("export-problem").textContent = text);
const listing = new Lane(part("library-work"), complain);

const pickers = /** @type {const} */ (["entry", "exit"]).map((end) => {
  const board = new Board(part(`pick-${end}`), async (cell) => {
    ends[end] = String(cell) === String(ends[end]) ? null : cell;
    await showLibrary();
    bringIntoView(part("tile-count"));
  });
  return { end, board };
});

/** @type {(skip?: number) => Promise<void>} */
export function showLibrary(skip = 0) {
  return listing.run("Loading", async (signal) => {
    const [closed, distinct] = ["only-closed", "only-distinct"].map((id) => input(id).checked);
    if (!input("per-pair").validity.valid) {
      shown = null;
      part("gallery").replaceChildren();
      part("more-tiles").hidden = true;
      part("tile-count").textContent = "“At most” takes a whole number from 1 up, or is left blank.";
      return showTicks();
    }
    const choice = {
      ...ends,
      closed,
      distinct,
      perPair: input("per-pair").valueAsNumber || null,
      ticked: [],
    };
    const gallery = await ask("tiles", { choice, skip }, signal);
    const cards = gallery.tiles.map(card);
    shown = { choice, count: gallery.count };
    if (skip === 0) part("gallery").replaceChildren();
    part("gallery").append(...cards);
    if (skip > 0) cards[0]?.querySelector("input")?.focus();
    part("more-tiles").hidden = part("gallery").childElementCount >= gallery.count;
    const between = `from ${choice.entry ?? "any cell"} to ${choice.exit ?? "any cell"}`;
    part("tile-count").textContent = gallery.reason ?? `${counted(gallery.count, "tile")} ${between}`;
    part("tiles-command").textContent = gallery.command;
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

/** @returns {number[]} In the order in which they are exported. */
const tickedNumbers = () => [...ticked].sort((a, b) => a - b);

/** @returns {void} */
function showTicks() {
  const what = ticked.size > 0 ? counted(ticked.size, "ticked tile") : counted(shown?.count ?? 0, "tile");
  part("export-title").textContent = `Export ${what}`;
  part("ticked").textContent = ticked.size > 0 ? `In this order: No. ${tickedNumbers().join(", ")}.` : "";
  part("untick").hidden = ticked.size === 0;
  part("tiles-command-line").hidden = ticked.size > 0 || !shown;
  complain("");
  remember("tiles", { ...shown?.choice, ticked: [...ticked] });
}

part("tile-filters").addEventListener("input", () => showLibrary());
onClick("more-tiles", () => showLibrary(part("gallery").childElementCount));
onClick("untick", () => {
  ticked.clear();
  showLibrary();
});
part("tile-files").append(
  ...downloadButtons(
    ["json", "csv", "grid", "svg", "pdf"],
    { sign: part("library-work"), complain },
    (format) => {
      if (ticked.size === 0 && !shown?.count) throw new Refusal("There are no tiles to export.");
      // The formats have no place for a tile's number, so the file's name has them.
      const numbers = tickedNumbers();
      const name = ["tiles", ...numbers.slice(0, 20), ...(numbers.length > 20 ? ["and-more"] : [])].join("-");
      return [name, { ask: "export", choice: { ...(shown?.choice ?? kept), ticked: numbers }, format }];
    },
  ),
);
offerCopy("tiles-copy", "tiles-command");
