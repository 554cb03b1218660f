// The games on this phone: those last seen on the server, and those that it has never heard of.
// All is read afresh each time, as another tab may share it.
import { randomKey } from "../../api.js";
import { namesAfter, read, store } from "../../phone-storage.js";
import { seatsIn } from "../lookup.js";
import { inOrderOfPlay, nightOf } from "../nights.js";
import { add, joinedWith, startOf, withState } from "./queue.js";

const REMEMBERED_MS = 7 * 24 * 60 * 60 * 1000;

export const queueOf = (id) => (read(`waiting:${id}`) ?? []).map(withState);

export function changeQueue(id, change) {
  const queue = change(queueOf(id));
  store(`waiting:${id}`, queue.length ? queue : null);
}

/** `{game, group, etag, seenAt}`, or `{movedTo}` for a kept game that proved to be another. */
const recordOf = (id) => startOf(queueOf(id)) ?? read(`game:${id}`);

/** The game without what waits: as the server has it, or as it began on this phone. */
export const savedGame = (id) => recordOf(id)?.game;
export const groupOf = (id) => recordOf(id)?.group ?? null;
export const etagOf = (id) => recordOf(id)?.etag;
export const lastingId = (id) => recordOf(id)?.movedTo ?? id;
export const isKept = (id) => Boolean(startOf(queueOf(id)));

/** Only a poll, which brings an `etag`, is believed when it shows an earlier version. */
export function remember(game, group, etag) {
  const known = read(`game:${game.id}`);
  if (!etag && known?.game?.version > game.version) return;
  store(`game:${game.id}`, { game, group: group ?? known?.group, etag, seenAt: Date.now() });
}

export function forget(id) {
  for (const part of ["game", "waiting", "entry", "tokens"]) store(`${part}:${id}`, null);
}

export function forgetOldGames() {
  store("last-seen", null); // the first release's copy of a game
  for (const id of namesAfter("game:")) {
    const isOld = Date.now() - read(`game:${id}`).seenAt > REMEMBERED_MS;
    if (isOld && !queueOf(id).length && !read(`entry:${id}`)) forget(id);
  }
}

/** Oldest first. */
export function savedGames(group) {
  const ids = new Set([...namesAfter("game:"), ...namesAfter("waiting:")]);
  const records = [...ids].map(recordOf).filter((record) => record?.game);
  // A game that was kept before the phone had joined a group goes to the first one.
  const ofGroup = records.filter((record) => (record.group ?? group) === group);
  return ofGroup.map((record) => record.game).sort(inOrderOfPlay);
}

/** Of all groups, oldest first: an id starts with the time at which its game was made. */
export const waitingIds = () => namesAfter("waiting:").sort();

function newGameId() {
  const latest = waitingIds().filter(isKept).at(-1) ?? "0";
  const microseconds = Math.max(Date.now() * 1000, Number.parseInt(latest.slice(0, 13), 16) + 1);
  return microseconds.toString(16).padStart(13, "0") + randomKey().slice(0, 8);
}

/** Starts a game on this phone, and returns its id. `players` are `{name, id, starting_points}`. */
export function keepGame(group, { players, started_at, ...details }) {
  const start = started_at ? new Date(started_at) : new Date();
  const points = players.map((player) => player.starting_points ?? 0);
  const seat = ({ id, name }, place) => ({
    id: id ?? randomKey(),
    name,
    presence: "seated",
    starting_points: points[place],
    total: points[place],
    total_before: 0,
    rank: 1 + points.filter((other) => other < points[place]).length,
  });
  const game = {
    ...{ id: newGameId(), version: 0, status: "active", ending: null, deleted: false },
    ...{ rounds: [], seat_changes: [], winners: [], next_starter: null, draft: null },
    ...details,
    started_at: start.toISOString(),
    night: nightOf(start, group?.timezone),
    players: players.map(seat),
  };
  const tonight = savedGames(group?.id).filter((other) => other.night === game.night);
  const differsFrom = tonight.map((other) => other.id);
  changeStarts((other) => ({ differsFrom: [...other.differsFrom, game.id] }));
  changeQueue(game.id, (queue) =>
    add(queue, { key: randomKey(), game, group: group?.id, differsFrom }),
  );
  return game.id;
}

/** Changes the start of each game that is still kept. */
export function changeStarts(change) {
  for (const id of waitingIds().filter(isKept))
    changeQueue(id, ([start, ...steps]) => [{ ...start, ...change(start) }, ...steps]);
}

/**
 * A kept game is the same as `other`, which the server has under another id. `whatRemains(queue)`
 * now waits for that one.
 */
export function joinGame(id, other, whatRemains = (queue) => joinedWith(queue, other)) {
  const [queue, entry] = [queueOf(id), read(`entry:${id}`)];
  const start = startOf(queue);
  if (!start) return;
  remember(other, start.group);
  changeQueue(other.id, (steps) => [...steps, ...whatRemains(queue)]);
  if (entry && !read(`entry:${other.id}`)) {
    const seats = seatsIn(other, start.game.players);
    const hands = Object.entries(entry.hands).map(([player, hand]) => [seats[player], hand]);
    store(`entry:${other.id}`, { ...entry, hands: Object.fromEntries(hands), seats: undefined });
  }
  forget(id);
  store(`game:${id}`, { movedTo: other.id, seenAt: Date.now() });
  const renamed = (some) => (some === id ? other.id : some);
  changeStarts(({ game, differsFrom }) => ({
    game: { ...game, rematch_of: renamed(game.rematch_of) },
    differsFrom: differsFrom.map(renamed),
  }));
}
