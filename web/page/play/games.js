// Decides which game a link, an entry of the history or a new visit leads to, and whose it is.

import { Refusal } from "../engine/errors.js";
import { ask } from "../engine/index.js";
import { read } from "../storage.js";
import { alarm } from "../work.js";
import * as store from "./store.js";

const FIRST_BOARD = "10";

/** @typedef {import("./store.js").About & {id: string}} Listed */

/** @type {(link: string, signal?: AbortSignal) => Promise<GameView>} */
export async function viewOf(link, signal) {
  const opened = await ask("open", { link }, signal);
  if ("game" in opened) return opened.game;
  throw new Refusal("It holds a tour, and not a game.");
}

/** @type {(view: GameView, isGuest?: boolean) => Game} */
export const fresh = (view, isGuest = false) => ({ id: store.newId(), seen: null, isGuest, view });

/** @type {(id: string, signal?: AbortSignal) => Promise<Game>} */
export async function resume(id, signal) {
  const [link, seen] = [store.latestLink(id), store.storedLink(id)];
  if (link === null) throw new Refusal("That game was deleted in another tab.");
  return { id, seen, isGuest: store.aboutOf(id)?.isGuest ?? false, view: await viewOf(link, signal) };
}

/** @type {(signal: AbortSignal) => Promise<Listed[]>} Every saved game, the latest first. */
export async function catalogue(signal) {
  // The first release stored only links, and their order.
  const order = read("games")?.split(" ") ?? [];
  for (const id of store.gameIds().filter((id) => !store.aboutOf(id))) {
    const [link, time] = [store.storedLink(id) ?? "", -1 - order.indexOf(id)];
    const about = await describeLink(link, false, time, signal);
    if (link === store.storedLink(id)) store.put(id, link, about);
  }
  const games = store
    .gameIds()
    .flatMap((id) => [store.aboutOf(id) ?? []].flat().map((about) => ({ ...about, id })));
  return games.sort((a, b) => b.time - a.time);
}

/** @type {(link: string, isGuest: boolean, time: number, signal: AbortSignal) => Promise<import("./store.js").About>} */
export async function describeLink(link, isGuest, time, signal) {
  try {
    return store.describe(await viewOf(link, signal), isGuest, time);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // A later release may be able to open it.
    const title = "A game that cannot be opened";
    return { title, boardKey: "", shared: "", filled: 0, total: 0, isBegun: false, isGuest, time };
  }
}

/** @type {(signal: AbortSignal) => Promise<Game>} The game that was last on the screen, or else a new one. */
export async function latest(signal) {
  const [games, last] = [await catalogue(signal), read("latest")];
  const { id } = games.find(({ id }) => id === last) ?? games[0] ?? {};
  try {
    if (id) return await resume(id, signal);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    alarm(`Your saved game cannot be opened. ${error.message} It is left as it is, and this is a new game.`);
  }
  return fresh(await ask("newGame", { board: FIRST_BOARD }, signal));
}

/**
 * An earlier entry of a game that has gone on since must not take it back. But the entry wins if it could not be saved.
 * @type {(entry: GameEntry, signal: AbortSignal) => Promise<Game>}
 */
export async function ofEntry({ id, link, seen, isGuest, isUnsaved }, signal) {
  if (store.isHeld(id) || (!isUnsaved && store.storedLink(id) !== null)) return resume(id, signal);
  const game = { id, seen, isGuest, view: await viewOf(link, signal) };
  if (isUnsaved) store.save(game);
  return game;
}

/**
 * The game for a board from outside. Numbers that the player did not write here make it a guest, which sets no record.
 * @type {(view: GameView, mayLeadToOwn: boolean, signal: AbortSignal) => Promise<Game>}
 */
export async function adopt(view, mayLeadToOwn, signal) {
  const games = await catalogue(signal);
  const own = games.find(
    ({ boardKey, isGuest, isBegun }) => boardKey === view.boardKey && isBegun && !isGuest,
  );
  const same = games.find(({ shared }) => shared === view.shared);
  const { id } = (mayLeadToOwn && view.untouched ? own : undefined) ?? same ?? {};
  const game = id ? await resume(id, signal) : fresh(view, !view.untouched);
  if (!mayLeadToOwn) game.view.notes = view.notes;
  return own && own.id !== id && own !== same && (!id || game.isGuest) ? { ...game, own } : game;
}
