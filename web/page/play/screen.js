// The Play screen: it shows one game, and sends the player's actions to the engine.

import { amend, present } from "../address.js";
import { Board } from "../board.js";
import { Dialog } from "../dialog.js";
import { bringIntoView, input, onClick, part } from "../dom.js";
import { ask } from "../engine/index.js";
import { onOtherTabsChange, read, write } from "../storage.js";
import { alarm, Lane } from "../work.js";
import { offerBoards } from "./choosing.js";
import * as games from "./games.js";
import { hintAfter } from "./hint.js";
import { listenForKeys } from "./keys.js";
import { accept, move, movesMade } from "./moves.js";
import { complain, showLoss, showPanel } from "./panel.js";
import { offerSavedGames } from "./saved.js";
import { sceneOf } from "./scene.js";
import { offerSharing } from "./sharing.js";
import * as store from "./store.js";

/** @type {Game | null} */
let game = null;
/** @type {import("./hint.js").Hint | null} */
let hint = null;

const [help, coach, catchingUp] = [0, 1, 2].map(() => new Lane(part("play-work"), complain));
const board = new Board(part("play-board"), tap);
const keys = listenForKeys(board, act, () => askForHelp("hint"));

/** @type {(cell: Cell) => void} A tap on the hinted cell writes the hinted number, wherever tracing has left the pen. */
function tap(cell) {
  if (!game || game.view.status === "faulty") return;
  const hinted = hint?.isAnswered && String(cell) === String(hint.cell) ? hint.step : null;
  act({ do: "tap", cell, step: keys.typedStep(game.view) ?? hinted });
}

/** @type {(action: Action) => Promise<void>} */
async function act(action) {
  const own = game;
  if (!own) return;
  if (action.do !== "coach") help.abandon();
  await move(own, action, {
    made: (before) => own === game && update(own, before),
    refused: (text) => own === game && complain(text),
  });
}

/** @type {(wish: "hint" | "rewind" | "finish") => void} */
function askForHelp(wish) {
  help.run("Thinking", async (signal) => {
    await movesMade();
    signal.throwIfAborted();
    const own = game;
    if (!own) return;
    if (wish === "hint" && hint) {
      hint.isAnswered = true;
      show(own);
    } else {
      const before = own.view;
      accept(own, { do: wish }, await ask("act", { link: before.link, action: { do: wish } }, signal));
      update(own, before);
    }
    bringIntoView(board.host, part("news"));
  });
}

/** @type {(own: Game) => import("../address.js").Entry} */
function entryOf({ id, seen, isGuest, view }) {
  const game = { id, seen, isGuest, link: view.link, isUnsaved: store.isHeld(id) };
  if (store.storedLink(id) !== null && read("latest") !== id) write("latest", id);
  return { screen: "play", link: view.shared, state: { key: id, game } };
}

/** @type {(own: Game, before: GameView) => void} */
function update(own, before) {
  hint = hintAfter(hint, before, own.view);
  amend(entryOf(own));
  show(own);
}

/** @type {(own: Game) => void} */
function show(own) {
  const [{ view }, focused] = [own, document.activeElement];
  board.paint(sceneOf(view, hint, []));
  showPanel(own, hint);
  keys.endTyping();
  const marked = hint?.isAnswered ? hint.cell : view.advice?.cells[0];
  // Enter and Erase act on the cursor.
  if (marked) board[board.host.contains(focused) ? "focus" : "point"](marked);
  if (marked ?? view.anchors[0]) board.centre(marked ?? view.anchors[0]);
  // A button that has just been hidden would drop the keyboard's focus.
  if (focused instanceof HTMLElement && focused.closest("#play [hidden]")) board.focus();

  coach.abandon();
  if (!input("coach").checked || view.legal.length === 0) return;
  if (!view.helped) return void act({ do: "coach" });
  coach.run("Coaching", async (signal) => {
    const marks = await ask("coach", { link: view.link }, signal);
    board.paint(sceneOf(view, hint, marks));
    if (!view.advice && !hint && marks.every(({ verdict }) => verdict === "impossible")) showLoss(view);
  });
}

