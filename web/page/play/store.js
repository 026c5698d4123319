// Games in the browser's storage. Each is stored as its link, under a key of its own, so one that is damaged harms no
// other. Only the player ever deletes one.

import { part } from "../dom.js";
import { keysAfter, read, recall, remember, write } from "../storage.js";

/**
 * @typedef {object} About What a list of games needs to know of one, without opening it.
 * @property {string} title
 * @property {string} boardKey
 * @property {string} shared
 * @property {number} filled
 * @property {number} total
 * @property {boolean} isBegun
 * @property {boolean} isGuest
 * @property {number} time When it last changed. The first release kept only an order, which is given as negative times.
 */

/** @type {Map<string, {link: string, about: About}>} The games that the storage would not take. */
const held = new Map();
let latestTime = 0;
let hasAskedToPersist = false;

/** @returns {string} */
export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("");

/** @returns {string[]} */
export const gameIds = () => [...new Set([...keysAfter("game:"), ...held.keys()])];

/** @type {(id: string) => string | null} */
export const storedLink = (id) => read(`game:${id}`);

/** @type {(id: string) => string | null} */
export const latestLink = (id) => held.get(id)?.link ?? storedLink(id);

/** @type {(id: string) => boolean} */
export const isHeld = (id) => held.has(id);

/** @type {(id: string) => About | null} */
export const aboutOf = (id) => held.get(id)?.about ?? recall(`about:${id}`);

/** @type {(view: GameView, isGuest: boolean, time: number) => About} */
export function describe({ title, boardKey, shared, filled, path, untouched }, isGuest, time) {
  return { title, boardKey, shared, filled, total: path.length, isBegun: !untouched, isGuest, time };
}

/** @type {(id: string, link: string, about: About) => void} */
export function put(id, link, about) {
  if (write(`game:${id}`, link) && remember(`about:${id}`, about)) held.delete(id);
  else held.set(id, { link, about });
  part("unsaved").hidden = held.size === 0;
}

/** @type {(game: Game) => void} If another tab has changed it meanwhile, it becomes a game of its own. */
export function save(game) {
  const { link } = game.view;
  if (![null, game.seen, link].includes(storedLink(game.id))) game.id = newId();
  latestTime = Math.max(Date.now(), latestTime + 1);
  put(game.id, link, describe(game.view, game.isGuest, latestTime));
  game.seen = storedLink(game.id);
  // Some browsers clear a site's storage after a week. Others ask the player, so this waits for a game worth keeping.
  if (!hasAskedToPersist && game.view.filled - game.view.clues.length >= 20) {
    hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(() => {});
  }
}

/** @type {(id: string) => void} */
export function forget(id) {
  write(`game:${id}`, null);
  write(`about:${id}`, null);
  held.delete(id);
  [...held].forEach(([other, { link, about }]) => put(other, link, about));
  part("unsaved").hidden = held.size === 0;
}
