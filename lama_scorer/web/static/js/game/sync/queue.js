// What a phone has done in one game and the server has not acknowledged, as a state machine.
// Every function here takes a queue and returns a new one; pocket/sending.js does the talking.
//
// A queue lists steps, oldest first. Each has a `key` (its Idempotency-Key) and a `state`, and is
//   a start       {game, group, differsFrom}  only in first place: the server has no such game
//   a round       {number, follows, hands, by}  `follows` is the id of the round before, or 0
//   a correction  {corrects, number, hands, version}  `corrects` is the id of a saved round
//   an ending     {ending, version}
//
//   state      meaning                                   next
//   waiting    has not left the phone                    sent; a start: gone, alike or refused
//   sent       may have arrived                          gone, refused; undone if taken back
//   undone     taken back after it was sent              gone; tracing if it had arrived
//   tracing    arrived: was it saved, and as what?       gone, removing
//   removing   is on the server, and must go             gone, stuck
//
// In the other states the queue stands still until a player decides. They have a
// `refusal`, `{detail, rival}`, where `rival` is the id of the saved round or game in its place.
//   refused    the server said no
//   overtaken  taps, never saved, for a round that another phone has saved with other cards
//   stuck      could not be removed, as the game has moved on
//   alike      a start: the server has a game like it
import { handIn, isSameHand, numberAfter, roundWithId, seatsIn } from "../lookup.js";

export const isPaused = (step) => ["refused", "overtaken", "stuck", "alike"].includes(step?.state);
export const isTakenBack = (step) =>
  ["undone", "tracing", "removing", "stuck"].includes(step.state);
export const startOf = (queue) => (queue[0]?.game ? queue[0] : null);
export const roundsOf = (queue) =>
  queue.filter((step) => step.hands && !step.corrects && !isTakenBack(step));

/** Whether a step stays where it is when the played ones move to another place. */
export const staysBehind = (step) => step.state === "overtaken" || Boolean(step.corrects);

/** The first release stored flags instead of a state. */
export function withState({ sent, undone, onlyTapped, ...step }) {
  if (step.state) return step;
  if (onlyTapped) return { ...step, state: "overtaken" };
  if (step.refusal) return { ...step, state: undone ? "stuck" : "refused" };
  return { ...step, state: undone ? "undone" : sent ? "sent" : "waiting" };
}

const changing = (queue, key, changes) =>
  queue.map((step) => (step.key === key ? { ...step, ...changes } : step));

// What players do.

export const add = (queue, step) => [...queue, { state: "waiting", ...step }];
export const drop = (queue, key) => queue.filter((step) => step.key !== key);

export function takeBack(queue, key) {
  const { state } = queue.find((step) => step.key === key) ?? {};
  return state === "sent" ? changing(queue, key, { state: "undone" }) : drop(queue, key);
}

/** The old hands may have arrived under the old key, so the new ones need a key of their own. */
export function correct(queue, key, { key: newKey, hands }) {
  const doubled = queue.flatMap((step) =>
    step.key === key ? [step, { ...step, key: newKey, hands, state: "waiting" }] : step,
  );
  return takeBack(doubled, key);
}

/** Takes back the last round or the ending of `game`, as the server has it. */
export function removeSaved(queue, key, { version }, { id, number, hands, ending }) {
  return [...queue, { key, state: "removing", version, roundId: id, number, hands, ending }];
}

/** Lets the step at which the queue stands still go again, after `changes`. */
export function retry([first, ...rest], changes = {}) {
  return [{ ...first, ...changes, state: "waiting", refusal: undefined }, ...rest];
}

/** The played steps, renumbered to follow `game`. Their keys may be used up, so they get new ones. */
export function appendedTo(game, queue, newKey) {
  const played = queue.filter((step) => !isTakenBack(step) && !staysBehind(step));
  const renewed = played.map(({ hands, by, ending }, place) => ({
    key: newKey(),
    state: "waiting",
    ...(ending ? { ending } : { number: game.rounds.length + 1 + place, hands, by }),
  }));
  return placedAfter(game.rounds.at(-1), game.version, renewed);
}

function placedAfter(round, version, steps) {
  return steps.map((step, place) =>
    step.ending ? { ...step, version } : { ...step, follows: place ? undefined : (round?.id ?? 0) },
  );
}

// What is sent.

export function depart(queue) {
  const [first] = queue;
  const leaves = first?.state === "waiting" && !first.game;
  return leaves ? changing(queue, first.key, { state: "sent" }) : queue;
}

/** `[method, path, options]` for the first step, or null if there is nothing to send. */
export function nextRequest(gameId, queue) {
  const [step] = queue;
  if (!step || isPaused(step)) return null;
  if (step.game) return ["PUT", `/kept-games/${gameId}`, { body: wholeGame(queue) }];
  const { key, state, number, follows, hands, by, ending, version } = step;
  const path = `/games/${gameId}`;
  // An empty change uses the key up, so the step cannot arrive later. It fails if it has arrived.
  if (state === "undone") return ["PATCH", path, { key, body: {} }];
  if (state === "removing") {
    const options = { key: `${key}-undo`, version };
    return ending
      ? ["POST", `${path}/reopen`, options]
      : ["DELETE", `${path}/rounds/${number}`, options];
  }
  if (step.corrects) return ["PUT", `${path}/rounds/${number}`, { key, version, body: { hands } }];
  // When tracing, this fetches the first answer again.
  if (ending)
    return ["POST", `${path}/${ending === "stopped" ? "stop" : "abandon"}`, { key, version }];
  return ["POST", `${path}/rounds`, { key, body: { number, follows, hands, by } }];
}

