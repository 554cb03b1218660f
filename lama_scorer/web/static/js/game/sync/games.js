// The games on this phone: those last seen on the server, and offline games, which began here and
// have not reached it, or have no group to go to. All is read afresh each time, because another tab may share it.
import { randomKey } from "../../api.js";
import { namesAfter, read, readShared, storageWorks, store } from "../../phone-storage.js";
import { inOrderOfPlay, instantOf, nightOf } from "../nights.js";
import { withQueue } from "../replay.js";
import { amend, isOwnQueue, newRequest, startOf } from "./queue.js";
import { convertReleasedQueues } from "./released.js";

const REMEMBERED_MS = 7 * 24 * 60 * 60 * 1000;
const MOST_REMEMBERED = 100;

// Own games are stored under a name of their own, so that they are never sent or listed as waiting.
export const queueOf = (id) => read(`queue:${id}`) ?? readShared(`own:${id}`) ?? [];

export function changeQueue(id, change) {
  const queue = change(queueOf(id));
  const [part, other] = isOwnQueue(queue) ? ["own", "queue"] : ["queue", "own"];
  store(`${part}:${id}`, queue.length ? queue : null);
  // In a full browser the new value lasts only as long as the page, so the old one stays.
  if (storageWorks() || !queue.length) store(`${other}:${id}`, null);
}

/** `{game, group, etag, seenAt}`, or `{movedTo}` for an offline game that was counted as another. */
const recordOf = (id) => startOf(queueOf(id)) ?? read(`game:${id}`);

/** The game without what waits: as the server has it, or as it began on this phone. */
export const savedGame = (id) => recordOf(id)?.game;
/** The game as the server last showed it, even while its start still waits here. */
export const gameOnServer = (id) => read(`game:${id}`)?.game;
export const groupOf = (id) => recordOf(id)?.group ?? null;
export const etagOf = (id) => recordOf(id)?.etag;
export const lastingId = (id) => recordOf(id)?.movedTo ?? id;
export const isOffline = (id) => Boolean(startOf(queueOf(id)));

/** An own game began here without a group. It waits for nothing, and is never sent or forgotten. */
export const isOwn = (id) => isOwnQueue(queueOf(id));
export const ownIds = () => namesAfter("own:").filter(isOwn).sort();

// A phone may hold hundreds of own games, and every tap draws the night's tally afresh.
const replayed = new WeakMap();

export function gameAsShown(id) {
  const [saved, queue] = [savedGame(id), queueOf(id)];
  if (saved && !replayed.has(queue)) replayed.set(queue, withQueue(saved, queue));
  return replayed.get(queue);
}

/** Stores a game from the server. An earlier version is accepted only from a poll, which has an `etag`. */
export function remember(game, group, etag) {
  const known = read(`game:${game.id}`);
  if (!etag && known?.game?.version > game.version) return;
  store(`game:${game.id}`, { game, group: group ?? known?.group, etag, seenAt: Date.now() });
}

export function forget(id) {
  for (const part of ["game", "queue", "own", "entry"]) store(`${part}:${id}`, null);
}

export function forgetOldGames() {
  const seen = namesAfter("game:").map((id) => ({ id, at: read(`game:${id}`).seenAt }));
  for (const [place, { id, at }] of seen.sort((one, other) => other.at - one.at).entries()) {
    const isOld = Date.now() - at > REMEMBERED_MS || place >= MOST_REMEMBERED;
    if (isOld && !queueOf(id).length && !read(`entry:${id}`)) forget(id);
  }
}

/** Lists a group's games, oldest first. Without a group, it lists the phone's own games. */
export function savedGames(group) {
  if (!group) return ownIds().map(savedGame).sort(inOrderOfPlay);
  const ids = new Set([...namesAfter("game:"), ...namesAfter("queue:")]);
  const records = [...ids].map(recordOf).filter((record) => record?.game);
  // The first release did not note the group of a game that it had seen.
  const ofGroup = records.filter((record) => (record.group ?? group) === group);
  return ofGroup.map((record) => record.game).sort(inOrderOfPlay);
}

/** Lists the games of all groups that have waiting requests, oldest first, as ids start with a time. */
export const waitingIds = () => namesAfter("queue:").sort();

export function newGameId() {
  const latest = [...ownIds(), ...waitingIds().filter(isOffline)].sort().at(-1) ?? "0";
  const microseconds = Math.max(Date.now() * 1000, Number.parseInt(latest.slice(0, 13), 16) + 1);
  return microseconds.toString(16).padStart(13, "0") + randomKey().slice(0, 8);
}

/**
 * A game without rounds, shaped as the API answers. `players` are `{name, id, starting_points}`,
 * and `started_at`, if given, is as a form has it: a time in the group's zone.
 */
export function newGame(group, { id = newGameId(), players, started_at, ...details }) {
  const start = started_at ? instantOf(started_at, group?.timezone) : new Date();
  const points = players.map((player) => player.starting_points ?? 0);
  const seat = (player, place) => ({
    id: player.id ?? randomKey(),
    name: player.name,
    colour: player.colour ?? null,
    presence: "seated",
    starting_points: points[place],
    total: points[place],
    total_before: points[place],
    rank: 1 + points.filter((other) => other < points[place]).length,
  });
  return {
    ...{ id, version: 0, status: "active", ending: null, ending_id: 0, deleted: false },
    ...{ rounds: [], seat_changes: [], winners: [], next_starter: null, draft: null },
    ...details,
    started_at: start.toISOString(),
    night: nightOf(start, group?.timezone),
    players: players.map(seat),
  };
}

/** Starts `game` on this phone, and returns its id. It is marked as no copy of this night's other games. */
export function startOffline(game, group) {
  const others = savedGames(group).filter(
    ({ id, night }) => night === game.night && id !== game.id,
  );
  for (const { id } of others.filter((other) => isOffline(other.id))) {
    const start = startOf(queueOf(id));
    changeQueue(id, (queue) =>
      amend(queue, start, { differsFrom: [...start.differsFrom, game.id] }),
    );
  }
  const differsFrom = others.map((other) => other.id);
  changeQueue(game.id, () => [newRequest("start", { game, group, differsFrom })]);
  return game.id;
}

/** The server has counted an offline game as the game `to`, so all that waits is for that one. */
export function moveGame(id, to) {
  changeQueue(to, (queue) => [...queue, ...queueOf(id)]);
  store(`entry:${to}`, read(`entry:${to}`) ?? read(`entry:${id}`));
  forget(id);
  store(`game:${id}`, { movedTo: to, seenAt: Date.now() });
}

convertReleasedQueues();
