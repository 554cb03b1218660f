// Guards the links of a game's page, where leaving would end at the browser's error or lose rounds.
import { confirmed } from "../../dialog.js";
import { toast } from "../../dom.js";
import { _ } from "../../i18n.js";
import { storageWorks } from "../../phone-storage.js";
import { ownIds, waitingIds } from "../sync/games.js";
import { goOffline, offlinePlace } from "../sync/offline-links.js";
import { isOfflinePage, state } from "../sync/state.js";
import { currentEntry, hasTaps } from "./entry.js";

export const wouldLoseRounds = () =>
  !storageWorks() && (waitingIds().length > 0 || ownIds().length > 0 || hasTaps(currentEntry()));

/** Goes to `place` on the offline page. If there is no such place, it asks the player to stay. */
export async function goWithoutServer(place) {
  if (isOfflinePage && place) return location.assign(place);
  if (!place || !(await goOffline(place)))
    toast(_("That page needs a connection. Stay here, and play on."));
}

let isAgreed = false;

async function followLink(event) {
  const link = event.target.closest("a[href^='/']");
  if (!link) return;
  // A service worker opens what it can by itself.
  if (state.connection === "lost" && (isOfflinePage || !navigator.serviceWorker?.controller)) {
    event.preventDefault();
    link.closest("dialog")?.close();
    return goWithoutServer(offlinePlace(link));
  }
  if (!wouldLoseRounds()) return;
  // Safari on an iPhone never fires beforeunload.
  event.preventDefault();
  const text = _(
    "This browser cannot store anything. Rounds not yet saved are lost if this page is closed.",
  );
  isAgreed = await confirmed(_("Leave this page?"), text, _("Leave anyway"));
  if (isAgreed) location.assign(link.href);
}

export function guardLeaving() {
  document.addEventListener("click", followLink);
  addEventListener("beforeunload", (event) => {
    if (!isAgreed && wouldLoseRounds()) event.preventDefault();
  });
}
