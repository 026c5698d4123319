// Lets the static site work with no network. The service worker, web/site/offline.js, caches its
// files.

import { isServed } from "./engine/index.js";

/**
 * Registers the service worker that caches the static site. It does nothing if `tilehop play`
 * serves the page.
 * @returns {Promise<void>}
 */
export async function keepOffline() {
  if (isServed) return;
  // Some browsers and hosts allow no service worker, and the page then simply needs the network.
  await navigator.serviceWorker?.register("offline.js").catch(() => {});
}
