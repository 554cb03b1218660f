import { storageWorks } from "../../phone-storage.js";

const PATIENCE_MS = 2000;

/**
 * Goes to a place on the pocket page, such as "#new", if that page will open: from the server,
 * the service worker or the browser's cache. Resolves to whether it does.
 */
export async function goToPocket(place = "") {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const copy = await fetch("/pocket", { signal }).catch(() => null);
  // What a browser without storage holds would not outlast this page.
  const opens = Boolean(copy?.ok) && storageWorks();
  if (opens) location.assign(`/pocket${place}`);
  return opens;
}
