// The two dialogs that start a game: one chooses an empty board, and the other a puzzle.

import { Dialog } from "../dialog.js";
import { button, byId, onClick, onSubmit, select } from "../dom.js";
import { ask } from "../engine/index.js";
import { randomSeed } from "../words.js";
import { listGames, newGame, resume } from "./games.js";
import { thumbnail } from "./thumbnail.js";

/** The shortest and the longest side that the menus for a new board or puzzle offer. */
const MIN_SIDE = 5;
const MAX_SIDE = 20;

/** The sides of the square boards that each have a button of their own. */
const USUAL_SIDES = [5, 6, 7, 8, 10, 12, 15, 20];

const DEFAULT_BOARD_SIDE = 10;
const DEFAULT_PUZZLE_SIDE = 7;

/** How often the open dialog of puzzles checks whether the date has changed. */
const DATE_CHECK_MS = 1000;

/** The length of the year at the end of a daily puzzle's title, with the space before it. */
const YEAR_SUFFIX_LENGTH = " 2027".length;

/** The dialogs in which the player chooses a new board or a new puzzle. */
export class NewGameDialogs {
  #boards = new Dialog("boards");
  #puzzles = new Dialog("puzzles");
  /** The date that the button for the daily puzzle shows. The button gives that date's puzzle. */
  #shownDate = new Date();
  #choose;

  /**
   * @param {(game: Game) => void} choose Takes the game that the player has chosen.
   * @param {() => GameView | undefined} currentView Gives the view of the game on the screen.
   */
  constructor(choose, currentView) {
    this.#choose = choose;
    for (const side of USUAL_SIDES) {
      byId("sizes").append(button({}, () => this.#startBoard(String(side)), `${side} × ${side}`));
    }
    fillSizeMenus();
    onSubmit("other-size", () => {
      this.#startBoard(`${select("board-rows").value}x${select("board-cols").value}`);
    });
    onClick("open-boards", () => this.#open(this.#boards));
    onClick("open-puzzles", () => this.#open(this.#puzzles));
    onClick("win-next", () => {
      const wasPuzzle = currentView()?.clues.length;
      this.#open(wasPuzzle ? this.#puzzles : this.#boards);
    });
    setInterval(() => {
      const isNewDay = this.#shownDate.getDate() !== new Date().getDate();
      if (this.#puzzles.isOpen && isNewDay) this.#showToday();
    }, DATE_CHECK_MS);
    onClick("daily", () => this.#startDailyPuzzle());
    onSubmit("new-puzzle", () => this.#startPuzzle());
  }

  /**
   * Opens `dialog`, which is one of the two for a new game. The first time, it also asks the engine
   * for the built-in shapes, and adds them to both dialogs.
   * @type {(dialog: Dialog) => void}
   */
  #open(dialog) {
    this.#showToday();
    dialog.open();
    if (byId("shapes").hasChildNodes()) return;
    dialog.run("Loading", async (signal) => {
      const shapes = await ask("shapes", {}, signal);
      for (const { name, grid } of shapes) {
        byId("shapes").append(
          button({ class: "shape" }, () => this.#startBoard(name), thumbnail(grid), name),
        );
        select("puzzle-board").append(new Option(name));
      }
    });
  }

  /**
   * Shows today's date for the daily puzzle.
   * @returns {void}
   */
  #showToday() {
    this.#shownDate = new Date();
    byId("daily-date").textContent = this.#shownDate.toLocaleDateString("en-GB", { dateStyle: "full" });
  }

  /**
   * Starts a game on the empty `board`, which is a size or the name of a built-in shape.
   * @type {(board: string) => void}
   */
  #startBoard(board) {
    this.#boards.runAndClose("Starting", async (signal) => {
      const view = await ask("newGame", { board }, signal);
      this.#choose(newGame(view));
    });
  }

  /**
   * Starts a random puzzle, on the board and of the grade that are chosen in the dialog.
   * @returns {void}
   */
  #startPuzzle() {
    this.#puzzles.runAndClose("Making the puzzle", async (signal) => {
      const grade = byId("new-puzzle").querySelector("input:checked")?.getAttribute("value") ?? "";
      const board = select("puzzle-board").value;
      const view = await ask("puzzle", { board, grade, seed: randomSeed() }, signal);
      this.#choose(newGame(view));
    });
  }

  /**
   * Starts the daily puzzle for the date on show, or resumes it if the player has it saved.
   * @returns {void}
   */
  #startDailyPuzzle() {
    this.#puzzles.runAndClose("Making the puzzle", async (signal) => {
      const date = this.#shownDate;
      const day = { year: date.getFullYear(), month: date.getMonth() + 1, day: date.getDate() };
      const view = await ask("daily", day, signal);
      const games = await listGames(signal);
      const begun = games.find(({ isGuest, title }) => !isGuest && isSameDailyPuzzle(title, view.title));
      const game = begun ? await resume(begun.id, signal) : newGame(view);
      signal.throwIfAborted();
      this.#choose(game);
    });
  }
}

/**
 * Fills the menus for a new board's rows and columns, and the menu for a new puzzle's size.
 * @returns {void}
 */
function fillSizeMenus() {
  for (let side = MIN_SIDE; side <= MAX_SIDE; side++) {
    const value = String(side);
    for (const id of ["board-rows", "board-cols"]) {
      const isDefault = side === DEFAULT_BOARD_SIDE;
      select(id).append(new Option(value, value, isDefault, isDefault));
    }
    const puzzleOption = new Option(`${side} × ${side}`, value);
    select("puzzle-board").append(puzzleOption);
    if (side === DEFAULT_PUZZLE_SIDE) puzzleOption.selected = true;
  }
}

/**
 * Whether the saved game titled `savedTitle` is the daily puzzle of the same date as the one titled
 * `dailyTitle`. We go by the date in the title, because another release may make another puzzle for
 * that date.
 * @type {(savedTitle: string, dailyTitle: string) => boolean}
 */
function isSameDailyPuzzle(savedTitle, dailyTitle) {
  const ending = dailyTitle.slice(dailyTitle.indexOf(" puzzle of "));
  // The first release's titles had no year.
  const endingWithoutYear = ending.slice(0, -YEAR_SUFFIX_LENGTH);
  return savedTitle.endsWith(ending) || savedTitle.endsWith(endingWithoutYear);
}
