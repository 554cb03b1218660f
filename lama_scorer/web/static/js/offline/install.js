// Prepares the phone, on every visit, for playing without the server.

import { button, byId, el } from "../dom.js";
import { chooseGroup, refreshGroup, storedGroup } from "../game/sync/group.js";
import { sendWaiting } from "../game/sync/sending.js";
import { _ } from "../i18n.js";
import { read, store } from "../phone-storage.js";
import { offerToBring } from "./bringing.js";
import { copyIsDue, renewCopy } from "./copy.js";

const PAGE_FIRST_MS = 1500;
const { dataset } = document.documentElement;

// An iPad calls itself a Mac, but only Apple's browsers have `standalone`, and no Mac has touch.
export const isOnIos =
  /iPhone|iPad/.test(navigator.userAgent) ||
  ("standalone" in navigator && navigator.maxTouchPoints > 0);
export const isInstalled = navigator.standalone || matchMedia("(display-mode: standalone)").matches;

/**
 * Suggests a bookmark on the home page. An iPhone is told on whichever page its link opened: it may
 * be in the Control Centre's scanner, which has no history and cannot be told from Safari.
 */
function suggestBookmark() {
  const isHome = location.pathname === "/";
  if (isInstalled || read("knows-to-keep-link")) return;
  if (!isHome && !(isOnIos && !read("copy"))) return;
  const dismiss = () => {
    store("knows-to-keep-link", true);
    hint.remove();
  };
  const words = [
    _("Bookmark this page to find your way back."),
    isOnIos && _("Scanned from Control Centre? That forgets it: scan with the Camera app."),
  ];
  const hint = el(
    "div",
    { class: "notice one-line" },
    el("p", {}, words.filter(Boolean).join(" ")),
    button(_("Got it"), dismiss),
  );
  (document.querySelector("main .top") ?? byId("old-browser")).after(hint);
}

/** Browsers offer a service worker over https only; the pages work without one. */
async function registerWorker() {
  if (!navigator.serviceWorker) return;
  try {
    await navigator.serviceWorker.register("/service-worker.js");
    // The very first page was loaded before there was a worker to cache it.
    if (navigator.serviceWorker.controller) return;
    (await navigator.serviceWorker.ready).active.postMessage({ keep: location.href });
  } catch {
    // Private windows and untrusted certificates refuse a worker.
  }
}

let catchingUp = null;

/** Resolves to whether the phone knows its group. Games are sent first, as they may add players. */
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
  suggestBookmark();
  catchUp().then(() => offerToBring(storedGroup()));
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  if (copyIsDue()) setTimeout(renewCopy, PAGE_FIRST_MS);
}