/** @type {(own: Game, isNew: boolean) => void} */
function begin(own, isNew) {
  [help, catchingUp].forEach((lane) => lane.abandon());
  const isOther = own !== game;
  if (isOther) [game, hint] = [own, null];
  present(entryOf(own), isNew);
  show(own);
  const { advice, latest } = own.view;
  if (isOther && latest && !advice) board.point(latest);
}

/**
 * Shows the game of an entry of the history, or else the one that was last on the screen.
 * @type {(entry: GameEntry | undefined, isNew: boolean, signal: AbortSignal) => Promise<void>}
 */
export async function enter(entry, isNew, signal) {
  await movesMade();
  signal.throwIfAborted();
  if (game && (entry ?? game).id === game.id) return begin(game, isNew);
  begin(await (entry ? games.ofEntry(entry, signal) : games.latest(signal)), isNew);
}

/** @type {(view: GameView, isNew: boolean, signal: AbortSignal) => Promise<void>} */
export async function enterWith(view, isNew, signal) {
  await movesMade();
  const own = await games.adopt(view, true, signal);
  signal.throwIfAborted();
  begin(own, isNew);
}

/** @type {(own: Game) => void} Shows a game that the player has asked for. Only a board on offer is not worth saving. */
export function choose(own) {
  alarm("");
  // A dialog gives the focus back to its button as it closes, which on a phone is far below the board.
  Dialog.closeAll();
  if (store.latestLink(own.id) === null && (own.view.filled > 0 || own.view.title.startsWith("Your")))
    store.save(own);
  begin(own, true);
  board.focus(own.view.advice?.cells[0] ?? own.view.anchors[0]);
  scrollTo(0, 0);
}

/** @type {(view: GameView, signal: AbortSignal) => Promise<void>} */
export async function choosePasted(view, signal) {
  const own = await games.adopt(view, false, signal);
  signal.throwIfAborted();
  choose(own);
}

onOtherTabsChange((key, { oldValue, newValue }) => {
  const own = game;
  if (!own || key !== `game:${own.id}` || newValue === null) return;
  // The other tab had not seen this one's latest move, so the two part.
  if (oldValue !== (own.announced ?? own.seen) || store.isHeld(own.id)) {
    own.id = store.newId();
    store.save(own);
    return amend(entryOf(own));
  }
  own.announced = newValue;
  catchingUp.run("Catching up", async (signal) => {
    const [id, view] = [own.id, await games.viewOf(newValue, signal)];
    await movesMade();
    delete own.announced;
    if (own.id !== id || signal.aborted) return;
    const before = own.view;
    help.abandon();
    Object.assign(own, { view, seen: newValue });
    update(own, before);
  });
});

for (const action of /** @type {const} */ (["undo", "redo", "restart"]))
  onClick(action, () => act({ do: action }));
for (const wish of /** @type {const} */ (["hint", "rewind", "finish"])) onClick(wish, () => askForHelp(wish));
onClick("show-me", () => askForHelp("hint"));
onClick("go-back", () => askForHelp("rewind"));
for (const id of ["erase", "erase-mistake"]) {
  onClick(id, () =>
    act({ do: "erase", cell: (id !== "erase" && game?.view.advice?.cells[0]) || board.cursor }),
  );
}
onClick("pen-down", () => act({ do: "shift", up: false }));
onClick("pen-up", () => act({ do: "shift", up: true }));
onClick("mend", () =>
  help.run("Opening", async (signal) => {
    const view = await games.viewOf(game?.view.mended ?? "", signal);
    choose(games.fresh(view, !view.untouched));
  }),
);
onClick("own-game", () =>
  help.run("Opening", async (signal) => choose(await games.resume(game?.own?.id ?? "", signal))),
);
input("pen").addEventListener("change", () => {
  if (input("pen").reportValidity()) act({ do: "pen", step: input("pen").valueAsNumber });
});
input("coach").checked = read("coach") !== null;
input("coach").addEventListener("change", () => {
  write("coach", input("coach").checked ? "on" : null);
  if (game) show(game);
});
input("magnify").addEventListener("change", () => {
  board.host.classList.toggle("magnified", input("magnify").checked);
  board.centre(board.cursor);
  bringIntoView(board.host);
});

offerBoards(choose, () => game?.view);
offerSavedGames(choose, () => game?.id);
offerSharing(() => game?.view);
