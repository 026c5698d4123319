// The part of the Tiles screen in which the user links four tiles by hand, to fill a 10x10 board.
//
// The user picks an entry cell on the board, and then one of the tiles that are offered from there.
// The choices so far are a `Chain`. Each change sends the whole chain to the engine, and takes
// effect only if the engine accepts it.

import { Board } from "../board.js";
import { squareGrid } from "../cells.js";
import { bringIntoView, button, byId, byIdAs, html, onClick, setEnabled } from "../dom.js";
import { ask } from "../engine/index.js";
import { readJson, writeJson } from "../storage.js";
import { counted } from "../words.js";
import { Lane } from "../work.js";
import { SIDE, tilePicture } from "./picture.js";

/** The number of tiles that fill the 10x10 board. */
const TILES = 4;
const CELLS = TILES * SIDE * SIDE;

/** @type {Chain} */
const EMPTY_CHAIN = { laid: [], entry: null, variant: 0 };

/** @type {Chain} The user's choices of tiles so far, which are kept between visits. */
let chain = readJson("chain") ?? EMPTY_CHAIN;

/**
 * The chain that Restart has cleared. Undo brings it back until the next change.
 * @type {Chain | null}
 */
let clearedChain = null;

const lane = new Lane(byId("chain-work"), (text) => say(text, "complaint"));
const board = new Board(byId("chain-board"), chooseEntry);

/** @returns {void} */
export function showChain() {
  changeTo(chain);
}

/**
 * Makes `entry` the cell where the next tile begins, unless the board is full.
 * @type {(entry: Cell) => void}
 */
function chooseEntry(entry) {
  if (chain.laid.length < TILES) changeTo({ ...chain, entry, variant: 0 });
}

/**
 * Shows `text` as the message for linking tiles. `tone` is the CSS class that colours it.
 * @type {(text: string, tone: string) => void}
 */
function say(text, tone) {
  byId("chain-message").textContent = text;
  byId("chain-message").className = `message ${tone}`;
}

/**
 * Makes `wanted` the user's chain of tiles, and shows it, if the engine accepts it. With
 * `focusesBoard`, the keyboard's focus then goes to the first cell where the next tile may begin.
 * @type {(wanted: Chain, options?: {focusesBoard?: boolean}) => void}
 */
function changeTo(wanted, { focusesBoard = false } = {}) {
  lane.run("Loading", async (signal) => {
    const view = await ask("chain", wanted, signal);
    const isRestart = wanted === EMPTY_CHAIN && chain.laid.length > 0;
    clearedChain = isRestart ? chain : null;
    const isChanged = chain !== wanted;
    chain = wanted;
    writeJson("chain", chain);
    showView(view);
    if (focusesBoard) board.focus(view.doors[0]);
    if (isChanged) bringIntoView(board.host, byId("offers").firstElementChild ?? byId("chain-message"));
  });
}

/**
 * Shows the engine's `view` of the chain: the instruction, the offered tiles, the board and the
 * buttons.
 * @type {(view: ChainView) => void}
 */
function showView(view) {
  say(instruction(view), toneOf(view));
  byId("offers").replaceChildren(...view.offers.map((offer) => offerCard(view, offer)));
  // This comes second, because an old card that loses the focus paints the board that it was made
  // for.
  paintBoard(view);
  byId("other-tiles").hidden = view.offers.length === 0;
  setEnabled("chain-undo", chain.laid.length > 0 || chain.entry !== null || clearedChain !== null);
  const playLink = byIdAs("chain-play", HTMLAnchorElement);
  playLink.href = `#${view.link}`;
  playLink.hidden = chain.laid.length === 0;
}

/**
 * Returns the CSS class for the message about the chain in `view`, which is empty while the chain
 * can go on.
 * @type {(view: ChainView) => string}
 */
function toneOf({ path, doors }) {
  if (path.length === CELLS) return "won";
  return doors.length === 0 ? "stuck" : "";
}

/**
 * Returns the sentences that tell the user what to do next with the chain in `view`.
 * @type {(view: ChainView) => string}
 */
