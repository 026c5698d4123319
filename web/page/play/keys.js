// The keys that act on a game. Those that only move about the board are in board.js.
//
// The *pen* is the number that the next tap writes, and in a puzzle it has a field of its own.
// Digits that are typed on the board gather in that field. Enter or Space then writes that number,
// and any other key makes it the pen's number.

import { clamp } from "../cells.js";
import { byId, hasCommandKey, input, isWithin } from "../dom.js";

/** The most digits that are kept as a step is typed on the board. The largest step is 10,000. */
const MAX_TYPED_DIGITS = 5;

/** The largest typed step that is sent to the engine, so that it can be read and then refused. */
const MAX_SENT_STEP = 1e6;

/** The keyboard's shortcuts on the Play screen, and the typing of numbers on a puzzle's board. */
export class GameKeys {
  #penField = input("pen");
  /** Whether the player is part way through typing a number on the board. */
  #isTyping = false;
  #board;
  #act;
  #askForHint;

  /**
   * @param {import("../board.js").Board} board
   * @param {(action: Action) => Promise<void>} act Does an action to the game on the screen.
   * @param {() => void} askForHint
   */
  constructor(board, act, askForHint) {
    this.#board = board;
    this.#act = act;
    this.#askForHint = askForHint;
    // This captures, so that it sees each key before the board itself does.
    board.host.addEventListener("keydown", (event) => this.#onPuzzleKey(event), { capture: true });
    addEventListener("keydown", (event) => this.#onShortcut(event));
  }

  /**
   * Ends any typing, and returns the number that a tap should write in place of the one that is due
   * in `view`. That is null unless the player has typed another. While the field shows a number
   * that was refused, each tap asks for it again, since a tap must not write some other number.
   * @type {(view: GameView) => number | null}
   */
  takeTypedStep(view) {
    this.endTyping();
    const { value, valueAsNumber } = this.#penField;
    if (value === "" || value === String(view.pen)) return null;
    return clamp(Math.round(valueAsNumber), 0, MAX_SENT_STEP);
  }

  /**
   * Makes the next digit that is typed on the board begin a new number.
   * @returns {void}
   */
  endTyping() {
    this.#isTyping = false;
  }

  /**
   * Handles a key on the board of a puzzle: digits type the number to write, + and - change it, and
   * Delete erases a cell.
   * @type {(event: KeyboardEvent) => void}
   */
  #onPuzzleKey(event) {
    const key = event.key.toLowerCase();
    const isPuzzleInPlay = !byId("pen-tools").hidden;
    if (hasCommandKey(event) || key === "shift" || !isPuzzleInPlay) return;
    const field = this.#penField;

    if (/^\d$/.test(key)) {
      const typedSoFar = this.#isTyping ? field.value : "";
      field.value = (typedSoFar + key).slice(-MAX_TYPED_DIGITS);
      this.#isTyping = true;
      return;
    }
    if (this.#isTyping && key === "backspace") {
      field.value = field.value.slice(0, -1);
      return;
    }

    // Enter and Space go on to the board as a tap, which takes the typed number with it.
    const isTap = key === "enter" || key === " ";
    if (this.#isTyping && field.value && !isTap) {
      const penChosen = this.#act({ do: "pen", step: field.valueAsNumber });
      if (key === "n") {
        // The jump must wait until the open cells are those of the new number.
        event.stopPropagation();
        penChosen.then(() => this.#board.focusOpenCell({ backwards: event.shiftKey }));
      }
    }
    this.endTyping();

    if (key === "delete" || key === "backspace") this.#act({ do: "erase", cell: this.#board.cursor });
    else if (key === "+") this.#act({ do: "shift", up: true });
    else if (key === "-") this.#act({ do: "shift", up: false });
  }

  /**
   * Handles the shortcuts that work anywhere on the Play screen: U or Ctrl-Z to undo, R, Ctrl-Y or
   * Ctrl-Shift-Z to redo, and H for a hint.
   * @type {(event: KeyboardEvent) => void}
   */
  #onShortcut(event) {
    const key = event.key.toLowerCase();
    if (byId("play").hidden || isWithin(event, "dialog, input[type=number]") || event.altKey) return;

    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return;
      event.preventDefault();
      const isRedo = key === "y" || event.shiftKey;
      this.#act({ do: isRedo ? "redo" : "undo" });
      return;
    }

    const isFaultyBoard = !byId("mend").hidden;
    if (isFaultyBoard) return;
    if (key === "u") this.#act({ do: "undo" });
    else if (key === "r") this.#act({ do: "redo" });
    else if (key === "h") this.#askForHint();
  }
}
