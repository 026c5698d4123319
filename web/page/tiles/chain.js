// Linking four tiles by hand.

import { Board, squareAlong } from "../board.js";
import { bringIntoView, button, enable, find, html, onClick, part } from "../dom.js";
import { ask } from "../engine/index.js";
import { recall, remember } from "../storage.js";
import { counted } from "../words.js";
import { Lane } from "../work.js";
import { SIDE, tilePicture } from "./picture.js";

const CELLS = 4 * SIDE * SIDE;

/** @type {Chain} */
const START = { laid: [], entry: null, variant: 0 };
/** @type {Chain} */
let chain = recall("chain") ?? START;
/** @type {Chain | null} What Restart has cleared, until the next change. */
let cleared = null;

const lane = new Lane(part("chain-work"), (text) => say(text, "complaint"));
const board = new Board(
  part("chain-board"),
  (entry) => chain.laid.length < 4 && change({ ...chain, entry, variant: 0 }),
);

/** @type {(text: string, tone: string) => void} */
function say(text, tone) {
  Object.assign(part("chain-message"), { textContent: text, className: `message ${tone}` });
}

/** @returns {void} */
export const showChain = () => change(chain);

/** @type {(wanted: Chain, takesFocus?: boolean) => void} */
function change(wanted, takesFocus = false) {
  lane.run("Loading", async (signal) => {
    const view = await ask("chain", wanted, signal);
    cleared = wanted === START && chain.laid.length > 0 ? chain : null;
    const isChanged = chain !== wanted;
    chain = wanted;
    remember("chain", chain);
    const isWon = view.path.length === CELLS;
    say(instruction(view), isWon ? "won" : view.doors.length === 0 ? "stuck" : "");
    part("offers").replaceChildren(...view.offers.map((offer) => card(view, offer)));
    // This comes second, because an offer that loses the focus paints the board that it was made for.
    paint(view);
    part("other-tiles").hidden = view.offers.length === 0;
    enable("chain-undo", chain.laid.length > 0 || chain.entry !== null || cleared !== null);
    Object.assign(find("chain-play", HTMLAnchorElement), {
      href: `#${view.link}`,
      hidden: chain.laid.length === 0,
    });
    if (takesFocus) board.focus(view.doors[0]);
    if (isChanged) bringIntoView(board.host, part("offers").firstElementChild ?? part("chain-message"));
  });
}

/** @type {(view: ChainView) => string} */
function instruction({ path, doors, offers }) {
  if (path.length === CELLS)
    return `${CELLS}! Four tiles and three doors make a whole tour, with no search at all.`;
  if (doors.length === 0) return "No door leads from this tile into an empty block. Undo, and take another.";
  if (chain.entry) {
    const last = path.length + offers[0]?.path.length;
    return `Choose a tile for ${path.length + 1} to ${last}. ${last < CELLS ? "Where it ends decides its doors." : ""}`;
  }
  if (path.length === 0) return "Pick the cell where the first tile begins.";
  return `This tile has ${counted(doors.length, "door")}. Pick the ringed cell where ${path.length + 1} goes.`;
}

/** @type {(view: ChainView, preview?: TileOffer) => void} */
function paint(view, preview) {
  const path = [...view.path, ...(preview?.path ?? [])];
  const [exit, doors] = [path.at(-1), (preview ?? view).doors];
  const marks = [
    exit
      ? { cells: doors, kind: "open", text: String(path.length + 1), says: "door" }
      : { cells: doors, kind: "open free" },
    { cells: exit ? [exit] : [], kind: "anchor", says: "exit" },
    {
      cells: chain.entry ? [chain.entry] : [],
      kind: "chosen",
      text: String(view.path.length + 1),
      says: "chosen",
    },
  ];
  const lines = [
    ...view.joins.map((cells) => ({ cells, kind: "door" })),
    ...(exit ? doors.map((door) => ({ cells: [exit, door], kind: "door offered" })) : []),
  ];
  board.paint({ grid: squareAlong(2 * SIDE, path), lastStep: CELLS, marks, lines });
}

/** @type {(view: ChainView, offer: TileOffer) => HTMLElement} */
function card(view, offer) {
  const laid = [...chain.laid, { entry: offer.path[0], number: offer.tile.number }];
  const isLast = view.path.length + offer.path.length === CELLS;
  const caption = isLast
    ? `Reaches ${CELLS}`
    : offer.doors.length > 0
      ? counted(offer.doors.length, "door")
      : "No door";
  const element = button(
    { class: "tile-card" },
    () => change({ ...START, laid }, true),
    html("span", {}, `${caption} · ends at ${offer.path.at(-1)}`),
    tilePicture(offer.tile.path, { first: view.path.length + 1 }),
  );
  for (const event of ["pointerenter", "focus"]) element.addEventListener(event, () => paint(view, offer));
  for (const event of ["pointerleave", "blur"]) element.addEventListener(event, () => paint(view));
  return element;
}

onClick("other-tiles", () => change({ ...chain, variant: chain.variant + 1 }));
onClick("chain-restart", () => chain === START || change(START));
onClick("chain-undo", () => {
  if (cleared) return change(cleared);
  const latest = chain.entry ? null : chain.laid.at(-1);
  change(
    latest ? { ...START, laid: chain.laid.slice(0, -1), entry: latest.entry } : { ...chain, entry: null },
  );
});
