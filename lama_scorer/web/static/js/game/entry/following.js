// Keeps taps with the round that they were begun for, whatever other phones have done.
import { randomKey } from "../../api.js";
import {
  agrees,
  asEntered,
  handIn,
  isEntered,
  lastRoundId,
  numberAfter,
  tablesOf,
} from "../lookup.js";
import { changeQueue } from "../sync/games.js";
import { add, isTakenBack } from "../sync/queue.js";
import { queue, shownGame, state } from "../sync/state.js";
import { savedByLine } from "../words.js";
import { currentEntry, hasTaps, isForNextRound, seatIn, setEntry } from "./entry.js";

export function followGame() {
  const stored = currentEntry();
  const { saved } = state;
  // A page brought back from the browser's history may know less than the entry.
  if (!stored || saved.version < stored.version) return;
  const entry = reseated({ ...stored, number: numberAfter(saved, stored) });
  const rival = saved.rounds[entry.number - 1];
  // A round that this phone is about to take back does not count as another phone's.
  const isRecalled = queue().some((step) => isTakenBack(step) && step.number === entry.number);
  if (rival && !isRecalled) return settle(entry, rival);
  const game = shownGame();
  if (!hasTaps(entry)) entry.follows = undefined;
  if (isForNextRound(entry, game)) entry.follows = lastRoundId(game);
  else if (!hasTaps(entry)) return setEntry(null);
  entry.version = saved.version;
  const rolled = Object.keys(entry.hands).map((id) => [id, seatIn(entry, id).drafted?.triples]);
  entry.rolled = Object.fromEntries(rolled);
  if (JSON.stringify(entry) !== JSON.stringify(stored)) setEntry(entry);
}

/** Taps move with a seat that is given to another player. */
function reseated(entry) {
  const seats = state.saved.players.map((player) => player.id);
  const hands = { ...entry.hands };
  if (entry.seats?.length === seats.length) {
    entry.seats.forEach((id, place) => {
      if (seats.includes(id) || !hands[id]) return;
      hands[seats[place]] = hands[id];
      delete hands[id];
    });
  }
  return { ...entry, seats, hands };
}

/** Another phone saved the round first: agreeing taps are cleared, others become a conflict. */
function settle(entry, saved) {
  const hands = saved.hands.map((theirs) => {
    const own = entry.hands[theirs.player_id];
    const base = isEntered(own) ? own : asEntered(theirs);
    const triples = own?.triples ?? Math.max(entry.rolled?.[theirs.player_id] ?? 0, theirs.triples);
    return { ...base, player_id: theirs.player_id, triples };
  });
  const tables = tablesOf(state.saved);
  if (!hands.every((hand) => agrees(tables, hand, handIn(saved, hand.player_id)))) {
    const refusal = { detail: savedByLine(state.saved, saved), rival: saved.id };
    const step = { key: randomKey(), state: "overtaken", number: saved.number, hands, refusal };
    changeQueue(state.id, (steps) => add(steps, step));
  }
  state.overtakenRound = saved.id;
  setEntry(null);
}
