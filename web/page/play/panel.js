// The words, scores and buttons around the board.

import { enable, find, html, input, part } from "../dom.js";
import { cellName } from "../words.js";
import { celebrate } from "./confetti.js";
import * as store from "./store.js";

/** @type {GameView | null} */
let shown = null;

/** @type {(text: string) => void} */
export function complain(text) {
  say(text, "complaint");
}

/** @type {(text: string, tone: string, unseen?: string) => void} */
function say(text, tone, unseen = "") {
  part("message").className = `message ${tone}`;
  part("message").replaceChildren(text, html("span", { class: "unseen" }, ` ${unseen}`));
}

/** @type {(view: GameView, hint: import("./hint.js").Hint | null) => void} */
export function showPanel(view, hint) {
  const { status, advice, filled } = view;
  const [isPuzzle, isOn] = [view.clues.length > 0, status === "playing" || status === "stuck"];
  part("play-title").textContent = view.title;
  showScores(view);
  part("hint").textContent = hint && !hint.isAnswered ? "Show me" : "Hint";
  if (hint) say(hint.isAnswered ? hint.reason : hint.look, "hint");
  else say(advice?.text ?? situation(view), advice?.kind ?? status, forScreenReader(view));
  part("notes").replaceChildren(...view.notes.map((note) => html("li", {}, note)));

  part("go-back").hidden = !(advice?.kind === "lost" || (status === "stuck" && !isPuzzle && !advice));
  part("mend").hidden = status !== "faulty";
  part("mend").textContent = isPuzzle ? "Play without the faulty clues" : `Play on from step ${filled}`;
  part("pen-tools").hidden = !isPuzzle || !isOn;
  part("magnify-label").hidden = view.grid[0].length <= 12;
  if (part("magnify-label").hidden) input("magnify").checked = false;
  part("play-board").classList.toggle("magnified", input("magnify").checked);
  Object.assign(input("pen"), { max: String(view.path.length), value: String(view.pen ?? "") });
  enable("undo", view.canUndo);
  enable("redo", view.canRedo);
  enable("restart", !view.untouched);
  enable("hint", isOn);
  enable("finish", isOn);
  enable("rewind", isOn && !view.untouched);

  const isWon = status === "won";
  part("play").classList.toggle("won", isWon);
  part("win").hidden = !isWon;
  part("win-title").textContent = view.finished ? "Finished for you" : isPuzzle ? "Solved!" : `${filled}!`;
  if (isWon && !view.finished && shown?.boardKey === view.boardKey && shown.status !== "won") celebrate();
  shown = view;
}

/** @type {(view: GameView) => void} */
function showScores({ boardKey, filled, path, clues }) {
  const { alone, helped } = store.best(boardKey);
  part("score").textContent = String(filled);
  part("score-of").textContent = `of ${path.length}`;
  part("best").textContent = String(Math.max(alone, helped) || "–");
  part("best-of").textContent = helped <= alone ? "" : alone ? `with help, ${alone} alone` : "with help";
  part("best-score").hidden = clues.length > 0;
  Object.assign(find("progress", HTMLProgressElement), { max: path.length, value: filled });
}

/** @type {(view: GameView) => string} */
function situation({
  status,
  pen,
  filled,
  path,
  legal,
  clues,
  untouched,
  finished,
  helped,
  closed,
  boardKey,
}) {
  const isPuzzle = clues.length > 0;
  if (status === "won") {
    if (finished) return "This is one way to fill the board. Undo takes you back to your own game.";
    const loop = closed ? " Your last cell is a hop from your first, so it is a loop as well." : "";
    return `You filled all ${filled} cells${helped ? "." : ", with no help at all."}${loop}`;
  }
  if (status === "stuck") {
    if (isPuzzle) return `No cell can take ${pen}, so an earlier number is wrong. Undo, or ask for a hint.`;
    const record = filled >= store.best(boardKey).alone && !helped ? " That is your best on this board." : "";
    return `No hop is left: you reached ${filled} of ${path.length}.${record}`;
  }
  if (isPuzzle) {
    const task = untouched ? `Fill in 1 to ${path.length}, each a hop from the one before. ` : "";
    return `${task}Choose a cell for ${pen}, or pick any number on the board to go on from it.`;
  }
  if (untouched) {
    return `Pick any cell to write 1. Then hop 3 cells straight or 2 diagonally, and try to reach ${path.length}.`;
  }
  if (filled < 3)
    return `Pick a ringed cell for ${pen}. Each is 3 cells straight or 2 diagonally from ${filled}.`;
  return legal.length === 1 ? `${pen} has only one place to go.` : `${pen} has ${legal.length} places to go.`;
}

/** @type {(view: GameView) => string} */
function forScreenReader({ grid, latest, legal, anchors }) {
  const written = latest ? `${grid[latest[0] - 1][latest[1] - 1]} is at ${cellName(latest)}. ` : "";
  return written + (anchors.length > 0 && legal.length > 0 ? `Hops: ${legal.map(cellName).join("; ")}.` : "");
}
