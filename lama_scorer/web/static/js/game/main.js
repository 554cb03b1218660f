// The game page: draws whichever screen applies, and keeps it in step with the server.
import { fill, toast } from "../dom.js";
import { _ } from "../i18n.js";
import { installForOffline } from "../install.js";
import { storageWorks } from "../phone-storage.js";
import { nextRoundTask, showEditor, showSaving } from "./editor.js";
import { closeEntry, currentEntry, hasTaps, isForNextRound, shareTaps } from "./entry.js";
import { followGame } from "./following.js";
import { receiveHandover } from "./handover.js";
import { notices } from "./notices.js";
import { keepAwake, keepPolling } from "./polling.js";
import { stopRevising, undoLastRound } from "./revising.js";
import { announceNews, showScores } from "./scores.js";
import {
  changed,
  mayScore,
  onChange,
  pausedRound,
  shownGame,
  state,
  waitingRounds,
} from "./state.js";
import { refresh, sendWaitingRounds } from "./sync.js";

let isEditing = false;

function editorTask(game) {
  const entry = currentEntry();
  const isEntering = mayScore && entry?.isOpen && isForNextRound(entry, game) && !pausedRound();
  return state.revision ?? (isEntering ? nextRoundTask(entry) : null);
}

function switchScreen() {
  document.body.classList.toggle("editing", isEditing);
  document.getElementById("scores").hidden = isEditing;
  document.querySelector(isEditing ? "#editor h1" : "#title").focus({ preventScroll: true });
  scrollTo(0, 0);
  // So that the phone's back button closes the editor, and not the game.
  if (isEditing && !history.state) history.pushState("editing", "");
}

function render() {
  if (state.isSaving) return showSaving();
  const game = shownGame();
  const task = editorTask(game);
  showEditor(task);
  showScores(game);
  // In the editor a notice would move the keys under a finger, so only bad news is shown there.
  const isAlarming = state.connection === "signed-out";
  fill(document.getElementById("notices"), (!task || isAlarming) && notices(game));
  if (isEditing !== Boolean(task)) {
    isEditing = Boolean(task);
    switchScreen();
  }
  announceNews(game);
}

const holdsUnsaved = () => waitingRounds().length > 0 || hasTaps(currentEntry());

async function poll() {
  keepAwake(shownGame().status === "active");
  const isOutdated = await refresh();
  if (state.connection === "open") {
    sendWaitingRounds();
    shareTaps();
  }
  const isBusy = isEditing || waitingRounds().length > 0 || document.querySelector("dialog");
  if (isOutdated && !isBusy && (storageWorks() || !holdsUnsaved())) location.reload();
  return state.connection !== "signed-out";
}

/** Without a service worker, a page that is left cannot be opened again until the server is back. */
function stayWhileOffline(event) {
  const leaves = event.target.closest("a[href^='/']");
  if (!leaves || state.connection !== "lost" || navigator.serviceWorker?.controller) return;
  event.preventDefault();
  toast(_("That page needs the server. Stay here, and play on."));
}

document.addEventListener("click", stayWhileOffline);
document.getElementById("undo").addEventListener("click", undoLastRound);
addEventListener("storage", render);
addEventListener(
  "popstate",
  () => !history.state && (state.revision ? stopRevising() : closeEntry()),
);
addEventListener(
  "beforeunload",
  (event) => !storageWorks() && holdsUnsaved() && event.preventDefault(),
);

onChange(followGame);
onChange(render);
changed();
keepPolling(poll, () => waitingRounds().length > 0 && !pausedRound());
receiveHandover();
installForOffline();
