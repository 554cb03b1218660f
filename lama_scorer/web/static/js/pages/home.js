// On the home page: what waits on this phone, its own games, and which table is its player's.
import { byId, el, fill } from "../dom.js";
import { isOffline, ownIds, waitingIds } from "../game/sync/games.js";
import { OFFLINE_PAGE } from "../game/sync/offline-links.js";
import { onSent } from "../game/sync/sending.js";
import { waitingList } from "../game/sync/waiting-list.js";
import { _ } from "../i18n.js";
import { read } from "../phone-storage.js";

const addressOf = (id) => (isOffline(id) ? `${OFFLINE_PAGE}#game=${id}` : `/games/${id}`);

function showWaiting() {
  const own = el(
    "a",
    { class: "button link", href: `${OFFLINE_PAGE}#own` },
    _("This phone’s own games"),
  );
  const waiting = waitingList(waitingIds(), addressOf);
  fill(byId("waiting-elsewhere"), waiting, ownIds().length > 0 && own);
}

/** On a club night, the main button leads to the game in which this phone's player sits. */
function continueAtOwnTable() {
  const me = read(`me:${document.documentElement.dataset.group}`);
  const game = me && document.querySelector(`#in-progress [data-players~="${me}"]`);
  if (game) byId("continue")?.setAttribute("href", game.href);
}

addEventListener("storage", showWaiting);
onSent(showWaiting);
showWaiting();
continueAtOwnTable();
