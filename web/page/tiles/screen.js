// The Tiles screen, which shows one of its three parts: the library, linking tiles by hand, or the
// method with one tile.

import { present } from "../address.js";
import { byId } from "../dom.js";
import { showChain } from "./chain.js";
import { showLibrary } from "./library.js";
import { showOneTile } from "./one.js";

/**
 * The function that shows each part of the Tiles screen, keyed by the part's name in the address.
 */
const PARTS = { tiles: showLibrary, "tiles-link": showChain, "tiles-one": showOneTile };

/**
 * Opens the Tiles screen at the part that the address calls `wanted`, or at the library if there is
 * no such part.
 * @type {(wanted: string, mode: HistoryMode) => void}
 */
export function enter(wanted, mode) {
  const link = Object.hasOwn(PARTS, wanted) ? wanted : "tiles";
  present({ screen: "tiles", link }, mode);
  for (const [name, show] of Object.entries(PARTS)) {
    const isWanted = name === link;
    byId(`${name}-part`).hidden = !isWanted;
    byId(`to-${name}-part`).ariaCurrent = isWanted ? "true" : null;
    if (isWanted) show();
  }
}
