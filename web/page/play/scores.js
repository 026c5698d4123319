// The player's best scores on each board, in the browser's storage. A score is the number of cells
// that were filled. A board's two scores are stored as two numbers with a space between.

import { keysAfter, onOtherTabsChange, read, write } from "../storage.js";

/**
 * The player's best scores on one board, without help and with it. 0 means that there is none.
 * @typedef {{alone: number, helped: number}} Best
 */

/** The start of the storage key for a board's best scores. The board's own key follows it. */
const KEY_PREFIX = "best:v1:";

/** @type {((boardKey: string) => void)[]} The functions that were given to `onScoresArrive`. */
const arrivalListeners = [];

/** @type {(boardKey: string) => Best} */
export function bestScores(boardKey) {
  const stored = read(KEY_PREFIX + boardKey) ?? "";
  const [alone, helped] = stored.split(" ").map(Number);
  return { alone: alone || 0, helped: helped || 0 };
}

/**
 * Stores each of `scores` as the best for the board `boardKey`, if it beats the one before.
 * @type {(boardKey: string, scores: Partial<Best>) => void}
 */
export function recordScores(boardKey, { alone = 0, helped = 0 }) {
  const old = bestScores(boardKey);
  write(KEY_PREFIX + boardKey, `${Math.max(old.alone, alone)} ${Math.max(old.helped, helped)}`);
}

/**
 * The best scores on every board that has any, by the board's key.
 * @returns {Record<string, Best>}
 */
export function allBestScores() {
  const boardKeys = keysAfter(KEY_PREFIX);
  return Object.fromEntries(boardKeys.map((boardKey) => [boardKey, bestScores(boardKey)]));
}

/**
 * Stores each of `scores`, which come from a backup, if it beats the best on the board `boardKey`.
 * @type {(boardKey: string, scores: Best) => void}
 */
export function importScores(boardKey, scores) {
  recordScores(boardKey, scores);
  announceArrival(boardKey);
}

/**
 * Calls `listener` with a board's key whenever scores on it arrive from a backup or another tab.
 * @type {(listener: (boardKey: string) => void) => void}
 */
export function onScoresArrive(listener) {
  arrivalListeners.push(listener);
}

/** @type {(boardKey: string) => void} */
function announceArrival(boardKey) {
  for (const listener of arrivalListeners) listener(boardKey);
}

onOtherTabsChange((key) => {
  if (key.startsWith(KEY_PREFIX)) announceArrival(key.slice(KEY_PREFIX.length));
});
