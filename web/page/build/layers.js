// The checkboxes that choose what the map, and a downloaded picture, show besides the cells.

import { input } from "../dom.js";

/**
 * Which of the map's optional layers the user has ticked.
 * @typedef {object} TickedLayers
 * @property {boolean} ordering Arrows from each block to the next.
 * @property {boolean} doors The hops from one block into another.
 * @property {boolean} hops Every hop.
 * @property {boolean} line The tour as one line, in place of everything else.
 */

/** @returns {TickedLayers} */
export function tickedLayers() {
  return {
    ordering: input("show-ordering").checked,
    doors: input("show-doors").checked,
    hops: input("show-hops").checked,
    line: input("show-line").checked,
  };
}

/** The least width of a cell on the map, in pixels, at which each layer can be made out. */
export const MIN_CELL_PX = { ordering: 2.4, doors: 4, hops: 8, line: 3.5 };
