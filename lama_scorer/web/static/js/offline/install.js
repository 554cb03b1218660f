// What every visit does, so that the phone is ready for the day when the server is gone.

import { chooseGroup, refreshGroup, storedGroup } from "../game/sync/group.js";
import { sendWaiting } from "../game/sync/sending.js";
import { offerToBring } from "./bringing.js";
import { copyIsDue, renewCopy } from "./copy.js";
import { tellHowToKeepTheLink } from "./keep-link.js";

const PAGE_FIRST_MS = 1500;
const { dataset } = document.documentElement;

/** Browsers offer a service worker over https only; the pages work without one. */
async function registerWorker() {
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

let catchingUp = null;

/** Resolves to whether the phone knows its group. The names come last: a game may add some. */
export function catchUp() {
  catchingUp ??= sendWaiting()
    .then(refreshGroup)
    .finally(() => (catchingUp = null));
  return catchingUp;
}

export function installForOffline() {
  registerWorker();
  // The offline page sends by itself. It came from the cache, so it may be of an earlier release.
  if ("impersonal" in dataset) return void renewCopy();
  if (!dataset.group) return;
  // The offline page opens for the group whose page was used last, whatever other tabs hold.
  document.addEventListener("click", () => storedGroup() && chooseGroup(dataset.group), true);
  tellHowToKeepTheLink();
  catchUp().then(() => offerToBring(storedGroup()));
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  if (copyIsDue()) setTimeout(renewCopy, PAGE_FIRST_MS);
}
