// Runs on every page but a game's. It sends forms and waiting games, and keeps the page current.
import { call, pageUrl } from "../api.js";
import { byId, toast } from "../dom.js";
import { hasEdits, sendFormsToApi } from "../forms.js";
import { queueOf } from "../game/sync/games.js";
import { forgetGroup } from "../game/sync/group.js";
import { goOffline, offlinePlace } from "../game/sync/offline-links.js";
import { hasWorkToSend, onSent, savedLine, sendWaiting } from "../game/sync/sending.js";
import { _ } from "../i18n.js";
import { installForOffline } from "../offline/install.js";
import { store } from "../phone-storage.js";

const PATIENCE_MS = 2000;
const RETRY_MS = 2000;

/** A button with data-copy="<id>" copies the text of that field. */
function copy(event) {
  const id = event.target.closest("[data-copy]")?.dataset.copy;
  if (!id) return;
  const field = byId(id);
  field.focus();
  field.setSelectionRange(0, field.value.length);
  // The clipboard API does not exist over plain http.
  toast(document.execCommand("copy") ? _("Copied.") : _("The text is selected: copy it now."));
}

/** Back shows a page as it was left, whatever has been corrected since. */
async function refreshIfRestored(event) {
  const isRestored =
    event.persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (!isRestored || !document.documentElement.dataset.group || hasEdits()) return;
  if (!(await call("GET", "/health")).ok || hasEdits()) return;
  stayWithGroup();
  location.reload();
}

/** Another tab may switch the phone to another group while this one is out of sight. */
function stayWithGroup() {
  history.replaceState(history.state, "", pageUrl(location.href));
}

/** A form that is sent by GET replaces the whole query of its address. */
function nameGroup(event) {
  const { group } = document.documentElement.dataset;
  if (group && event.target.method === "get") event.formData.set("group", group);
}

/** A form with data-forgets="<group id>" takes that group's names off the phone. */
function forget({ target }) {
  if (target.dataset.forgets) forgetGroup(target.dataset.forgets);
}

/** If the server is gone, a link to a game leads to the offline page, not the browser's error. */
async function openGame(event) {
  const link = event.target.closest("a[href^='/games/']");
  const place = link && offlinePlace(link);
  const isPlainTap = !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey);
  if (!place || !isPlainTap) return;
  event.preventDefault();
  const { status, unreachable, data } = await call("GET", "/health", { timeout: PATIENCE_MS });
  if (unreachable && (await goOffline(place))) return;
  if (status) location.assign(link.href);
  else toast(data.detail);
}

const arriving = new Set();

/** The page was drawn before these games came in, so it is loaded again unless it is in use. */
function showArrivals({ answer }) {
  if (answer.ok) arriving.add(answer.data.id);
  const saved = [...arriving].filter((id) => !queueOf(id).length);
  if (!saved.length || hasWorkToSend()) return;
  arriving.clear();
  if (hasEdits() || document.querySelector("dialog[open]")) return toast(savedLine(saved.length));
  store("done", savedLine(saved.length));
  stayWithGroup();
  location.reload();
}

let retryTimer;

/** These pages do not poll, so games that could not be sent would wait until the next page opens. */
function retryIfUnreachable({ answer }) {
  clearTimeout(retryTimer);
  if (answer.unreachable) retryTimer = setTimeout(sendWaiting, RETRY_MS);
}

onSent(showArrivals);
onSent(retryIfUnreachable);
document.addEventListener("click", openGame);
document.addEventListener("click", copy);
document.addEventListener("sent", forget);
document.addEventListener("formdata", nameGroup);
document.addEventListener("visibilitychange", stayWithGroup);
addEventListener("pageshow", refreshIfRestored);
sendFormsToApi();
installForOffline();
