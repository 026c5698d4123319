// The browser's storage, which may be full or turned off.

const PREFIX = "tilehop:";

/** @type {(key: string) => string | null} */
export function read(key) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** @type {(key: string, value: string | null) => boolean} Says whether it worked. */
export function write(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
    return true;
  } catch {
    return false;
  }
}

/** @type {(key: string) => any} `null` if there is none, or it is damaged. */
export function recall(key) {
  try {
    return JSON.parse(read(key) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(key: string, value: unknown) => boolean} */
export const remember = (key, value) => write(key, JSON.stringify(value));

/** @type {(start: string) => string[]} What follows `start` in each key that has it. */
export function keysAfter(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length + start.length));
  } catch {
    return [];
  }
}

/** @type {(listener: (key: string, change: StorageEvent) => void) => void} */
export function onOtherTabsChange(listener) {
  addEventListener(
    "storage",
    (change) => change.key?.startsWith(PREFIX) && listener(change.key.slice(PREFIX.length), change),
  );
}
