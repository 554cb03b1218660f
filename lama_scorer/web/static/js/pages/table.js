// Shows a game's standings, and polls the server for changes. The game page and the offline
// page both run this, and then pages/editing.js.
import { byId, toast } from "../dom.js";
import { shareTaps } from "../game/entry/entry.js";
import { followGame } from "../game/entry/following.js";
import { guardLeaving } from "../game/entry/leaving.js";
import { announceNews, showScores } from "../game/standings/scores.js";
import { lastingId, queueOf, savedGame } from "../game/sync/games.js";
import { keepAwake, keepPolling } from "../game/sync/polling.js";
import { refreshNight } from "../game/sync/rematch.js";
import { hasWorkToSend, onSent, savedLine, sendWaiting } from "../game/sync/sending.js";
import { changed, isOnServer, onChange, refresh, shownGame, state } from "../game/sync/state.js";

export const isEditing = () => document.body.classList.contains("editing");

/** `game` is null where the offline page shows something else. */
export function showStandings(game) {
  byId("table").hidden = !game;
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

/** Says when waiting games have been saved. It says nothing about single rounds of the shown game. */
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
    // Polling stopped because the key was refused, but another tab may have opened a new link since.
    if (isResting) state.connection = "lost";
    const answer = await refresh();
    isResting = state.connection === "signed-out";
    if (state.connection !== "open") return !isResting;
    sendWaiting();
    shareTaps();
    if (state.id && isOnServer()) refreshNight();
    afterPoll(answer);
  }

  addEventListener("storage", changed);
  guardLeaving();
  tellOfArrivals();
  onChange(followAddress);
  onChange(() => draw(state.id && shownGame()));
  changed();
  return keepPolling(poll, hasWorkToSend);
}
