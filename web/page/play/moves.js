// Makes a game's moves in the order of the taps, however quickly those come, and keeps what they would cut off.

import { part } from "../dom.js";
import { ask } from "../engine/index.js";
import { attempt, whileBusy } from "../work.js";
import * as scores from "./scores.js";
import * as store from "./store.js";

/** Once a move has taken this long, the player no longer knows what a press would do, so presses are dropped. */
const SLOW_MS = 1000;

let queue = Promise.resolve();
let controller = new AbortController();
let waitingSince = Infinity;

/** @returns {Promise<void>} */
export const movesMade = () => queue;

/**
 * @param {Game} game
 * @param {Action} action
 * @param {{made: (before: GameView) => void, refused: (text: string) => void}} listener
 * @returns {Promise<void>}
 */
export function move(game, action, { made, refused }) {
  if (performance.now() - waitingSince > SLOW_MS) return queue;
  const { signal } = controller;
  const stop = () => {
    controller.abort();
    controller = new AbortController();
  };
  const make = async () => {
    signal.throwIfAborted();
    const before = game.view;
    const view = await ask("act", { link: before.link, action }, signal);
    // Another tab's move may have come in meanwhile.
    if (game.view !== before) return;
    accept(game, action, view);
    made(before);
  };
  return (queue = queue.then(async () => {
    waitingSince = performance.now();
    await whileBusy(part("play-work"), "Moving", stop, attempt(make, refused));
    waitingSince = Infinity;
  }));
}

/** @type {(game: Game, action: Action, view: GameView) => void} Takes in the answer to an action, and saves the game. */
export function accept(game, action, view) {
  const before = game.view;
  game.view = action.do === "coach" ? { ...view, notes: before.notes } : view;
  if (action.do !== "coach") delete game.own;
  if (action.do === "tap" && view.filled > before.filled && !game.isGuest) {
    scores.record(view.boardKey, { [view.helped ? "helped" : "alone"]: view.filled });
  }

  // The next move would put these numbers beyond Undo and Redo, so they are kept as a game of their own.
  const isClearing = ["restart", "rewind"].includes(action.do) || (action.do === "redo" && view.untouched);
  if (isClearing && view.filled < before.filled) {
    const copy = {
      id: store.newId(),
      seen: null,
      isGuest: game.isGuest,
      view: { ...before, link: before.shared },
    };
    store.save(copy);
    game.copy = { id: copy.id, link: before.shared, grid: String(before.grid) };
  } else if (game.copy?.grid === String(view.grid)) {
    if (store.latestLink(game.copy.id) === game.copy.link) store.forget(game.copy.id);
    delete game.copy;
  }
  if (view.canUndo || view.canRedo || store.latestLink(game.id) !== null) store.save(game);
}
