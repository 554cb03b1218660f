// The games around the shown one: the night's tally, the game before, the rematch, and the
// tables to which its players have gone on.
import { call, pageUrl } from "../../api.js";
import { ask, tell } from "../../dialog.js";
import { afterDoubleTap, el } from "../../dom.js";
import { _, listed, ngettext } from "../../i18n.js";
import { nameQuery, seatedIn } from "../lookup.js";
import { gameAsShown, isOffline, lastingId, newGame, savedGames, startOffline } from "./games.js";
import { refreshGames, storedGroup } from "./group.js";
import { isLockedOut, newGameBody } from "./sending.js";
import {
  addressOf,
  adoptAnswer,
  changed,
  gameGroup,
  isOnServer,
  noteConnection,
  queue,
  refreshGame,
  state,
} from "./state.js";

const PATIENCE_MS = 3000;
const OTHER_GAMES_POLL_MS = 3000;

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

let tonightEtag = null;

async function refreshTonight() {
  const options = { etag: tonightEtag, group: gameGroup(), timeout: PATIENCE_MS };
  const answer = await call("GET", "/tonight", options);
  if (!answer.ok) return;
  [state.tonight, tonightEtag] = [answer.data, answer.headers.get("ETag")];
  changed();
}

/** On a club night, `{player, next}` for each of a game's players who sits in another game now. */
export function nextTables(game) {
  if (state.tonight?.date !== game.night) return [];
  const { games, next_tables: gameIds } = state.tonight;
  const isElsewhere = ({ next }) =>
    next && (next.table || game.table) && ![game.id, rematchOf(game)].includes(next.id);
  return seatedIn(game)
    .map((player) => ({ player, next: games.find(({ id }) => id === gameIds[player.id]) }))
    .filter(isElsewhere);
}

/** Says who is playing elsewhere, and offers a game for the rest. */
async function explainRefusal(game, detail) {
  const busy = nextTables(game).map(({ player }) => player.id);
  const names = seatedIn(game)
    .filter(({ id }) => busy.includes(id))
    .map(({ name }) => name);
  const free = seatedIn(game).filter(({ id }) => !busy.includes(id));
  const text = ngettext(
    "%(names)s is playing at another table.",
    "%(names)s are playing at other tables.",
    names.length,
    { names: listed(names) },
  );
  const path = await ask({
    title: _("No rematch just now"),
    body: el("p", {}, names.length ? text : detail),
    choices: [
      free.length > 0 && {
        label: _("New game with those who are free"),
        value: `/games/new?${nameQuery(free)}`,
        kind: "primary",
      },
      { label: _("See all tables"), value: "/club-night" },
    ],
    dismiss: _("Close"),
  });
  if (!path) return;
  await afterDoubleTap();
  location.assign(pageUrl(path));
}

let isStarting = false;

/** Without the server, or before it knows that the game is over, the rematch begins on the phone. */
export async function startRematch(game) {
  if (isStarting) return;
  const { edition, house_rules, location: place, table } = game;
  const players = seatedIn(game).map(({ id, name, colour }) => ({ id, name, colour }));
  const details = { players, edition, house_rules, location: place, table, rematch_of: game.id };
  const rematch = newGame(storedGroup(gameGroup()), details);
  if (isOnServer() && !queue().length) {
    isStarting = true;
    const body = newGameBody(rematch);
    const answer = await call("POST", "/games", { body, timeout: PATIENCE_MS });
    await afterDoubleTap();
    isStarting = false;
    noteConnection(answer);
    adoptAnswer(answer);
    if (answer.ok) return location.assign(addressOf(answer.data.id));
    if (answer.data.code === "playing_elsewhere") {
      await refreshTonight();
      return explainRefusal(game, answer.data.detail);
    }
    if (!answer.unreachable && !isLockedOut(answer)) return tell(_("Rematch"), answer.data.detail);
  }
  if (nextTables(game).length) return explainRefusal(game);
  location.assign(addressOf(rematchOf(game) ?? startOffline(rematch, gameGroup())));
}

let fetchedFor = null;
let othersPolledAt = 0;

/** The tally changes when this game ends, or when the one before it is corrected or reopened. */
export async function refreshNight() {
  const { id, status, night, rematch_of, rematch_id } = state.saved;
  const occasion = [id, status, night, rematch_id].join();
  if (occasion !== fetchedFor) {
    fetchedFor = occasion;
    if (!(await refreshGames(gameGroup(), night))) fetchedFor = null;
    changed();
  } else if (Date.now() - othersPolledAt > OTHER_GAMES_POLL_MS) {
    othersPolledAt = Date.now();
    if (status !== "active") await refreshTonight();
    if (rematch_of && !isOffline(rematch_of)) await refreshGame(rematch_of);
  }
}
