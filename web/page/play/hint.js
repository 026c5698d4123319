// A hint in a puzzle. It first says where to look, then gives the answer, and stays while the player traces it.

/** @typedef {Deduction & {isAnswered: boolean}} Hint */

/**
 * The hint to show with a new view of the same game. It goes once its number is placed, or its reason is no longer true.
 * @type {(hint: Hint | null, before: GameView, view: GameView) => Hint | null}
 */
export function hintAfter(hint, before, view) {
  if (view.deduction) return { ...view.deduction, isAnswered: false };
  if (!hint || view.advice || view.path[hint.step - 1]) return null;
  const isKept = before.path.every((cell, index) => !cell || String(cell) === String(view.path[index]));
  return isKept && view.grid[hint.cell[0] - 1][hint.cell[1] - 1] === 0 ? hint : null;
}

/** @type {(hint: Hint) => import("../board.js").Mark[]} */
export function hintMarks({ isAnswered, from, cell, step, ruled_out }) {
  const look = { cells: from, kind: "source", says: "look here" };
  if (!isAnswered) return [look];
  return [
    look,
    { cells: ruled_out ? [ruled_out] : [], kind: "ruled-out", text: "✕", says: "ruled out" },
    { cells: [cell], kind: "hinted", text: String(step), says: "hint" },
  ];
}

/** @type {(hint: Hint) => import("../board.js").Line[]} */
export function hintLines({ isAnswered, routes, taken }) {
  const lines = routes.map((cells, index) => ({ cells, kind: index < taken ? "route" : "route other" }));
  return isAnswered ? lines.reverse() : [];
}
