// The dialogs that choose a board or a puzzle.

import { Dialog } from "../dialog.js";
import { button, onClick, onSubmit, part, select } from "../dom.js";
import { ask } from "../engine/index.js";
import { randomSeed } from "../words.js";
import { catalogue, fresh, resume } from "./games.js";
import { thumbnail } from "./thumbnail.js";

const SIDES = Array.from({ length: 16 }, (_, index) => String(index + 5));
const USUAL_SIDES = ["5", "6", "7", "8", "10", "12", "15", "20"];
const DATE_MS = 1000;

/**
 * @param {(game: Game) => void} choose
 * @param {() => GameView | undefined} current
 * @returns {void}
 */
export function offerBoards(choose, current) {
  const [boards, puzzles] = [new Dialog("boards"), new Dialog("puzzles")];
  /** @type {(board: string) => Promise<void>} */
  const start = (board) =>
    boards.conclude("Starting", async (signal) => choose(fresh(await ask("newGame", { board }, signal))));

  part("sizes").append(...USUAL_SIDES.map((side) => button({}, () => start(side), `${side} × ${side}`)));
  for (const id of ["board-rows", "board-cols"]) {
    select(id).append(...SIDES.map((side) => new Option(side, side, side === "10", side === "10")));
  }
  select("puzzle-board").append(
    ...SIDES.map((side) => new Option(`${side} × ${side}`, side, false, side === "7")),
  );
  onSubmit("other-size", () => start(`${select("board-rows").value}x${select("board-cols").value}`));

  /** @type {(dialog: Dialog) => void} */
  const open = (dialog) => {
    showDate();
    dialog.open();
    if (part("shapes").hasChildNodes()) return;
    dialog.lane.run("Loading", async (signal) => {
      for (const { name, grid } of await ask("shapes", {}, signal)) {
        part("shapes").append(button({ class: "shape" }, () => start(name), thumbnail(grid), name));
        select("puzzle-board").append(new Option(name));
      }
    });
  };
  onClick("open-boards", () => open(boards));
  onClick("open-puzzles", () => open(puzzles));
  onClick("win-next", () => open(current()?.clues.length ? puzzles : boards));

  // The button gives the puzzle of the date that it shows.
  let today = new Date();
  const showDate = () => {
    today = new Date();
    part("daily-date").textContent = today.toLocaleDateString("en-GB", { dateStyle: "full" });
  };
  setInterval(() => puzzles.element.open && today.getDate() !== new Date().getDate() && showDate(), DATE_MS);

  onClick("daily", () =>
    puzzles.conclude("Making the puzzle", async (signal) => {
      const day = { year: today.getFullYear(), month: today.getMonth() + 1, day: today.getDate() };
      const view = await ask("daily", day, signal);
      // Another release may give another puzzle for a date, so one that was begun is known by its title. The first
      // release's titles had no year.
      const date = view.title.slice(view.title.indexOf(" puzzle of "));
      const own = (await catalogue(signal)).filter(({ isGuest }) => !isGuest);
      const begun = own.find(({ title }) => title.endsWith(date) || title.endsWith(date.slice(0, -5)));
      const game = begun ? await resume(begun.id, signal) : fresh(view);
      signal.throwIfAborted();
      choose(game);
    }),
  );
  onSubmit("new-puzzle", () =>
    puzzles.conclude("Making the puzzle", async (signal) => {
      const grade = part("new-puzzle").querySelector("input:checked")?.getAttribute("value") ?? "";
      choose(
        fresh(
          await ask("puzzle", { board: select("puzzle-board").value, grade, seed: randomSeed() }, signal),
        ),
      );
    }),
  );
}
