// How a game looks on the board.

import { hintLines, hintMarks } from "./hint.js";

/** @typedef {import("../board.js").Mark} Mark */

/** The latest hops that are drawn. More would hide the numbers. */
const TRAIL = 3;

/** @type {Record<Verdict, Omit<Mark, "cells">>} */
const COACHING = {
  solved: { kind: "wins", text: "✓", says: "still wins" },
  impossible: { kind: "loses", text: "✕", says: "loses" },
  unknown: { kind: "unsure", text: "?", says: "too hard to tell" },
};

/** @type {(view: GameView, hint: import("./hint.js").Hint | null, coaching: CoachMark[]) => import("../board.js").Scene} */
export function sceneOf(view, hint, coaching) {
  const { advice, pen, anchors } = view;
  // Where any cell will do, marking them all would say nothing.
  const isFree = anchors.length === 0;
  /** @type {Mark[]} */
  const marks = [
    { cells: view.clues, kind: "clue", says: "clue" },
    { cells: anchors, kind: "anchor", says: "hop from here" },
    isFree
      ? { cells: view.legal, kind: "open free" }
      : { cells: view.legal, kind: "open", text: String(pen), says: `${pen} can go here` },
    ...coaching.map(({ cell, verdict }) => ({ cells: [cell], ...COACHING[verdict] })),
  ];
  if (advice?.kind === "hint")
    marks.push({ cells: advice.cells, kind: "hinted", text: String(pen), says: "hint" });
  else if (advice) {
    marks.push({ cells: advice.cells.slice(0, 1), kind: "faulty", says: "mistake" });
    marks.push({ cells: advice.cells.slice(1), kind: "anchor" });
  }
  if (hint) marks.push(...hintMarks(hint));
  return {
    grid: view.grid,
    lastStep: view.path.length,
    marks,
    lines: hint ? hintLines(hint) : linesOf(view),
  };
}

/** @type {(view: GameView) => import("../board.js").Line[]} */
function linesOf({ status, path, clues, advice, closed }) {
  const cells = path.filter((cell) => cell !== null);
  if (status === "won") return [{ cells: closed ? [...cells, cells[0]] : cells, kind: "whole" }];
  if (status === "faulty") return [{ cells: advice?.cells ?? [], kind: "broken" }];
  return clues.length > 0 ? [] : [{ cells: cells.slice(-TRAIL - 1), kind: "trail" }];
}
