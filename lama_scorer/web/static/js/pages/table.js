// A game's standings on the screen, kept in step with the server. The game page and the offline
// page both run this, and then pages/editing.js.
import { toast } from "../dom.js";
import { undo } from "../game/entry/corrections.js";
import { shareTaps } from "../game/entry/entry.js";
import { followGame } from "../game/entry/following.js";
import { guardLeaving } from "../game/entry/leaving.js";
import { announceNews, showScores } from "../game/standings/scores.js";
import { refresh } from "../game/sync/connection.js";
import { lastingId, queueOf, savedGame } from "../game/sync/games.js";
import { keepAwake, keepPolling } from "../game/sync/polling.js";
import { refreshNight } from "../game/sync/rematch.js";
import { hasWorkToSend, onSent, savedLine, sendWaiting } from "../game/sync/sending.js";
import { changed, isOnServer, onChange, shownGame, state } from "../game/sync/state.js";

export const isEditing = () => document.body.classList.contains("editing");

/** `game` is null where the offline page shows something else. */
export function showStandings(game) {
  document.getElementById("table").hidden = !game;
  if (!game) return;
  showScores(game);
  announceNews(game);
}

let draw = showStandings;

/** From now on `drawGame(game)` draws the screen. */
export function drawWith(drawGame) {
  draw = drawGame;
  changed();
}

/** Says when games have gone in. A round of the shown game that goes in is no news. */
function tellOfArrivals() {
  const arriving = new Set();
  onSent(({ id, request, answer }) => {
    if (!answer.ok) return;
    if (request.kind === "start" || id !== state.id) arriving.add(answer.data.id);
    const saved = [...arriving].filter((some) => !queueOf(some).length);
    if (!saved.length || hasWorkToSend()) return;
    if (!isEditing()) toast(savedLine(saved.length));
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

  document.getElementById("undo").addEventListener("click", undo);
  addEventListener("storage", changed);
  guardLeaving();
  tellOfArrivals();
  onChange(followAddress);
  onChange(() => draw(state.id && shownGame()));
  changed();
  return keepPolling(poll, hasWorkToSend);
}
