// Games and best scores in the browser's storage. A game is stored as its link, under a key of its own, so
// one that is damaged harms no other, and is never written over.

const MAX_GAMES = 12;

/** @typedef {{alone: number, helped: number}} Best */

/** @type {(key: string) => string | null} */
function read(key) {
  try {
    return localStorage.getItem(`tilehop:${key}`);
  } catch {
    return null;
  }
}

/** @type {(key: string, value: string | null) => void} */
function write(key, value) {
  try {
    if (value === null) localStorage.removeItem(`tilehop:${key}`);
    else localStorage.setItem(`tilehop:${key}`, value);
  } catch {
    // Storage is full or turned off. The address still holds the game.
  }
}

/** @returns {string[]} The latest first. */
export const gameIds = () => read("games")?.split(" ").filter(Boolean) ?? [];

/** @type {(id: string | undefined) => string | null} */
export const savedLink = (id) => (id ? read(`game:${id}`) : null);

/** @type {(id: string, link: string) => void} */
export function save(id, link) {
  write(`game:${id}`, link);
  const ids = [id, ...gameIds().filter((other) => other !== id)];
  ids.slice(MAX_GAMES).forEach((old) => write(`game:${old}`, null));
  write("games", ids.slice(0, MAX_GAMES).join(" "));
}

/** @type {(id: string) => void} */
export function forget(id) {
  write(`game:${id}`, null);
  const others = gameIds().filter((other) => other !== id);
  write("games", others.join(" "));
}

/** @type {(boardKey: string) => Best} */
export function best(boardKey) {
  const [alone, helped] = (read(`best:v1:${boardKey}`) ?? "").split(" ").map(Number);
  return { alone: alone || 0, helped: helped || 0 };
}

/** @type {(view: GameView) => void} */
export function recordScore({ boardKey, filled, helped }) {
  const scores = best(boardKey);
  const kind = helped ? "helped" : "alone";
  scores[kind] = Math.max(scores[kind], filled);
  write(`best:v1:${boardKey}`, `${scores.alone} ${scores.helped}`);
}
