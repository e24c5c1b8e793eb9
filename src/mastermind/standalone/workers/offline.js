/**
 * This service worker keeps the whole page for use without a network. The build fills in `FILES`
 * and `VERSION`, so a new version installs itself and deletes the old one's files.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `mastermind ${worker.registration.scope} `; // a host can have several copies
const CACHE = PREFIX + VERSION;
const PATIENCE_MS = 2500;

async function cacheAll() {
  const cache = await caches.open(CACHE);
  // Every other name holds a hash of its content, so only the page itself can be stale.
  await cache.addAll([new Request("index.html", { cache: "no-cache" }), ...FILES]);
  await worker.skipWaiting();
}

async function deleteOthers() {
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

/** Gives the host's page if it comes soon, so that a new version shows at once. @param {Request} request */
async function page(request) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const fresh = await fetch(request.url, { signal, cache: "no-cache" }).catch(() => undefined);
  if (fresh?.ok && !fresh.redirected) return fresh;
  const kept = await caches.match("index.html", { cacheName: CACHE });
  return kept ? new Response(kept.body, { headers: kept.headers }) : Response.error();
}

/** @param {Request} request */
async function file(request) {
  return (await caches.match(request, { cacheName: CACHE })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(cacheAll()));
worker.addEventListener("activate", (event) => event.waitUntil(deleteOthers()));
worker.addEventListener("fetch", (event) => {
  const path = event.request.url.slice(worker.registration.scope.length).split(/[?#]/)[0];
  event.respondWith((path === "" || path === "index.html" ? page : file)(event.request));
});
