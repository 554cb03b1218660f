// All that the game page knows. Whoever changes it calls `changed()`.
import { read, store } from "../phone-storage.js";
import { fits, seatedIn, withRound } from "./lookup.js";
import { start } from "./start.js";

export const gameId = start.game.id;
export const gamePath = `/games/${gameId}`;
export const mayScore = start.role !== "viewer";

// A page opened offline is as old as its last load; the phone may have seen a later game.
const lastSeen = navigator.serviceWorker?.controller && read("last-seen");
const isNewer = lastSeen?.id === gameId && lastSeen.version > start.game.version;

export const state = {
  saved: isNewer ? lastSeen : start.game,
  etag: null,
  connection: "open", // or "lost", or "signed-out"
  revision: null, // a saved or waiting round that is being edited; see revising.js
  isSaving: false,
};

const listeners = [];
export const onChange = (listener) => listeners.push(listener);

export function changed() {
  for (const listener of listeners) listener();
}

export function adopt(game, etag = null) {
  Object.assign(state, { saved: game, etag });
  if (navigator.serviceWorker) store("last-seen", game);
}

/**
 * Rounds that the server has not acknowledged, oldest first. Read afresh each time, as another
 * tab may share them. Each is `{key, number, follows, hands}`, and perhaps `sent` (it may have
 * arrived), `undone` (since it was sent), `refusal` (`{detail, rival}`, the
 * id of a saved round in its place) or `onlyTapped` (taps that
 * another phone's round overtook).
 */
export const waitingRounds = (id = gameId) => read(`waiting:${id}`) ?? [];

export function setWaitingRounds(rounds, id = gameId) {
  store(`waiting:${id}`, rounds.length ? rounds : null);
}

/** Merges `changes` into a waiting round, or with null removes it. */
export function changeWaitingRound(key, changes) {
  const others = (round) => round.key !== key;
  const rounds = waitingRounds().filter((round) => changes || others(round));
  setWaitingRounds(rounds.map((round) => (others(round) ? round : { ...round, ...changes })));
}

export const unsavedRounds = () => waitingRounds().filter((round) => !round.undone);

/** The refused round at which the queue stands still, if any. */
export function pausedRound() {
  const [first] = waitingRounds();
  return first?.refusal ? first : null;
}

/** The game as the table sees it: what is saved, then what waits on this phone. */
export function shownGame() {
  let game = state.saved;
  for (const round of unsavedRounds()) {
    if (round.refusal) break;
    const isNext = game.status === "active" && round.number === game.rounds.length + 1;
    const playerIds = seatedIn(game).map((player) => player.id);
    if (isNext && fits(game, round.hands, playerIds)) game = withRound(game, round);
  }
  return game;
}

/** What a round entered now follows: the last round's id, 0 for none, undefined if it waits. */
export const lastRoundId = (game) => (game.rounds.length ? game.rounds.at(-1).id : 0);
