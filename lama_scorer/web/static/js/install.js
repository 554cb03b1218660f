/** Browsers offer a service worker over https only; the pages work without one. */
export async function installForOffline() {
  if (!navigator.serviceWorker) return;
  try {
    await navigator.serviceWorker.register("/service-worker.js");
    // The very first page was loaded before there was a worker to keep it.
    if (navigator.serviceWorker.controller) return;
    (await navigator.serviceWorker.ready).active.postMessage({ keep: location.href });
  } catch {
    // Private windows and untrusted certificates refuse a worker.
  }
}
