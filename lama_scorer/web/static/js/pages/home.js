// On the home page: what waits on this phone, and a new game even if the server has gone.
import { call } from "../api.js";
import { fill, toast } from "../dom.js";
import { isKept, waitingIds } from "../game/sync/games.js";
import { goToPocket } from "../game/sync/offline-links.js";
import { onSent, sendWaiting } from "../game/sync/sending.js";
import { waitingList } from "../game/sync/waiting-list.js";
import { _, ngettext } from "../i18n.js";
import { store } from "../phone-storage.js";

const PATIENCE_MS = 2000;
const addressOf = (id) => (isKept(id) ? `/pocket#game=${id}` : `/games/${id}`);

function showWaiting() {
  fill(document.getElementById("waiting-elsewhere"), waitingList(waitingIds(), addressOf));
}

/** The page was drawn before these games came in. */
async function showArrivals() {
  const waiting = waitingIds();
  await sendWaiting();
  const count = waiting.filter((id) => !waitingIds().includes(id)).length;
  if (!count) return;
  store("done", ngettext("%(num)s game has been saved.", "%(num)s games have been saved.", count));
  location.reload();
}

async function openNewGame(event) {
  event.preventDefault();
  const { href } = event.currentTarget;
  const { status, unreachable } = await call("GET", "/health", { timeout: PATIENCE_MS });
  if (unreachable && (await goToPocket("#new"))) return;
  if (status) location.assign(href);
  else toast(_("The server cannot be reached. Check the Wi-Fi, then try again."));
}

document.getElementById("new-game-link")?.addEventListener("click", openNewGame);
addEventListener("storage", showWaiting);
onSent(showWaiting);
showWaiting();
showArrivals();
