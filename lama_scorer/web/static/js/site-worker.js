// The static site's service worker. It is written into the site's folder, after a line that sets
// `self.release` to its name, its files and its pages. It answers all of them from the cache.
// Other sites may share the origin, so the caches are named after the folder.
const OURS = `lama-site ${self.registration.scope} `;
const CACHE = OURS + self.release.name;

/** A host may still hand out the page of the release before. The next visit then tries again. */
async function keepPage(cache, folder) {
  const response = await fetch(`./${folder}`, { cache: "reload" });
  const text = await response.clone().text();
  if (!response.ok || !text.includes(self.release.name)) throw new Error("The page is outdated.");
  await cache.put(`./${folder}`, response);
}

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(self.release.files);
  await Promise.all(self.release.pages.map((folder) => keepPage(cache, folder)));
  await self.skipWaiting();
}

async function activate() {
  await self.clients.claim();
  for (const name of await caches.keys()) {
    if (name.startsWith(OURS) && name !== CACHE) await caches.delete(name);
  }
}

async function answer(request) {
  const path = new URL(request.url).pathname.replace(/\/index\.html$/, "/");
  return (await caches.match(path, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(self.registration.scope))
    event.respondWith(answer(event.request));
});
