// The page of one game. Without the server it also shows the games that follow, as #game=<id>.

import { wouldLoseRounds } from "../game/entry/leaving.js";
import { start } from "../game/lookup.js";
import { lastingId, remember, savedGame } from "../game/sync/games.js";
import { isFromNewRelease } from "../game/sync/polling.js";
import { gamePath, isOnServer, queue, state } from "../game/sync/state.js";
import { isEditing, runTable } from "./table.js";

const group = document.documentElement.dataset.group;

function chosenId() {
  const named = new URLSearchParams(location.hash.slice(1)).get("game");
  if (named && savedGame(lastingId(named))) return named;
  if (!savedGame(start.game.id)) remember(start.game, group);
  return start.game.id;
}

let isLeaving = false;

/** Once nobody is busy, loads a new release, or the server's page of a game that began offline. */
function afterPoll(answer) {
  const isBusy = isEditing() || queue().length > 0 || document.querySelector("dialog, .toast");
  if (isLeaving || isBusy || wouldLoseRounds() || !isOnServer()) return;
  isLeaving = state.id !== start.game.id || isFromNewRelease(answer);
  if (state.id !== start.game.id) location.replace(gamePath());
  else if (isLeaving) location.reload();
}

// A page from the browser's cache may hold an older draft of the same version.
if (savedGame(start.game.id)?.version !== start.game.version) remember(start.game, group);
addEventListener("pageshow", () => (isLeaving = false));
runTable({ chosenId, afterPoll });
