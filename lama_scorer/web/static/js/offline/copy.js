// The phone's copy of the offline page. It lives in the browser's cache, or the service worker's.
import { el } from "../dom.js";
import { OFFLINE_PAGE } from "../game/sync/offline-links.js";
import { language } from "../i18n.js";
import { askForLastingStorage, read, store } from "../phone-storage.js";

const CHECK_AFTER_MS = 60 * 60 * 1000;
const ONLY_CACHED = { cache: "only-if-cached", mode: "same-origin" };
// This script's own address names the release.
const version = `${import.meta.url} ${language}`;
let renewal;

/** Reads the whole response, because a browser caches only what was read to its end. */
async function load(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`${address} answered ${response.status}.`);
  await response.arrayBuffer();
  return response;
}

/** WebKit opens a page from its cache only if it once loaded it as a page, and not by `fetch`. */
async function loadAsPage(address) {
  const frame = el("iframe", { src: address, sandbox: "allow-same-origin", hidden: true });
  await new Promise((resolve) => {
    frame.addEventListener("load", resolve);
    document.body.append(frame);
  });
  frame.remove();
}

/** The page comes last, so that a renewal which is cut short leaves the old copy whole. */
async function fetchCopy() {
  const { release, files } = await (await fetch("/static/files.json")).json();
  await Promise.all(files.map((file) => load(file, { priority: "low" })));
  // With `keepalive`, leaving this page does not cut the request short.
  const page = await load(OFFLINE_PAGE, { cache: "no-cache", keepalive: true });
  if (page.headers.get("Lama-Release") !== release) return;
  if (navigator.vendor.startsWith("Apple")) await loadAsPage(OFFLINE_PAGE);
  if (read("copy")?.version !== version) askForLastingStorage();
  store("copy", { version, files, renewedAt: Date.now() });
}

export function renewCopy() {
  renewal ??= fetchCopy().catch(() => {
    // The server is away. The next visit tries again.
  });
  return renewal;
}

export function copyIsDue() {
  const copy = read("copy");
  return copy?.version !== version || Math.abs(Date.now() - copy.renewedAt) > CHECK_AFTER_MS;
}

/** Asks the cache itself, which a browser may have emptied or never filled. */
export async function copyIsWhole() {
  const copy = read("copy");
  if (!copy) return false;
  const loads = [OFFLINE_PAGE, ...copy.files].map((address) => load(address, ONLY_CACHED));
  return (await Promise.allSettled(loads)).every(({ status }) => status === "fulfilled");
}
