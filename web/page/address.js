// The address always holds what is on the screen, so that it can be shared, and Back works.

/** Browsers limit how often the address may change. */
const RETRY_MS = 1000;

let retry = 0;

/**
 * @param {string} link
 * @param {{isNew?: boolean, gameId?: string}} [entry] A new entry is one that Back leaves.
 * @returns {void}
 */
export function showLink(link, entry = {}) {
  clearTimeout(retry);
  const isNew = entry.isNew && location.hash !== `#${link}`;
  try {
    history[isNew ? "pushState" : "replaceState"]({ gameId: entry.gameId }, "", `#${link}`);
  } catch {
    // Some throw and some only ignore the call, which the check below covers alike.
  }
  if (location.hash !== `#${link}`) retry = setTimeout(() => showLink(link, entry), RETRY_MS);
}

addEventListener("popstate", () => clearTimeout(retry));

/** @type {(link: string) => string} */
export const urlOf = (link) => new URL(`#${link}`, location.href).href;
