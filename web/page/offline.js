// Has the static site kept for use with no network. web/site/offline.js does the keeping.

import { isServed } from "./engine/index.js";

/** @returns {Promise<void>} */
export async function keepOffline() {
  if (isServed) return;
  // Some browsers and hosts allow no service worker, and the page then simply needs the network.
  await navigator.serviceWorker?.register("offline.js").catch(() => {});
}
