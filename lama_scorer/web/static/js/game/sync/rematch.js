// The games around the shown one: the night's tally, the game before, and the rematch.
import { write } from "../../api.js";
import { tell } from "../../dialog.js";
import { _ } from "../../i18n.js";
import { seatedIn } from "../lookup.js";
import { withQueue } from "../replay.js";
import { adoptAnswer, noteConnection, refreshGame } from "./connection.js";
import { isKept, keepGame, lastingId, queueOf, savedGame, savedGames } from "./games.js";
import { refreshGames, storedGroup } from "./group.js";
import { isLockedOut } from "./sending.js";
import { addressOf, changed, gameGroup, gamePath, isOnServer, queue, state } from "./state.js";

const PATIENCE_MS = 3000;
const EARLIER_GAME_POLL_MS = 3000;

const asShown = (game) => game && withQueue(game, queueOf(game.id));

/** The group's games on this phone, as their tables see them. */
export const gamesOnPhone = () => savedGames(gameGroup()).map(asShown);
export const gameBefore = (game) => game.rematch_of && asShown(savedGame(game.rematch_of));

/** The id of a game's rematch, on the server or on this phone. */
export function rematchOf(game) {
  const isKeptRematch = (other) => other.rematch_of === game.id && isKept(other.id);
  const id = savedGames(gameGroup()).find(isKeptRematch)?.id ?? game.rematch_id;
  return id && lastingId(id);
}

function keepRematch(game) {
  const { id, edition, house_rules, location, table } = game;
  const players = seatedIn(game).map((player) => ({
    id: player.isRenamed ? undefined : player.id,
    name: player.name,
  }));
  const group = storedGroup(gameGroup()) ?? { id: gameGroup() };
  return keepGame(group, { players, edition, house_rules, location, table, rematch_of: id });
}

let isStarting = false;

/** Without the server, or before it knows that the game is over, the rematch begins on the phone. */
export async function startRematch(game) {
  if (isStarting) return;
  if (isOnServer() && !queue().length) {
    isStarting = true;
    const answer = await write("POST", `${gamePath()}/rematch`, { timeout: PATIENCE_MS });
    isStarting = false;
    noteConnection(answer);
    adoptAnswer(answer);
    if (answer.ok) return location.assign(addressOf(answer.data.id));
    if (!answer.unreachable && !isLockedOut(answer)) return tell(_("Rematch"), answer.data.detail);
  }
  location.assign(addressOf(rematchOf(game) ?? keepRematch(game)));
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
    if (!isKept(rematch_of)) await refreshGame(rematch_of);
  }
}
