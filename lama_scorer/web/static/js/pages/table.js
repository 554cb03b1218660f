// A game on the screen: draws the scores or the editor, and keeps them in step with the server.
// The game page and the offline page both run this. It alone imports what the first screen does not
// need: the editor, the decisions, the menu and the shared picture.
import { fill, toast } from "../dom.js";
import { decisionPanel } from "../game/decisions/panel.js";
import { stopCorrecting, undo } from "../game/entry/corrections.js";
import { focusNextField, showEditor, showSaving } from "../game/entry/editor.js";
import { closeEntry, currentEntry, isForNextRound, shareTaps } from "../game/entry/entry.js";
import { followGame } from "../game/entry/following.js";
import { guardLeaving } from "../game/entry/leaving.js";
import { askInvitedPhone, nextRoundTask } from "../game/entry/next-round.js";
import { showMenu } from "../game/standings/menu.js";
import { notices } from "../game/standings/notices.js";
import { announceNews, showScores } from "../game/standings/scores.js";
import { refresh } from "../game/sync/connection.js";
import { lastingId, queueOf, savedGame } from "../game/sync/games.js";
import { keepAwake, keepPolling } from "../game/sync/polling.js";
import { refreshNight } from "../game/sync/rematch.js";
import { hasWorkToSend, onSent, savedLine, sendWaiting } from "../game/sync/sending.js";
import {
  changed,
  isOnServer,
  mayScore,
  onChange,
  pausedRequest,
  shownGame,
  state,
} from "../game/sync/state.js";
import { shareGame } from "../history/share.js";

const part = (id) => document.getElementById(id);
const EDITING = "editing";

export let isEditing = false;
let isGoingBack = false;

function editorTask(game) {
  const entry = currentEntry();
  const isEntering = mayScore() && entry?.isOpen && isForNextRound(entry, game) && !pausedRequest();
  return state.correction ?? (isEntering ? nextRoundTask(entry) : null);
}

function switchScreen() {
  document.body.classList.toggle("editing", isEditing);
  part("scores").hidden = isEditing;
  document.querySelector(isEditing ? "#editor h1" : "#title").focus({ preventScroll: true });
  scrollTo(0, 0);
  focusNextField();
}

/** The editor has a place in the history just while it is open, so that Back closes it. */
function keepHistoryInStep() {
  if (isGoingBack || isEditing === (history.state === EDITING)) return;
  isGoingBack = !isEditing;
  if (isEditing) history.pushState(EDITING, "");
  else history.back();
}

function render() {
  if (state.isSaving) return showSaving();
  const game = state.id && shownGame();
  const task = game && editorTask(game);
  part("table").hidden = !game;
  showEditor(task);
  if (game) {
    showScores(game);
    // In the editor a notice would move the keys under a finger, so only bad news is shown there.
    const isAlarming = state.connection === "signed-out";
    const decision = pausedRequest() && decisionPanel(pausedRequest());
    fill(part("notices"), (!task || isAlarming) && notices(game, decision));
    announceNews(game);
  }
  if (isEditing !== Boolean(task)) {
    isEditing = Boolean(task);
    switchScreen();
  }
  keepHistoryInStep();
}

/** Says when games have gone in. A round of the shown game that goes in is no news. */
function tellOfArrivals() {
  const arriving = new Set();
  onSent(({ id, request, answer }) => {
    if (!answer.ok) return;
    if (request.kind === "start" || id !== state.id) arriving.add(answer.data.id);
    const saved = [...arriving].filter((some) => !queueOf(some).length);
    if (!saved.length || hasWorkToSend()) return;
    if (!isEditing) toast(savedLine(saved.length));
    for (const some of saved) arriving.delete(some);
  });
}

/**
 * `chosenId()` is the game that the address names, if any. `afterPoll(answer)` lets the page
 * do more while the server is there. Returns a function that polls at once.
 */
export function runTable({ chosenId, afterPoll }) {
  function followAddress() {
    const id = lastingId(chosenId());
    const shownId = savedGame(id) ? id : null;
    if (shownId !== state.id) {
      Object.assign(state, { id: shownId, correction: null, overtakenRound: null });
      scrollTo(0, 0);
    }
    if (state.id) followGame();
  }

  let address = location.hash;
  function followHistory() {
    const leftEditor = !isGoingBack && isEditing && location.hash === address && !history.state;
    [address, isGoingBack] = [location.hash, false];
    if (!leftEditor) changed();
    else if (state.correction) stopCorrecting();
    else closeEntry();
  }

  let isResting = false;
  async function poll() {
    keepAwake(Boolean(state.id) && shownGame().status === "active");
    // After a rest, the new link may have been opened in another tab.
    if (isResting) state.connection = "lost";
    const answer = await refresh();
    isResting = state.connection === "signed-out";
    if (state.connection !== "open") return !isResting;
    sendWaiting();
    shareTaps();
    if (state.id && isOnServer()) refreshNight();
    afterPoll(answer);
  }

  part("undo").addEventListener("click", undo);
  part("share").addEventListener("click", () => shareGame(shownGame()));
  part("more").addEventListener("click", showMenu);
  addEventListener("storage", changed);
  addEventListener("popstate", followHistory);
  addEventListener("hashchange", followHistory);
  guardLeaving();
  tellOfArrivals();
  onChange(followAddress);
  onChange(render);
  changed();
  askInvitedPhone();
  return keepPolling(poll, hasWorkToSend);
}
