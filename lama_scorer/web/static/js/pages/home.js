// On the home page: what waits on this phone.
import { fill } from "../dom.js";
import { isOffline, waitingIds } from "../game/sync/games.js";
import { OFFLINE_PAGE } from "../game/sync/offline-links.js";
import { onSent } from "../game/sync/sending.js";
import { waitingList } from "../game/sync/waiting-list.js";

const addressOf = (id) => (isOffline(id) ? `${OFFLINE_PAGE}#game=${id}` : `/games/${id}`);

function showWaiting() {
  fill(document.getElementById("waiting-elsewhere"), waitingList(waitingIds(), addressOf));
}

addEventListener("storage", showWaiting);
onSent(showWaiting);
showWaiting();