function wholeGame([{ game, differsFrom }, ...steps]) {
  const { edition, house_rules, started_at, location, table, rematch_of, rematch_id } = game;
  // On the server an id outweighs a name, so a seat that was given to somebody else has none.
  const seat = ({ id, lastingId, name, starting_points, isRenamed }) => ({
    id: isRenamed ? undefined : (lastingId ?? id),
    name,
    starting_points,
  });
  const bySeat = (round) =>
    game.players.map(({ id }) => ({ ...handIn(round, id), player_id: undefined }));
  return {
    ...{ edition, house_rules, started_at, location, table, rematch_of, rematch_id },
    players: game.players.map(seat),
    rounds: roundsOf(steps).map((round) => ({ hands: bySeat(round) })),
    ending: steps.find((step) => step.ending)?.ending,
    differs_from: differsFrom,
  };
}

// What comes back.

/**
 * `asked` is the first step as it was when the request left. After a refusal, `latest` is the
 * game as the server has it now.
 */
export function answered(queue, asked, answer, latest) {
  const [step, ...rest] = queue;
  // Taken back while it was on its way, or dealt with by another tab.
  if (step?.key !== asked.key || step.state !== asked.state) return queue;
  const { ok, status, data } = answer;
  const become = (state, changes, others = rest) => [{ ...step, state, ...changes }, ...others];
  const refusal = (rival) => ({ refusal: { detail: data.detail, rival } });
  if (step.game) {
    if (ok) return arrived(queue, data);
    return become(data.code === "alike_game" ? "alike" : "refused", refusal(data.game_id));
  }
  // A round answered with 200 was there already, from another phone.
  const isOwnChange = status === 201 || (ok && step.version !== undefined);
  const later = isOwnChange ? afterOwnChange(rest, data.version) : rest;
  const roundId = ok ? data.rounds[step.number - 1]?.id : undefined;
  switch (step.state) {
    case "undone":
      return data.code === "idempotency_key_reused" ? become("tracing") : rest;
    case "tracing":
      return isOwnChange ? become("removing", { version: data.version, roundId }, later) : rest;
    case "removing":
      return ok || isGone(step, latest) ? later : become("stuck", refusal(step.roundId));
    default:
      if (ok) return following(later, step, roundId);
      return become("refused", refusal(rivalOf(step, data, latest)));
  }
}

/** Another phone has taken the same thing back. */
const isGone = ({ ending, roundId }, game) =>
  game && (ending ? game.ending !== ending : !roundWithId(game, roundId));

/** A step that depends on the game's version is not made stale by this phone's own change. */
function afterOwnChange(steps, version) {
  return steps.map((step) => (step.version === version - 1 ? { ...step, version } : step));
}

function following(steps, round, follows) {
  const isNext = (step) => step.number === round.number + 1 && step.state === "waiting";
  return steps.map((step) => (isNext(step) ? { ...step, follows } : step));
}

function rivalOf(step, problem, game) {
  if (!game || step.ending || step.corrects) return step.corrects;
  const isRivalled = problem.code === "round_taken" || roundWithId(game, step.follows);
  return isRivalled ? game.rounds[numberAfter(game, step) - 1]?.id : undefined;
}

/**
 * The server has the game, but perhaps as it was at an earlier try, or in a saved file. As long as
 * nobody has changed it there, all of it came from this phone, which may thus take the rest back.
 */
function arrived(queue, game) {
  const own = reseated(queue, game, !game.last_change);
  const saved = [...game.rounds, ...(game.ending ? [{ ending: game.ending }] : [])];
  const firstOther = own.findIndex((step, place) => !isSameStep(step, saved[place]));
  const shared = firstOther < 0 ? own.length : firstOther;
  if (game.last_change) return remainder(own, shared, game);
  let removals = [];
  for (const step of saved.slice(shared).reverse())
    removals = removeSaved(removals, `${queue[0].key}${removals.length}`, game, step);
  return [...removals, ...placedAfter(game.rounds[shared - 1], game.version, own.slice(shared))];
}

export const isOnlyResult = (game) => game.status === "finished" && !game.rounds.length;

/**
 * A kept game's steps for `game`, which another phone has brought home and which is the same.
 * The server passes over the rounds that it has, and refuses one that differs.
 */
export function joinedWith(queue, game) {
  return isOnlyResult(game) ? [] : remainder(reseated(queue, game), 0, game);
}

function remainder(own, shared, game) {
  const mayEnd = game.status === "active" && game.rounds.length <= roundsOf(own).length;
  const steps = own.slice(shared).filter((step) => step.hands || mayEnd);
  return placedAfter(game.rounds[shared - 1], game.version, steps);
}

/** The steps after the start, with the ids that the players have on the server. */
function reseated([{ game: kept }, ...steps], game, hasSameOrder) {
  const inOrder = () => kept.players.map(({ id }, seat) => [id, game.players[seat]?.id]);
  const seats = hasSameOrder ? Object.fromEntries(inOrder()) : seatsIn(game, kept.players);
  const seated = (hand) => ({ ...hand, player_id: seats[hand.player_id] });
  return steps.map((step) => (step.hands ? { ...step, hands: step.hands.map(seated) } : step));
}

function isSameStep(own, saved) {
  if (own.ending || !saved?.hands) return Boolean(own.ending) && own.ending === saved?.ending;
  return own.hands.every((hand) => isSameHand(hand, handIn(saved, hand.player_id)));
}
