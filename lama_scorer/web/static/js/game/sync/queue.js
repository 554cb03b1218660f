// A game's queue: what this phone has done and the server has not acknowledged, oldest first.
// The functions here take a queue and return a new one; sending.js sends the requests.
//
// Each request has a `kind`, and an `id` that this phone chose. The server knows games, rounds and
// endings by those ids, so a request may be sent twice or late, and nobody needs to know whether
// it has arrived before.
//
//   start       {game, group, differsFrom, answers}   only in first place: an offline or own game
//   round       {follows, number, hands, by, played_at, insert}   `follows` is a round's id, or 0
//   correction  {roundId, hands, before}              only the hands that change
//   removal     {roundId, before}
//   ending      {ending, follows, played_at}
//   reopening   {endingId}
//
// `before` lists the hands that this phone has shown in that round. If the server has any other,
// another phone has changed it, and a player is asked. A request that needs such a decision has a
// `problem`, `{code, detail}`, and the queue stands still at it.
import { withRealIds } from "../lookup.js";

const FIRST_ID = 2 ** 24;
const ID_COUNT = 2 ** 31 - FIRST_ID;

/** Any number, brought into the range that the server allows for a round's or an ending's id. */
export const idFrom = (number) => FIRST_ID + (number % ID_COUNT);
export const newId = () => idFrom(crypto.getRandomValues(new Uint32Array(1))[0]);
export const newRequest = (kind, details) => ({ kind, id: newId(), ...details });

export const startOf = (queue) => (queue[0]?.kind === "start" ? queue[0] : null);
/** A game that began without a group is the phone's own, and its queue is all there is of it. */
export const isOwnQueue = (queue) => Boolean(startOf(queue)) && !startOf(queue).group;
export const roundsOf = (queue) => queue.filter((request) => request.kind === "round");
export const without = (queue, { id }) => queue.filter((request) => request.id !== id);

const corrects = (roundId) => (request) =>
  request.kind === "correction" && request.roundId === roundId;

/** `hands` with `changed` in the place of the same players' hands. */
export function withHands(hands, changed) {
  const isChanged = (hand) => changed.some((other) => other.player_id === hand.player_id);
  return [...hands.filter((hand) => !isChanged(hand)), ...changed];
}

/**
 * A round that still waits is sent with its new hands. Its correction follows all the same, because
 * the old hands may have arrived already.
 */
export function correct(queue, game, roundId, hands, before) {
  const round = queue.find((request) => request.id === roundId);
  if (!round) return [...queue, newRequest("correction", { roundId, hands, before })];
  // Some of the hands may be from before the server gave the players their ids.
  const updated = (older) => withHands(withRealIds(game, older), withRealIds(game, hands));
  const earlier = queue.find(corrects(roundId)) ?? { hands: [], before: [] };
  const correction = newRequest("correction", {
    roundId,
    hands: updated(earlier.hands),
    before: [...earlier.before, ...before],
  });
  const corrected = [{ ...round, hands: updated(round.hands) }, correction];
  return without(queue, earlier).flatMap((request) => (request === round ? corrected : request));
}

/** A round that still waits need not be sent at all, unless later requests build on it. */
export function remove(queue, roundId, hands) {
  const earlier = queue.filter(corrects(roundId)).flatMap((correction) => correction.before);
  const removal = newRequest("removal", { roundId, before: [...earlier, ...hands] });
  const round = queue.find((request) => request.id === roundId);
  const isNeeded = !round || queue.some((request) => request.follows === roundId);
  return [...(isNeeded ? queue : skip(queue, round)), removal];
}

export function reopen(queue, endingId) {
  return [...without(queue, { id: endingId }), newRequest("reopening", { endingId })];
}

/** Drops a request with its corrections. What followed it now follows the round with `roundId`. */
export function skip(queue, skipped, roundId = skipped.follows) {
  return without(queue, skipped)
    .filter((request) => !corrects(skipped.id)(request))
    .map((request) =>
      request.follows === skipped.id ? { ...request, follows: roundId } : request,
    );
}

export function amend(queue, { id }, changes) {
  return queue.map((request) => (request.id === id ? { ...request, ...changes } : request));
}

/** Lets a request that needed a decision go again, after `changes`. */
export const retry = (queue, request, changes) =>
  amend(queue, request, { ...changes, problem: undefined });

/** Marks a refused request as needing a decision, or drops it if the player has undone it since. */
export function refused(queue, request, problem) {
  const undoes = ({ kind, roundId, endingId }) =>
    (kind === "removal" && roundId === request.id) || endingId === request.id;
  return queue.some(undoes) ? skip(queue, request) : amend(queue, request, { problem });
}

/** `newIds` maps players' ids to others. Works on a queue, an entry or a game. */
export function withPlayerIds(value, newIds) {
  const renamed = (text, id) => (Object.hasOwn(newIds, id) ? `"${newIds[id]}"` : text);
  return JSON.parse(JSON.stringify(value).replace(/"([0-9a-f]{16,})"/g, renamed));
}
