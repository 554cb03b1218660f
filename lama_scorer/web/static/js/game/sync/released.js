// Converts what releases before 2.0 left waiting on a phone into the requests of queue.js.
//
// They stored a list of steps under `waiting:<game>`. Each had a `key`, its Idempotency-Key, and was
// a start {game}, a round {number, follows, hands}, a correction {corrects} or an ending {ending}.
// Release 919d528 gave each a `state`; 333efd2 had only rounds, and flags instead:
//
//   state            flags             meaning
//   waiting, sent    sent              to be saved; once sent, it may have arrived
//   refused, alike   refusal           the server said no; it is now asked again
//   undone, tracing  undone            taken back after it may have arrived
//   removing, stuck  undone, refusal   saved, and to be removed
//   overtaken        onlyTapped        taps for a round that another phone had saved
//
// A round that has arrived already counts once: its key proves it, or else its equal hands do.
import { namesAfter, read, storageWorks, store } from "../../phone-storage.js";
import { asEntered, handIn, isSameHand, lastRoundId, roundWithId } from "../lookup.js";
import { idFrom, isOwnQueue, newRequest, roundsOf, withHands, withPlayerIds } from "./queue.js";

/** The same for the same key, so that two tabs which both convert a step agree. */
function idOf(key) {
  return idFrom([...key].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 2 ** 32, 0));
}

function stateOf({ state, sent, undone, onlyTapped, refusal }) {
  if (state) return state;
  if (onlyTapped) return "overtaken";
  if (refusal) return undone ? "stuck" : "refused";
  return undone ? "undone" : sent ? "sent" : "waiting";
}

/** `saved` is the game as the phone last saw it, if it has it. */
function converted(steps, saved) {
  const requests = [];
  const played_at = steps[0]?.game?.started_at;
  // The rounds' ids, and the hands that the phone showed in them, as each step found them.
  let lastId = steps[0]?.game ? 0 : undefined;
  const shown = new Map();
  for (const step of steps) {
    const { key, number, hands, by, ending, refusal } = step;
    const [id, state] = [idOf(key), stateOf(step)];
    const add = (kind, details) => requests.push({ kind, id, ...details });
    const undo = (kind, details) => add(kind, { ...details, id: idOf(`${key}-undo`) });
    const isUndone = ["undone", "tracing"].includes(state);
    if (step.game) {
      const { game, group, differsFrom = [] } = step;
      add("start", { game, group, differsFrom, wasSentWhole: true });
    } else if (["removing", "stuck"].includes(state)) {
      if (ending) undo("reopening", { endingId: saved?.ending_id ?? 0 });
      else undo("removal", { roundId: step.roundId ?? refusal?.rival, before: hands });
    } else if (state === "overtaken") {
      const problem = { code: "overtaken", detail: refusal.detail };
      add("correction", { roundId: refusal.rival, hands, before: [], problem });
    } else if (step.corrects) {
      const round = saved?.version === step.version && roundWithId(saved, step.corrects);
      const before = shown.get(step.corrects) ?? (round ? round.hands.map(asEntered) : []);
      const changed = hands.filter((h) => !isSameHand(h, handIn({ hands: before }, h.player_id)));
      shown.set(step.corrects, withHands(before, hands));
      // If what it replaced is not known, only a player can tell that it is still meant.
      const problem = before.length ? undefined : { code: "overtaken", detail: refusal?.detail };
      const replaced = before.filter((hand) => handIn({ hands: changed }, hand.player_id));
      if (changed.length)
        add("correction", { roundId: step.corrects, hands: changed, before: replaced, problem });
    } else if (ending) {
      const isOnlyStep = !requests.length && saved?.version === step.version;
      add("ending", { ending, follows: isOnlyStep ? lastRoundId(saved) : lastId, played_at });
      if (isUndone) undo("reopening", { endingId: id });
    } else {
      const follows = step.follows ?? lastId;
      add("round", {
        number,
        follows,
        hands,
        by,
        played_at,
        key: state === "sent" ? key : undefined,
      });
      if (isUndone) undo("removal", { roundId: id, before: hands });
      lastId = isUndone ? follows : id;
    }
  }
  return requests;
}

/** A start's player may have been given to somebody else, or have got a lasting id since. */
function newPlayerIds([start]) {
  const idNow = ({ id, lastingId, isRenamed }) =>
    isRenamed ? [...id].reverse().join("") : (lastingId ?? id);
  return Object.fromEntries(start?.game?.players.map((player) => [player.id, idNow(player)]) ?? []);
}

/**
 * Release 919d528 sent an offline game whole, and what was undone after a lost answer left no step.
 * If nobody has changed the `saved` game since, all of it came from this phone, so these requests
 * take back what the queue no longer has.
 */
export function undoneSinceSent(queue, saved) {
  if (saved.last_change) return [];
  const [{ game }, own] = [queue[0], roundsOf(queue)];
  const isStillWanted = (round, place) =>
    own[place] &&
    game.players.every(({ id }, seat) => isSameHand(handIn(own[place], id), round.hands[seat]));
  const firstUndone = saved.rounds.findIndex((round, place) => !isStillWanted(round, place));
  const undone = firstUndone < 0 ? [] : saved.rounds.slice(firstUndone);
  const hasEnding = queue.some((request) => request.ending === saved.ending);
  const reopens = saved.ending && (undone.length > 0 || !hasEnding);
  const removal = ({ id, hands }) =>
    newRequest("removal", { roundId: id, before: hands.map(asEntered) });
  const reopening = newRequest("reopening", { endingId: saved.ending_id });
  return [...(reopens ? [reopening] : []), ...undone.map(removal)];
}

export function convertReleasedQueues() {
  for (const id of namesAfter("waiting:")) {
    const steps = read(`waiting:${id}`) ?? [];
    const newIds = newPlayerIds(steps);
    const requests = converted(withPlayerIds(steps, newIds), read(`game:${id}`)?.game);
    const queue = read(`queue:${id}`) ?? read(`own:${id}`) ?? [];
    const isNew = (request) => !queue.some((other) => other.id === request.id);
    const all = [...queue, ...requests.filter(isNew)];
    store(`${isOwnQueue(all) ? "own" : "queue"}:${id}`, all.length ? all : null);
    store(`entry:${id}`, withPlayerIds(read(`entry:${id}`), newIds));
    // In a full browser the new queue lasts only as long as the page, so the old one stays.
    if (storageWorks()) store(`waiting:${id}`, null);
  }
}
