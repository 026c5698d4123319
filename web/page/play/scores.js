// The player's own best scores on each board: alone, and with help.

import { keysAfter, read, write } from "../storage.js";

/** @typedef {{alone: number, helped: number}} Best */

const START = "best:v1:";

/** @type {(boardKey: string) => Best} */
export function best(boardKey) {
  const [alone, helped] = (read(START + boardKey) ?? "").split(" ").map(Number);
  return { alone: alone || 0, helped: helped || 0 };
}

/** @type {(boardKey: string, scores: Partial<Best>) => void} Keeps the better of each. */
export function record(boardKey, { alone = 0, helped = 0 }) {
  const old = best(boardKey);
  write(START + boardKey, `${Math.max(old.alone, alone)} ${Math.max(old.helped, helped)}`);
}

/** @returns {Record<string, Best>} */
export const allBests = () =>
  Object.fromEntries(keysAfter(START).map((boardKey) => [boardKey, best(boardKey)]));
