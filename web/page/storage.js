// The browser's local storage. It may be full or turned off, so nothing here throws: a read gives
// null, and a write says whether it worked.

/**
 * The start of every key that the page stores. The functions here take and give keys without it.
 */
const PREFIX = "tilehop:";

/**
 * Returns the text that is stored under `key`, or null if there is none.
 * @type {(key: string) => string | null}
 */
export function read(key) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * Stores `value` under `key`, or removes the key if `value` is null. Returns whether that worked.
 * @type {(key: string, value: string | null) => boolean}
 */
export function write(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
    return true;
  } catch {
    return false;
  }
}

/**
 * Returns the value that is stored as JSON under `key`, or null if there is none or it is damaged.
 * @type {(key: string) => any}
 */
export function readJson(key) {
  try {
    return JSON.parse(read(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Stores `value` as JSON under `key`, and returns whether that worked.
 * @type {(key: string, value: unknown) => boolean}
 */
export const writeJson = (key, value) => write(key, JSON.stringify(value));

/**
 * Returns the rest of each stored key that begins with `start`.
 * @type {(start: string) => string[]}
 */
export function keysAfter(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length + start.length));
  } catch {
    return [];
  }
}

/**
 * Calls `listener` whenever another tab changes one of the page's keys.
 * @type {(listener: (key: string, change: StorageEvent) => void) => void}
 */
export function onOtherTabsChange(listener) {
  addEventListener("storage", (change) => {
    if (change.key?.startsWith(PREFIX)) listener(change.key.slice(PREFIX.length), change);
  });
}
