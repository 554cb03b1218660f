// Links that lead away from a page which could not be opened again, or which holds unsaved rounds.
import { confirmed } from "../../dialog.js";
import { toast } from "../../dom.js";
import { _ } from "../../i18n.js";
import { storageWorks } from "../../phone-storage.js";
import { currentEntry, hasTaps } from "../entry/entry.js";
import { waitingIds } from "./games.js";
import { goToPocket } from "./offline-links.js";
import { isPocket, state } from "./state.js";

export const wouldLoseRounds = () =>
  !storageWorks() && (waitingIds().length > 0 || hasTaps(currentEntry()));

/** The pocket page stands in for some pages. */
export async function goWithoutServer(place) {
  if (isPocket && place) return location.assign(place);
  if (!place || !(await goToPocket(place)))
    toast(_("That page needs the server. Stay here, and play on."));
}

let isAgreed = false;

async function followLink(event) {
  const link = event.target.closest("a[href^='/']");
  if (!link) return;
  // A service worker opens what it can by itself.
  if (state.connection === "lost" && (isPocket || !navigator.serviceWorker?.controller)) {
    event.preventDefault();
    link.closest("dialog")?.close();
    const places = { "/": "#", "/games/new": "#new", "/rules": `#rules=${state.id ?? ""}` };
    return goWithoutServer(places[link.pathname]);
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
