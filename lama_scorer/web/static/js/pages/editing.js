// What a game's page needs beyond its first screen: the editor, the table of rounds, the decisions,
// the menu and the shared picture. It is a script of its own, so that the standings do not wait for it.
import { byId, fill } from "../dom.js";
import { decisionPanel } from "../game/decisions/panel.js";
import { mayCorrect, stopCorrecting, undo } from "../game/entry/corrections.js";
import { focusNextField, showEditor, showSaving } from "../game/entry/editor.js";
import { closeEntry, currentEntry, isForNextRound } from "../game/entry/entry.js";
import { askInvitedPhone, nextRoundTask } from "../game/entry/next-round.js";
import { showMenu } from "../game/standings/menu.js";
import { notices } from "../game/standings/notices.js";
import { roundsTable } from "../game/standings/rounds-table.js";
import { changed, mayScore, pausedRequest, shownGame, state } from "../game/sync/state.js";
import { shareGame } from "../history/share.js";
import { drawWith, isEditing, showStandings } from "./table.js";

const EDITING = "editing";

let isGoingBack = false;
let address = location.hash;

function editorTask(game) {
  const entry = currentEntry();
  const isEntering = mayScore() && entry?.isOpen && isForNextRound(entry, game) && !pausedRequest();
  return state.correction ?? (isEntering ? nextRoundTask(entry) : null);
}

function switchScreen(toEditor) {
  document.body.classList.toggle("editing", toEditor);
  byId("scores").hidden = toEditor;
  document.querySelector(toEditor ? "#editor h1" : "#title").focus({ preventScroll: true });
  scrollTo(0, 0);
  focusNextField();
}

/** The editor has a place in the history just while it is open, so that Back closes it. */
function keepHistoryInStep() {
  if (isGoingBack || isEditing() === (history.state === EDITING)) return;
  isGoingBack = !isEditing();
  if (isEditing()) history.pushState(EDITING, "");
  else history.back();
}

function followHistory() {
  const leftEditor = !isGoingBack && isEditing() && location.hash === address && !history.state;
  [address, isGoingBack] = [location.hash, false];
  if (!leftEditor) changed();
  else if (state.correction) stopCorrecting();
  else closeEntry();
}

function draw(game) {
  if (state.isSaving) return showSaving();
  const task = game && editorTask(game);
  showEditor(task);
  showStandings(game);
  if (game) {
    fill(byId("rounds-table"), roundsTable(game));
    byId("rounds").hidden = !game.rounds.length;
    byId("undo").hidden = !mayCorrect() || !(game.rounds.length || game.ending);
    // In the editor a notice would move the keys under a finger, so only bad news is shown there.
    const isAlarming = state.connection === "signed-out";
    const decision = pausedRequest() && decisionPanel(pausedRequest());
    fill(byId("notices"), (!task || isAlarming) && notices(game, decision));
  }
  if (isEditing() !== Boolean(task)) switchScreen(Boolean(task));
  keepHistoryInStep();
}

/** Call this after `runTable`. */
export function allowEditing() {
  byId("undo").addEventListener("click", undo);
  byId("share").addEventListener("click", () => shareGame(shownGame()));
  byId("more").addEventListener("click", showMenu);
  addEventListener("popstate", followHistory);
  addEventListener("hashchange", followHistory);
  drawWith(draw);
  askInvitedPhone();
}
