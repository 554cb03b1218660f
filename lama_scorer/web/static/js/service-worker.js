// Served from the root, after a line that sets `self.release` to its name and its static files.
const ASSETS = `assets-${self.release.name}`;
const PAGES = "pages";
const OFFLINE_PAGE = "/offline";
const KEPT_PAGES = /^\/($|rules|games\/(?!new$)[^/]+$)/;
const MOST_PAGES = 60;
const PATIENCE_MS = 4000;

async function install() {
  await (await caches.open(ASSETS)).addAll([...self.release.assets, OFFLINE_PAGE]);
  await self.skipWaiting();
}

/** Kept pages name their release's files, so old files stay until those pages are fetched anew. */
async function activate() {
  await self.clients.claim();
  const pages = await (await caches.open(PAGES)).keys();
  const renewed = await Promise.allSettled(pages.map((request) => fetchAndKeep(request.url)));
  if (renewed.some(({ status }) => status === "rejected")) return;
  for (const name of await caches.keys()) {
    if (name !== ASSETS && name !== PAGES) await caches.delete(name);
  }
}

async function fetchAndKeep(request) {
  const url = new URL(request.url ?? request);
  const response = await fetch(request);
  if (response.status >= 500) throw new Error("The server is down.");
  if (!KEPT_PAGES.test(url.pathname)) return response;
  const pages = await caches.open(PAGES);
  await pages.delete(url, { ignoreVary: true });
  if (response.ok) await pages.put(url, response.clone());
  for (const old of (await pages.keys()).slice(0, -MOST_PAGES)) await pages.delete(old);
  return response;
}

/** The server's page if it comes in time, else the kept one. */
async function openPage(request) {
  const options = { cacheName: PAGES, ignoreVary: true };
  const kept = await caches.match(request, options);
  const fetched = fetchAndKeep(request);
  const impatience = new Promise((resolve) => kept && setTimeout(resolve, PATIENCE_MS, kept));
  try {
    return await Promise.race([fetched, impatience]);
  } catch {
    return kept ?? caches.match(OFFLINE_PAGE, { cacheName: ASSETS, ignoreVary: true });
  }
}

async function openAsset(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => event.waitUntil(fetchAndKeep(event.data.keep)));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (pathname === "/forget") event.waitUntil(caches.delete(PAGES));
  if (request.method !== "GET" || pathname.startsWith("/api/")) return;
  if (pathname.startsWith("/static/")) event.respondWith(openAsset(request));
  else if (request.mode === "navigate") event.respondWith(openPage(request));
});
