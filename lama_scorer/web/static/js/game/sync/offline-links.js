// The offline page stands in for the pages of games and rules. Over https the service worker shows
// it in their place. Over plain http there is none, so a tap on a link must lead there.
import { storageWorks } from "../../phone-storage.js";

const PATIENCE_MS = 8000;
export const OFFLINE_PAGE = "/pocket";

/** The place on the offline page that stands in for an address, such as "#new", if there is one. */
export function offlinePlace({ pathname, search }) {
  const [, gameId] = pathname.match(/^\/games\/(\w+)$/) ?? [];
  if (gameId) return gameId === "new" ? "#new" : `#game=${gameId}`;
  if (pathname.startsWith("/rules"))
    return `#rules=${new URLSearchParams(search).get("game") ?? ""}`;
  return pathname === "/" ? "#" : null;
}

/**
 * Goes to a place on the offline page if that page will open: from the server, the service worker
 * or the browser's cache. `how` is "assign" or "replace". Resolves to whether it does.
 */
export async function goOffline(place, how = "assign") {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const copy = await fetch(OFFLINE_PAGE, { signal }).catch(() => null);
  // Without storage, the waiting rounds would be lost on leaving this page.
  const opens = Boolean(copy?.ok) && storageWorks();
  if (opens) location[how](OFFLINE_PAGE + place);
  return opens;
}
