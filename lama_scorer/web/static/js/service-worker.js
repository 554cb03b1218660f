// Served from the root, after a line that sets `self.release` to its name and its static files.
const ASSETS = `assets-${self.release.name}`;
const PAGES = `pages-${self.release.name}`;
const OFFLINE_PAGE = "/pocket";
const NO_CONNECTION_PAGE = "/offline";
const CACHED_PAGES = /^\/(rules|games\/(?!new$)[^/]+$)/;
const ON_OFFLINE_PAGE = /^\/($|rules|games\/[^/]+$)/;
// A proxy answers with these when the app behind it is gone. Other errors are the app's own pages.
const GATEWAY_ERRORS = [502, 504];
const MOST_PAGES = 60;
const PATIENCE_MS = 4000;

async function install() {
  const offlinePage = new Request(OFFLINE_PAGE, { cache: "no-cache" });
  await (await caches.open(ASSETS)).addAll([
    ...self.release.assets,
    NO_CONNECTION_PAGE,
    offlinePage,
  ]);
  await self.skipWaiting();
}

/** Every request waits for this, so it must not use the network. */
async function activate() {
  await self.clients.claim();
  for (const name of await caches.keys()) {
    // A static site may share the origin, and its cache is its own.
    const isOurs = /^(assets|pages)-/.test(name);
    if (isOurs && name !== ASSETS && name !== PAGES) await caches.delete(name);
  }
}

/** Caches a page, or removes an outdated copy. If storage is full, the page is simply not cached. */
async function keep(cacheName, url, response) {
  try {
    const cache = await caches.open(cacheName);
    if (response.ok) await cache.put(url, response);
    else if (response.status < 500) await cache.delete(url, { ignoreVary: true });
    if (cacheName !== PAGES) return;
    for (const old of (await cache.keys()).slice(0, -MOST_PAGES)) await cache.delete(old);
  } catch {
    // The answer is shown all the same.
  }
}

async function fetchAndKeep(request) {
  const url = new URL(request.url ?? request);
  const response = await fetch(request);
  if (GATEWAY_ERRORS.includes(response.status)) throw new Error("The server is gone.");
  if (CACHED_PAGES.test(url.pathname)) await keep(PAGES, url, response.clone());
  return response;
}

function cachedIn(cacheName, request) {
  return caches.match(request, { cacheName, ignoreVary: true });
}

async function standIn(request) {
  const { pathname } = new URL(request.url);
  const cached = CACHED_PAGES.test(pathname) && (await cachedIn(PAGES, request));
  return cached || (ON_OFFLINE_PAGE.test(pathname) && cachedIn(ASSETS, OFFLINE_PAGE));
}

/** Answers with the server's page if it comes in time, else the cached page, else the offline page. */
async function openPage(request) {
  const cached = await standIn(request);
  const fetched = fetchAndKeep(request);
  const impatience = new Promise((resolve) => cached && setTimeout(resolve, PATIENCE_MS, cached));
  try {
    return await Promise.race([fetched, impatience]);
  } catch {
    return cached || cachedIn(ASSETS, NO_CONNECTION_PAGE);
  }
}

/** Serves the offline page from the cache at once. A request that bypasses the cache renews it. */
async function openOfflinePage(request) {
  const isRenewal = request.cache === "no-cache" && request.mode !== "navigate";
  if (!isRenewal) return (await cachedIn(ASSETS, OFFLINE_PAGE)) ?? fetch(request);
  const response = await fetch(request);
  // Another release's page is cached by that release's worker, along with its files.
  if (response.headers.get("Lama-Release") === self.release.name)
    await keep(ASSETS, OFFLINE_PAGE, response.clone());
  return response;
}

async function openAsset(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => event.waitUntil(fetchAndKeep(event.data.keep)));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname, search } = new URL(request.url);
  if (pathname === "/forget") event.waitUntil(caches.delete(PAGES));
  if (request.method !== "GET" || pathname.startsWith("/api/")) return;
  if (pathname.startsWith("/static/")) event.respondWith(openAsset(request));
  else if (pathname + search === OFFLINE_PAGE) event.respondWith(openOfflinePage(request));
  else if (request.mode === "navigate") event.respondWith(openPage(request));
});