function instruction({ path, doors, offers }) {
  if (path.length === CELLS) {
    return `${CELLS}! Four tiles and three doors make a whole tour, with no search at all.`;
  }
  if (doors.length === 0) return "No door leads from this tile into an empty block. Undo, and take another.";
  const nextStep = path.length + 1;
  if (chain.entry) {
    const exitStep = path.length + offers[0]?.path.length;
    const advice = exitStep < CELLS ? "Where it ends decides its doors." : "";
    return `Choose a tile for ${nextStep} to ${exitStep}. ${advice}`;
  }
  if (path.length === 0) return "Pick the cell where the first tile begins.";
  return `This tile has ${counted(doors.length, "door")}. Pick the ringed cell where ${nextStep} goes.`;
}

/**
 * Paints the chain in `view` on the board, with the doors that lead on from it. If `preview` is
 * given, that offered tile is painted as if it were laid.
 * @type {(view: ChainView, preview?: TileOffer) => void}
 */
function paintBoard(view, preview) {
  const path = preview ? [...view.path, ...preview.path] : view.path;
  const doors = preview ? preview.doors : view.doors;
  const exit = path.at(-1);

  /** @type {import("../board.js").Mark[]} */
  const marks = [];
  const lines = view.joins.map((cells) => ({ cells, kind: "door" }));
  if (exit) {
    marks.push({ cells: doors, kind: "open", text: String(path.length + 1), says: "door" });
    marks.push({ cells: [exit], kind: "anchor", says: "exit" });
    for (const door of doors) lines.push({ cells: [exit, door], kind: "door offered" });
  } else {
    marks.push({ cells: doors, kind: "open free" });
  }
  if (chain.entry) {
    marks.push({ cells: [chain.entry], kind: "chosen", text: String(view.path.length + 1), says: "chosen" });
  }
  board.paint({ grid: squareGrid(2 * SIDE, path), lastStep: CELLS, marks, lines });
}

/**
 * Returns the button that lays the tile `offer` after the chain in `view`. Pointing at the button,
 * or focusing it, previews the tile on the board.
 * @type {(view: ChainView, offer: TileOffer) => HTMLElement}
 */
function offerCard(view, offer) {
  const laid = [...chain.laid, { entry: offer.path[0], number: offer.tile.number }];
  const card = button(
    { class: "tile-card" },
    () => changeTo({ ...EMPTY_CHAIN, laid }, { focusesBoard: true }),
    html("span", {}, `${prospectOf(view, offer)} · ends at ${offer.path.at(-1)}`),
    tilePicture(offer.tile.path, { firstStep: view.path.length + 1 }),
  );
  for (const type of ["pointerenter", "focus"]) card.addEventListener(type, () => paintBoard(view, offer));
  for (const type of ["pointerleave", "blur"]) card.addEventListener(type, () => paintBoard(view));
  return card;
}

/**
 * Returns a few words on where laying the tile `offer` after the chain in `view` would lead, such
 * as "2 doors".
 * @type {(view: ChainView, offer: TileOffer) => string}
 */
function prospectOf(view, offer) {
  if (view.path.length + offer.path.length === CELLS) return `Reaches ${CELLS}`;
  return offer.doors.length > 0 ? counted(offer.doors.length, "door") : "No door";
}

/**
 * Takes back the user's latest choice in linking tiles, which is a restart, an entry or a tile.
 * @returns {void}
 */
function undo() {
  if (clearedChain) {
    changeTo(clearedChain);
    return;
  }
  const latestTile = chain.laid.at(-1);
  if (latestTile && !chain.entry) {
    changeTo({ ...EMPTY_CHAIN, laid: chain.laid.slice(0, -1), entry: latestTile.entry });
  } else {
    changeTo({ ...chain, entry: null });
  }
}

onClick("other-tiles", () => changeTo({ ...chain, variant: chain.variant + 1 }));
onClick("chain-restart", () => {
  if (chain !== EMPTY_CHAIN) changeTo(EMPTY_CHAIN);
});
onClick("chain-undo", undo);
