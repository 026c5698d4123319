// The Tiles screen, which has three parts.

import { part } from "../dom.js";
import { showChain } from "./chain.js";
import { showLibrary } from "./library.js";
import { showOneTile } from "./one.js";

const PARTS = { tiles: showLibrary, "tiles-link": showChain, "tiles-one": showOneTile };

/** @type {(link: string) => void} */
export function enter(link) {
  for (const [name, show] of Object.entries(PARTS)) {
    const isWanted = name === (link in PARTS ? link : "tiles");
    part(`${name}-part`).hidden = !isWanted;
    part(`to-${name}-part`).ariaCurrent = isWanted ? "true" : null;
    if (isWanted) show();
  }
}
