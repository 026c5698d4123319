// A hint in a puzzle, which comes in two stages. First it only says where to look. When the player
// asks again it gives the answer, and draws the routes that prove it. The hint stays on the board
// while the player traces those routes with other numbers.

import { isSameCell, stepAt } from "../cells.js";

/**
 * A deduction that is on show as a hint. `isAnswered` says whether its cell has been given away.
 * @typedef {Deduction & {isAnswered: boolean}} Hint
 */

/**
 * Returns the hint to show once a game has changed from the view `before` to `view`. A new
 * deduction replaces the old `hint`. Otherwise the old one stays until its number is placed, its
 * reason may no longer be true, or the engine has something else to say.
 * @type {(hint: Hint | null, before: GameView, view: GameView) => Hint | null}
 */
export function hintAfter(hint, before, view) {
  if (view.deduction) return { ...view.deduction, isAnswered: false };
  if (!hint || view.advice) return null;
  const isPlaced = Boolean(view.path[hint.step - 1]);
  const hasLostANumber = before.path.some((cell, index) => cell && !isSameCell(cell, view.path[index]));
  if (isPlaced || hasLostANumber) return null;
  const isCellEmpty = stepAt(view.grid, hint.cell) === 0;
  return isCellEmpty ? hint : null;
}

/**
 * Returns the marks that `hint` puts on the board: where to look and, once it is answered, the
 * right cell and any cell that is ruled out.
 * @type {(hint: Hint) => import("../board.js").Mark[]}
 */
export function hintMarks({ isAnswered, from, cell, step, ruled_out }) {
  /** @type {import("../board.js").Mark[]} */
  const marks = [{ cells: from, kind: "source", says: "look here" }];
  if (!isAnswered) return marks;
  if (ruled_out) marks.push({ cells: [ruled_out], kind: "ruled-out", text: "✕", says: "ruled out" });
  marks.push({ cells: [cell], kind: "hinted", text: String(step), says: "hint" });
  return marks;
}

/**
 * Returns the routes that `hint` draws over the board, which are none until it is answered.
 * @type {(hint: Hint) => import("../board.js").Line[]}
 */
export function hintLines({ isAnswered, routes, taken }) {
  if (!isAnswered) return [];
  const lines = routes.map((cells, index) => ({ cells, kind: index < taken ? "route" : "route other" }));
  // The routes through the right cell come first in the deduction, and should be drawn on top.
  return lines.reverse();
}
