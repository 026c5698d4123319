// The Tiles screen, which has three parts.

import { present } from "../address.js";
import { part } from "../dom.js";
import { showChain } from "./chain.js";
import { showLibrary } from "./library.js";
import { showOneTile } from "./one.js";

const PARTS = { tiles: showLibrary, "tiles-link": showChain, "tiles-one": showOneTile };

/** @type {(wanted: string, isNew: boolean) => void} */
export function enter(wanted, isNew) {
  const link = Object.hasOwn(PARTS, wanted) ? wanted : "tiles";
  present({ screen: "tiles", link }, isNew);
  for (const [name, show] of Object.entries(PARTS)) {
    const isWanted = name === link;
    part(`${name}-part`).hidden = !isWanted;
    part(`to-${name}-part`).ariaCurrent = isWanted ? "true" : null;
    if (isWanted) show();
  }
}
