// The static site's service worker. web/build fills in the two constants.
//
// All files but index.html lie in a folder that is named by their hash, so a page only ever asks for its own version.
// Each version has a cache, named by that folder's address.

const FOLDER = "@FOLDER@";
const FILES = "@FILES@".split(" ");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE = `${scope}${FOLDER}/`;

/** @returns {Promise<void>} If anything is missing it fails, and the version before stays in use. */
async function install() {
  const [cache, page] = await Promise.all([caches.open(CACHE), fetch(scope, { cache: "reload" })]);
  const text = await page.text();
  if (!text.includes(FOLDER)) throw new Error("The host has another version of the page.");
  // The page has just loaded most of these, and a file in the folder never changes.
  const add = (/** @type {string} */ file) => cache.add(new Request(file, { cache: "force-cache" }));
  await Promise.all(FILES.map(async (file) => (await cache.match(file)) ?? add(file)));
  await cache.put(scope, new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  await worker.skipWaiting();
}

/** @returns {Promise<void>} An open tab may still need an older version, and a newer one may be on its way. */
async function dropOldVersions() {
  const { installing, waiting } = worker.registration;
  if (installing || waiting || (await worker.clients.matchAll({ includeUncontrolled: true })).length > 1)
    return;
  const old = (await caches.keys()).filter((name) => name.startsWith(`${scope}v-`) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
}

/** @type {(request: Request) => Promise<Response>} */
async function answer(request) {
  const isPage = [scope, `${scope}index.html`].includes(request.url.split(/[?#]/)[0]);
  const kept = await (isPage ? caches.match(scope, { cacheName: CACHE }) : caches.match(request));
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok && request.url.startsWith(CACHE))
    await (await caches.open(CACHE)).put(request, response.clone());
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate") event.waitUntil(dropOldVersions());
  event.respondWith(answer(event.request));
});
