// The Play screen: it holds the game, and sends the player's actions to the engine.

import { showLink } from "../address.js";
import { Board } from "../board.js";
import { input, onClick, part } from "../dom.js";
import { Refusal } from "../engine/errors.js";
import { ask } from "../engine/index.js";
import { randomSeed } from "../words.js";
import { alarm, attempt, Lane } from "../work.js";
import { offerBoards } from "./choosing.js";
import { hintAfter } from "./hint.js";
import { listenForKeys } from "./keys.js";
import { complain, showPanel } from "./panel.js";
import { offerPasting } from "./pasting.js";
import { sceneOf } from "./scene.js";
import { offerSharing } from "./sharing.js";
import * as store from "./store.js";

const FIRST_BOARD = "10";

/** @type {{id: string, view: GameView} | null} */
let game = null;
/** @type {import("./hint.js").Hint | null} */
let hint = null;
/** Moves are made in the order of the taps, however quickly those come. */
let moves = Promise.resolve();

const help = new Lane(part("play-work"), complain);
const coach = new Lane(part("play-work"), complain);
const board = new Board(part("play-board"), tap);

/** @type {(cell: Cell) => void} */
function tap(cell) {
  if (game?.view.status !== "faulty") act({ do: "tap", cell, coached: input("coach").checked });
}

/** @type {(action: Action) => void} */
function act(action) {
  help.abandon();
  const own = game;
  if (!own) return;
  const move = async () => {
    if (own !== game) return;
    if (action.do === "pen") input("pen").value = String(action.step);
    const link = await linkForTap(action, own.view);
    const view = await ask("act", { link, action: guarded(action, own.view) });
    if (own !== game) return;
    if (action.do === "tap" && view.filled > own.view.filled) store.recordScore(view);
    update(view);
  };
  moves = moves.then(() => attempt(move, (text) => own === game && complain(text)));
}

/**
 * A tap on the hinted cell writes the hinted number, wherever tracing has left the pen.
 * @type {(action: Action, view: GameView) => Promise<string>}
 */
async function linkForTap(action, { link, pen }) {
  const isHinted = hint?.isAnswered && action.do === "tap" && String(action.cell) === String(hint.cell);
  if (!hint || !isHinted || pen === hint.step) return link;
  return (await ask("act", { link, action: { do: "pen", step: hint.step } })).link;
}

/**
 * While the pen shows a number that was refused, a tap on an empty cell asks for it again. It must not write
 * some other number.
 * @type {(action: Action, view: GameView) => Action}
 */
function guarded(action, { grid, pen }) {
  const { value, valueAsNumber, validity } = input("pen");
  const writes = action.do === "tap" && grid[action.cell[0] - 1][action.cell[1] - 1] === 0;
  if (!writes || value === String(pen ?? "")) return action;
  return { do: "pen", step: validity.valid ? valueAsNumber : 0 };
}

/** @type {(wish: "hint" | "rewind" | "finish") => void} */
function askForHelp(wish) {
  help.run("Thinking", async (signal) => {
    await moves;
    if (game && hint && wish === "hint") {
      hint.isAnswered = true;
      return show(game.view);
    }
    if (game) update(await ask("act", { link: game.view.link, action: { do: wish } }, signal));
  });
}

/** @type {(view: GameView) => void} */
function update(view) {
  if (!game) return;
  hint = hintAfter(hint, game.view, view);
  game.view = view;
  store.save(game.id, view.link);
  if (!part("play").hidden) showLink(view.link, { gameId: game.id });
  show(view);
}

