// The one owner of the address. It is set from what is on the screen, so that it can be shared, and Back works.

import { part } from "./dom.js";
import { Turn } from "./work.js";

const SCREENS = { play: "Play", build: "Build", tiles: "Tiles" };

/** Browsers limit how often the address may change. */
const RETRY_MS = 1000;

/**
 * @typedef {object} Entry
 * @property {keyof SCREENS} screen
 * @property {string} link All that anyone else learns from the address.
 * @property {EntryState} [state] What only this tab needs, to show the same again.
 */

/** Every request for something else to show takes this turn, so an old answer never lands on a newer one. */
export const showing = new Turn();

/** @type {Entry | null} */
let shown = null;
/** Whether the address has moved, and what it asks for is not yet on the screen. */
let isAhead = true;
let retry = 0;

/** @type {(entry: Entry, isNew: boolean) => void} A new entry is one that Back leaves. */
export function present(entry, isNew) {
  showing.abandon();
  const isSame = !isAhead && shown?.link === entry.link && shown.state?.key === entry.state?.key;
  [shown, isAhead] = [entry, false];
  for (const screen of Object.keys(SCREENS)) {
    part(screen).hidden = screen !== entry.screen;
    part(`to-${screen}`).ariaCurrent = screen === entry.screen ? "page" : null;
  }
  document.title = `${SCREENS[entry.screen]} · tilehop`;
  write(entry, isNew && !isSame);
}

/** @type {(entry: Entry) => void} For a change within the screen on show. */
export function amend(entry) {
  if (shown?.screen !== entry.screen) return;
  shown = entry;
  if (!isAhead) write(entry, false);
}

/** @returns {void} For a request that came to nothing: the address goes back to what is on the screen. */
export function settle() {
  if (shown && isAhead) present(shown, true);
}

/** @returns {boolean} */
export const hasShown = () => shown !== null;

/** @type {(entry: Entry, isNew: boolean) => void} */
function write(entry, isNew) {
  clearTimeout(retry);
  try {
    history[isNew ? "pushState" : "replaceState"](entry.state ?? null, "", `#${entry.link}`);
  } catch {
    // Some throw and some only ignore the call, which the check below covers alike.
  }
  if (location.hash !== `#${entry.link}`) retry = setTimeout(() => write(entry, isNew), RETRY_MS);
}

addEventListener("popstate", () => {
  clearTimeout(retry);
  isAhead = true;
});

/** @type {(link: string) => string} */
export const urlOf = (link) => new URL(`#${link}`, location.href).href;
