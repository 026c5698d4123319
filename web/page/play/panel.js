// The words, scores and buttons around the board.

import { bringIntoView, enable, find, html, input, part } from "../dom.js";
import { cellName } from "../words.js";
import { celebrate } from "./confetti.js";
import { best } from "./scores.js";

const RULE = "3 cells straight or 2 diagonally";

/** @type {GameView | null} */
let shown = null;

/** @type {(text: string) => void} */
export function complain(text) {
  say(text, "complaint");
  bringIntoView(part("message"));
}

/** @type {(text: string, tone: string, unseen?: string) => void} */
function say(text, tone, unseen = "") {
  part("message").className = `message ${tone}`;
  part("message").replaceChildren(text, html("span", { class: "unseen" }, ` ${unseen}`));
}

/** @type {(view: GameView) => void} For a game in which the coach finds no hop that wins. */
export function showLoss({ clues, untouched }) {
  const cause = untouched ? "This board cannot be filled." : "This game can no longer be won.";
  say(clues.length > 0 && !untouched ? "One of the numbers that you wrote is wrong." : cause, "lost");
  part("go-back").hidden = untouched;
}

/** @type {(game: Game, hint: import("./hint.js").Hint | null) => void} */
export function showPanel(game, hint) {
  const { view, own } = game;
  const { status, advice, filled, grid } = view;
  const [isPuzzle, isOn] = [view.clues.length > 0, status === "playing" || status === "stuck"];
  part("play-title").textContent = view.title;
  showScores(view);
  if (hint) say(hint.isAnswered ? hint.reason : hint.look, "hint");
  else say(advice?.text ?? situation(game), advice?.kind ?? status, forScreenReader(view));
  const kept = game.copy && (view.untouched || advice?.kind === "rewound");
  const notes = [
    ...view.notes,
    ...(kept ? ["Your earlier try is kept in My games."] : []),
    ...(game.isGuest && !isPuzzle && isOn
      ? ["This game came from a link or a paste, so it sets no record."]
      : []),
  ];
  part("notes").replaceChildren(...notes.map((note) => html("li", {}, note)));

  const isMarked = isPuzzle && advice?.kind === "lost";
  part("show-me").hidden = !hint || hint.isAnswered;
  part("erase-mistake").hidden = !isMarked;
  part("go-back").hidden =
    isMarked || !(advice?.kind === "lost" || (status === "stuck" && !advice && !view.untouched));
  part("go-back").textContent = isPuzzle ? "Mark the wrong number" : "Go back to where it was lost";
  part("mend").hidden = status !== "faulty";
  part("mend").textContent = isPuzzle ? "Play without the faulty clues" : `Play on from step ${filled}`;
  part("own-game").hidden = !own;
  part("own-game").textContent = own
    ? `Go to your own game on this board, with ${own.filled} of ${own.total}`
    : "";
  part("pen-tools").hidden = !isPuzzle || !isOn;
  part("magnify-label").hidden = Math.max(grid.length, grid[0].length) <= 10;
  if (part("magnify-label").hidden) input("magnify").checked = false;
  part("play-board").classList.toggle("magnified", input("magnify").checked);
  Object.assign(input("pen"), { max: String(view.path.length), value: String(view.pen ?? "") });
  enable("undo", view.canUndo);
  enable("redo", view.canRedo);
  enable("restart", !view.untouched && status !== "faulty");
  enable("hint", isOn);
  enable("finish", isOn);
  enable("rewind", isOn && !view.untouched);

  const isWon = status === "won";
  part("play").classList.toggle("won", isWon);
  part("win").hidden = !isWon;
  part("win-title").textContent = view.finished ? "Finished for you" : isPuzzle ? "Solved!" : `${filled}!`;
  part("win-next").textContent = isPuzzle ? "Next puzzle" : "Next game";
  const isJustWon = isWon && shown?.boardKey === view.boardKey && shown.filled === filled - 1;
  if (isJustWon && !view.finished && !game.isGuest) celebrate();
  shown = view;
}

/** @type {(view: GameView) => void} */
function showScores({ boardKey, grid, path, clues }) {
  const [{ alone, helped }, filled] = [best(boardKey), grid.flat().filter(Boolean).length];
  part("score").textContent = String(filled);
  part("score-of").textContent = `of ${path.length}`;
  part("best").textContent = String(Math.max(alone, helped) || "–");
  part("best-of").textContent = helped <= alone ? "" : alone ? `with help, ${alone} alone` : "with help";
  part("best-score").hidden = clues.length > 0;
  Object.assign(find("progress", HTMLProgressElement), { max: path.length, value: filled });
}

/** @type {(game: Game) => string} */
function situation({ view, isGuest }) {
  const { status, pen, filled, path, grid, legal, clues, untouched, helped } = view;
  const isPuzzle = clues.length > 0;
  if (status === "won") {
    if (view.finished) return "This is one way to fill the board. Undo takes you back to your own game.";
    const loop = view.closed ? " The last cell is a hop from the first, so it is a loop as well." : "";
    if (isGuest || untouched) return `All ${filled} cells are filled.${loop}`;
    return `You filled all ${filled} cells${helped ? "." : ", with no help at all."}${loop}`;
  }
  if (status === "stuck") {
    if (isPuzzle)
      return `No cell can take ${pen}, so ${untouched ? "this puzzle has no solution" : "a number that is written is wrong"}.`;
    const isRecord = !isGuest && !helped && filled === best(view.boardKey).alone;
    return `No hop is left, at ${filled} of ${path.length}.${isRecord ? " That is your best on this board without help." : ""}`;
  }
  if (isPuzzle) {
    const task = untouched ? `Fill in 1 to ${path.length}, each ${RULE} from the one before. ` : "";
    return `${task}Choose a cell for ${pen}, or pick any number to go on from it.`;
  }
  if (untouched) {
    // Every rectangle with sides of 5 or more has a tour. Another board may have none.
    const hasTour =
      Math.min(grid.length, grid[0].length) >= 5 && path.length === grid.length * grid[0].length;
    return `Pick any cell to write 1. Then hop ${RULE}, and ${hasTour ? `try to reach ${path.length}` : "see how far you get"}.`;
  }
  if (filled < 3) return `Pick a ringed cell for ${pen}. Each is ${RULE} from ${filled}.`;
  return legal.length === 1 ? `${pen} has only one place to go.` : `${pen} has ${legal.length} places to go.`;
}

/** @type {(view: GameView) => string} */
function forScreenReader({ grid, latest, legal, anchors }) {
  const written = latest ? `${grid[latest[0] - 1][latest[1] - 1]} is at ${cellName(latest)}. ` : "";
  return written + (anchors.length > 0 && legal.length > 0 ? `Hops: ${legal.map(cellName).join("; ")}.` : "");
}
