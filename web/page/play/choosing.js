// The dialogs that choose a board or a puzzle.

import { button, html, onClick, onSubmit, part, select, svg } from "../dom.js";
import { Refusal } from "../engine/errors.js";
import { ask } from "../engine/index.js";
import { randomSeed } from "../words.js";
import { Dialog } from "./dialog.js";
import * as store from "./store.js";

const SIDES = Array.from({ length: 16 }, (_, index) => String(index + 5));
const USUAL_SIDES = ["5", "6", "7", "8", "10", "12", "15", "20"];

/** @type {(signal: AbortSignal) => Promise<{id: string, view: GameView}[]>} */
async function savedGames(signal) {
  const games = [];
  for (const id of store.gameIds()) {
    try {
      const opened = await ask("open", { link: store.savedLink(id) ?? "" }, signal);
      if ("game" in opened) games.push({ id, view: opened.game });
    } catch (error) {
      // A damaged game is only left off the list.
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return games;
}

/** @type {(grid: Grid) => SVGElement} */
function outline(grid) {
  const cells = grid.flatMap((row, y) =>
    row.map((step, x) => (step === null ? "" : `M${x} ${y}h.84v.84h-.84z`)),
  );
  const box = { viewBox: `0 0 ${grid[0].length} ${grid.length}`, "aria-hidden": "true" };
  return svg("svg", box, svg("path", { d: cells.join("") }));
}

/**
 * @param {(view: GameView, id?: string) => void} choose
 * @param {() => string | undefined} currentId
 * @returns {void}
 */
export function offerBoards(choose, currentId) {
  const [boards, puzzles] = [new Dialog("boards"), new Dialog("puzzles")];
  /** @type {(board: string) => Promise<void>} */
  const start = (board) =>
    boards.conclude("Starting", async (signal) => choose(await ask("newGame", { board }, signal)));

  part("sizes").append(...USUAL_SIDES.map((side) => button({}, () => start(side), `${side} × ${side}`)));
  for (const id of ["board-rows", "board-cols"]) {
    select(id).append(...SIDES.map((side) => new Option(side, side, side === "10", side === "10")));
  }
  select("puzzle-board").append(
    ...SIDES.map((side) => new Option(`${side} × ${side}`, side, false, side === "7")),
  );
  onSubmit("other-size", () => start(`${select("board-rows").value}x${select("board-cols").value}`));

  /** @type {(signal: AbortSignal) => Promise<void>} */
  const listShapes = async (signal) => {
    if (part("shapes").hasChildNodes()) return;
    for (const { name, grid } of await ask("shapes", {}, signal)) {
      part("shapes").append(button({ class: "shape" }, () => start(name), outline(grid), name));
      select("puzzle-board").append(new Option(name));
    }
  };
  /** @type {(signal: AbortSignal) => Promise<void>} */
  const listGames = async (signal) => {
    const games = (await savedGames(signal)).filter(({ id, view }) => id !== currentId() && !view.untouched);
    const buttons = games.map(({ id, view }) => {
      const score = html("small", {}, `${view.filled} of ${view.path.length}`);
      return button(
        {},
        () => boards.conclude("Opening", async () => choose(view, id)),
        view.title,
        " ",
        score,
      );
    });
    part("earlier-games").replaceChildren(...buttons);
    part("earlier").hidden = games.length === 0;
  };

  for (const id of ["open-boards", "win-next"]) {
    onClick(id, () => {
      boards.open();
      boards.lane.run("Loading", (signal) => listShapes(signal).then(() => listGames(signal)));
    });
  }
  onClick("open-puzzles", () => {
    part("daily-date").textContent = new Date().toLocaleDateString("en-GB", { dateStyle: "full" });
    puzzles.open();
    puzzles.lane.run("Loading", listShapes);
  });

  onClick("daily", () =>
    puzzles.conclude("Making the puzzle", async (signal) => {
      const now = new Date();
      const view = await ask(
        "daily",
        { year: now.getFullYear(), month: now.getMonth() + 1, day: now.getDate() },
        signal,
      );
      // A release may give another puzzle for a date, so one that was begun is known by its title. The first had no year.
      const date = view.title.slice(view.title.indexOf(" puzzle of "));
      const begun = (await savedGames(signal)).find(
        ({ view: { title } }) => title.endsWith(date) || title.endsWith(date.slice(0, -5)),
      );
      choose(begun?.view ?? view, begun?.id);
    }),
  );
  onSubmit("new-puzzle", () =>
    puzzles.conclude("Making the puzzle", async (signal) => {
      const grade = part("new-puzzle").querySelector("input:checked")?.getAttribute("value") ?? "";
      choose(await ask("puzzle", { board: select("puzzle-board").value, grade, seed: randomSeed() }, signal));
    }),
  );
}
