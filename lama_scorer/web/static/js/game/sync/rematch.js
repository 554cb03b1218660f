// The games around the shown one: the night's tally, the game before, and the rematch.
import { call } from "../../api.js";
import { tell } from "../../dialog.js";
import { afterDoubleTap } from "../../dom.js";
import { _ } from "../../i18n.js";
import { seatedIn } from "../lookup.js";
import { adoptAnswer, noteConnection, refreshGame } from "./connection.js";
import { gameAsShown, isOffline, lastingId, newGame, savedGames, startOffline } from "./games.js";
import { refreshGames, storedGroup } from "./group.js";
import { isLockedOut, openingOf } from "./sending.js";
import { addressOf, changed, gameGroup, isOnServer, queue, state } from "./state.js";

const PATIENCE_MS = 3000;
const EARLIER_GAME_POLL_MS = 3000;

/** The group's games on this phone, as their tables see them. */
export const gamesOnPhone = () => savedGames(gameGroup()).map(({ id }) => gameAsShown(id));
export const gameBefore = (game) => game.rematch_of && gameAsShown(lastingId(game.rematch_of));

/** The id of a game's rematch, on the server or on this phone. */
export function rematchOf(game) {
  const isOfflineRematch = (other) =>
    isOffline(other.id) && lastingId(other.rematch_of) === game.id;
  const id = savedGames(gameGroup()).find(isOfflineRematch)?.id ?? game.rematch_id;
  return id && lastingId(id);
}

let isStarting = false;

/** Without the server, or before it knows that the game is over, the rematch begins on the phone. */
export async function startRematch(game) {
  if (isStarting) return;
  const { edition, house_rules, location: place, table } = game;
  const players = seatedIn(game).map(({ id, name }) => ({ id, name }));
  const details = { players, edition, house_rules, location: place, table, rematch_of: game.id };
  const rematch = newGame(storedGroup(gameGroup()), details);
  if (isOnServer() && !queue().length) {
    isStarting = true;
    const body = openingOf(rematch);
    const answer = await call("POST", "/games", { body, timeout: PATIENCE_MS });
    await afterDoubleTap();
    isStarting = false;
    noteConnection(answer);
    adoptAnswer(answer);
    if (answer.ok) return location.assign(addressOf(answer.data.id));
    if (!answer.unreachable && !isLockedOut(answer)) return tell(_("Rematch"), answer.data.detail);
  }
  location.assign(addressOf(rematchOf(game) ?? startOffline(rematch, gameGroup())));
}

let fetchedFor = null;
let earlierPolledAt = 0;

/** The tally changes when this game ends, or when the one before it is corrected or reopened. */
export async function refreshNight() {
  const { id, status, night, rematch_of, rematch_id } = state.saved;
  const occasion = [id, status, night, rematch_id].join();
  if (occasion !== fetchedFor) {
    fetchedFor = occasion;
    if (!(await refreshGames(gameGroup(), night))) fetchedFor = null;
    changed();
  } else if (rematch_of && Date.now() - earlierPolledAt > EARLIER_GAME_POLL_MS) {
    earlierPolledAt = Date.now();
    if (!isOffline(rematch_of)) await refreshGame(rematch_of);
  }
}