/** @type {(view: GameView) => void} */
function show(view) {
  const focused = document.activeElement;
  board.paint(sceneOf(view, hint, []));
  showPanel(view, hint);
  const interest = (hint?.isAnswered ? hint.cell : view.advice?.cells[0]) ?? view.anchors[0];
  if (interest) board.centre(interest);
  if ((view.advice?.kind === "hint" || hint?.isAnswered) && board.host.contains(focused))
    board.focus(interest);
  // A button that has just been hidden would drop the keyboard's focus.
  if (focused instanceof HTMLElement && focused.closest("#play [hidden]")) board.focus();

  coach.abandon();
  if (!input("coach").checked || view.legal.length === 0) return;
  coach.run("Coaching", async (signal) => {
    board.paint(sceneOf(view, hint, await ask("coach", { link: view.link }, signal)));
  });
}

/**
 * @param {GameView} view
 * @param {{id?: string, isNew?: boolean}} entry
 * @returns {void}
 */
function begin(view, { id, isNew }) {
  help.abandon();
  id ??= store.gameIds().find((other) => store.savedLink(other) === view.link) ?? randomSeed();
  // A blank board that was only looked at would push real games out of the list.
  if (game && game.id !== id && isBlank(game.view) && store.savedLink(game.id) === game.view.link) {
    store.forget(game.id);
  }
  hint = game?.view === view ? hint : null;
  game = { id, view };
  store.save(id, view.link);
  showLink(view.link, { gameId: id, isNew });
  show(view);
}

/** @type {(view: GameView) => boolean} */
const isBlank = (view) => view.filled === 0 && !view.canUndo && !view.canRedo;

/** @type {(id: string | undefined) => boolean} */
export const isSaved = (id) => store.savedLink(id) !== null;

/** @type {(view: GameView) => void} */
export const enterWith = (view) => begin(view, {});

/**
 * Shows the saved game with this id, or else the latest, or else a new one.
 * @type {(wanted: string | undefined, signal: AbortSignal) => Promise<void>}
 */
export async function enter(wanted, signal) {
  const id = isSaved(wanted) ? wanted : (game?.id ?? store.gameIds()[0]);
  const link = store.savedLink(id);
  if (game && game.id === id && (link ?? game.view.link) === game.view.link) return begin(game.view, { id });
  try {
    const opened = link === null ? null : await ask("open", { link }, signal);
    if (opened && "game" in opened) return begin(opened.game, { id });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    alarm(`Your saved game cannot be opened. ${error.message} It is left as it is, and this is a new game.`);
  }
  begin(await ask("newGame", { board: FIRST_BOARD }, signal), {});
}

/** @returns {void} */
export function leave() {
  help.abandon();
  coach.abandon();
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
}

/** @type {(view: GameView, id?: string) => void} */
function choose(view, id) {
  alarm("");
  // A dialog gives the focus back to its button as it closes, which on a phone is far below the board.
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  begin(view, { id, isNew: true });
  board.focus(view.anchors[0]);
  scrollTo(0, 0);
}

for (const action of /** @type {const} */ (["undo", "redo", "restart"]))
  onClick(action, () => act({ do: action }));
for (const wish of /** @type {const} */ (["hint", "rewind", "finish"])) onClick(wish, () => askForHelp(wish));
onClick("go-back", () => askForHelp("rewind"));
onClick("erase", () => act({ do: "erase", cell: board.cursor }));
onClick("pen-down", () => act({ do: "shift", up: false }));
onClick("pen-up", () => act({ do: "shift", up: true }));
onClick("mend", () =>
  help.run("Opening", async (signal) => {
    const opened = game && (await ask("open", { link: game.view.link }, signal));
    if (opened && "game" in opened) update(opened.game);
  }),
);
input("pen").addEventListener("change", () => {
  if (input("pen").reportValidity()) act({ do: "pen", step: input("pen").valueAsNumber });
});
input("coach").addEventListener("change", () => game && show(game.view));
input("magnify").addEventListener("change", () => {
  board.host.classList.toggle("magnified", input("magnify").checked);
  board.centre(game?.view.anchors[0] ?? board.cursor);
});

listenForKeys(board, act, () => askForHelp("hint"));
offerBoards(choose, () => game?.id);
offerPasting(choose);
offerSharing(() => game?.view);
