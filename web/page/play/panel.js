// Shows everything on the Play screen but the board itself: the title, the scores, the message and
// the buttons.

import { bringIntoView, byId, byIdAs, html, input, setEnabled } from "../dom.js";
import { celebrate } from "./confetti.js";
import { bestScores } from "./scores.js";
import { describeForScreenReader, describeSituation, isPuzzle } from "./situation.js";

/** @typedef {import("./hint.js").Hint} Hint */

/** The longest side of a board for which the page does not offer to magnify the cells. */
const MAX_UNMAGNIFIED_SIDE = 10;

/**
 * The view that the panel last showed, by which it notices a winning move.
 * @type {GameView | null}
 */
let previousView = null;

/**
 * Shows the refusal `text` as the Play screen's message, and scrolls to it.
 * @type {(text: string) => void}
 */
export function complain(text) {
  say(text, "complaint");
  bringIntoView(byId("message"));
}

/**
 * Shows `text` as the Play screen's message. `tone` is the CSS class that colours it, and `unseen`
 * is further text that only a screen reader gives.
 * @type {(text: string, tone: string, unseen?: string) => void}
 */
function say(text, tone, unseen = "") {
  byId("message").className = `message ${tone}`;
  byId("message").replaceChildren(text, html("span", { class: "unseen" }, ` ${unseen}`));
}

/**
 * Tells the player that the game in `view` is lost, when the coach has found no move that wins.
 * @type {(view: GameView) => void}
 */
export function showLoss(view) {
  if (view.untouched) say("This board cannot be filled.", "lost");
  else if (isPuzzle(view)) say("One of the numbers that you wrote is wrong.", "lost");
  else say("This game can no longer be won.", "lost");
  byId("go-back").hidden = view.untouched;
}

/**
 * Brings everything around the board up to date with `game`, and with the `hint` on show, if any.
 * @type {(game: Game, hint: Hint | null) => void}
 */
export function showPanel(game, hint) {
  const { view } = game;
  byId("play-title").textContent = view.title;
  showScores(view);
  showMessage(game, hint);
  showNotes(game);
  showSuggestions(game, hint);
  showTools(view);
  showWin(game);
  previousView = view;
}

/**
 * Whether the game in `view` is still to be played: it is neither won, nor a board that breaks a
 * rule.
 * @type {(view: GameView) => boolean}
 */
const isInPlay = ({ status }) => status === "playing" || status === "stuck";

/**
 * Shows how many cells of `view` are filled, and the player's best on its board.
 * @type {(view: GameView) => void}
 */
function showScores(view) {
  const { alone, helped } = bestScores(view.boardKey);
  // On a board that breaks a rule, `view.filled` counts only the legal part.
  const filled = view.grid.flat().filter(Boolean).length;
  const total = view.path.length;
  let bestCaption = "";
  if (helped > alone) bestCaption = alone ? `with help, ${alone} alone` : "with help";

  byId("score").textContent = String(filled);
  byId("score-of").textContent = `of ${total}`;
  byId("best").textContent = String(Math.max(alone, helped) || "–");
  byId("best-of").textContent = bestCaption;
  byId("best-score").hidden = isPuzzle(view);
  const progress = byIdAs("progress", HTMLProgressElement);
  progress.max = total;
  progress.value = filled;
}

/**
 * Shows the main message for `game`: the `hint` if there is one, or else the engine's remark, or
 * else how the game stands.
 * @type {(game: Game, hint: Hint | null) => void}
 */
function showMessage(game, hint) {
  const { view } = game;
  if (hint) say(hint.isAnswered ? hint.reason : hint.look, "hint");
  else if (view.advice) say(view.advice.text, view.advice.kind, describeForScreenReader(view));
  else say(describeSituation(game), view.status, describeForScreenReader(view));
}

/**
 * Lists the notes for `game` below its message: how its board was read, that an earlier try is
 * kept, and that it sets no record, where each applies.
 * @type {(game: Game) => void}
 */
function showNotes({ view, copy, isGuest }) {
  const notes = [...view.notes];
  const wasJustCleared = view.untouched || view.advice?.kind === "rewound";
  if (copy && wasJustCleared) notes.push("Your earlier try is kept in My games.");
  if (isGuest && !isPuzzle(view) && isInPlay(view)) {
    notes.push("This game came from a link or a paste, so it sets no record.");
  }
  byId("notes").replaceChildren(...notes.map((note) => html("li", {}, note)));
}

/**
 * Shows the buttons that follow up the message for `game` or its `hint`, such as going back to
 * where the game was lost, and hides those that do not apply.
 * @type {(game: Game, hint: Hint | null) => void}
 */
function showSuggestions({ view, own }, hint) {
  const { status, advice } = view;
  const isDeclaredLost = advice?.kind === "lost";
  const isMistakeMarked = isPuzzle(view) && isDeclaredLost;
  const isAtDeadEnd = status === "stuck" && !advice && !view.untouched;
  const canGoBack = !isMistakeMarked && (isDeclaredLost || isAtDeadEnd);

  byId("show-me").hidden = !hint || hint.isAnswered;
  byId("erase-mistake").hidden = !isMistakeMarked;
  byId("go-back").hidden = !canGoBack;
  byId("go-back").textContent = isPuzzle(view) ? "Mark the wrong number" : "Go back to where it was lost";
  byId("mend").hidden = status !== "faulty";
  byId("mend").textContent = isPuzzle(view)
    ? "Play without the faulty clues"
    : `Play on from step ${view.filled}`;
  byId("own-game").hidden = !own;
  byId("own-game").textContent = own
    ? `Go to your own game on this board, with ${own.filled} of ${own.total}`
    : "";
}

/**
 * Sets the controls that act on a game to suit `view`: the field for a puzzle's next number, the
 * magnifier, and buttons such as Undo and Hint.
 * @type {(view: GameView) => void}
 */
function showTools(view) {
  byId("pen-tools").hidden = !isPuzzle(view) || !isInPlay(view);
  const canMagnify = Math.max(view.grid.length, view.grid[0].length) > MAX_UNMAGNIFIED_SIDE;
  byId("magnify-label").hidden = !canMagnify;
  if (!canMagnify) input("magnify").checked = false;
  byId("play-board").classList.toggle("magnified", input("magnify").checked);
  input("pen").max = String(view.path.length);
  input("pen").value = String(view.pen ?? "");
  setEnabled("undo", view.canUndo);
  setEnabled("redo", view.canRedo);
  setEnabled("restart", !view.untouched && view.status !== "faulty");
  setEnabled("hint", isInPlay(view));
  setEnabled("finish", isInPlay(view));
  setEnabled("rewind", isInPlay(view) && !view.untouched);
}

/**
 * Shows the banner for a win if `game` is won, and hides it if not. It also throws confetti if the
 * player has just written the last number of a game of their own.
 * @type {(game: Game) => void}
 */
function showWin({ view, isGuest }) {
  const isWon = view.status === "won";
  let title = `${view.filled}!`;
  if (view.finished) title = "Finished for you";
  else if (isPuzzle(view)) title = "Solved!";
  byId("play").classList.toggle("won", isWon);
  byId("win").hidden = !isWon;
  byId("win-title").textContent = title;
  byId("win-next").textContent = isPuzzle(view) ? "Next puzzle" : "Next game";

  const isOneMoveOn = previousView?.boardKey === view.boardKey && previousView.filled === view.filled - 1;
  if (isWon && isOneMoveOn && !view.finished && !isGuest) celebrate();
}
