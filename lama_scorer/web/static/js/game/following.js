// Keeps taps with the round that they were begun for, whatever other phones have done.
import { randomKey } from "../api.js";
import { announce } from "../dom.js";
import { _ } from "../i18n.js";
import { currentEntry, draftHand, hasTaps, isForNextRound, setEntry } from "./entry.js";
import { agrees, asEntered, handIn, isEntered, numberAfter, tablesOf } from "./lookup.js";
import { lastRoundId, setWaitingRounds, shownGame, state, waitingRounds } from "./state.js";

export function followGame() {
  const stored = currentEntry();
  const { saved } = state;
  // Another tab, or a page brought back from the browser's history, may know less than the entry.
  if (!stored || saved.version < stored.version) return;
  const entry = withLatestHands({ ...stored, number: numberAfter(saved, stored) });
  const rival = saved.rounds[entry.number - 1];
  // A round that this phone is about to take back does not count as another phone's.
  const isRecalled = waitingRounds().some(
    ({ undone, number }) => undone && number === entry.number,
  );
  if (rival && !isRecalled) return settle(entry, rival);
  const game = shownGame();
  if (!hasTaps(entry)) entry.follows = undefined;
  if (isForNextRound(entry, game)) entry.follows = lastRoundId(game);
  else if (!hasTaps(entry)) return setEntry(null);
  entry.version = saved.version;
  if (JSON.stringify(entry) !== JSON.stringify(stored)) setEntry(entry);
}

/** Taps move with a seat that is given to another player, and a shared hand follows the draft. */
function withLatestHands(entry) {
  const seats = state.saved.players.map((player) => player.id);
  const hands = { ...entry.hands };
  if (entry.seats?.length === seats.length) {
    entry.seats.forEach((id, place) => {
      if (seats.includes(id) || !hands[id]) return;
      hands[seats[place]] = hands[id];
      delete hands[id];
    });
  }
  for (const id of entry.shared.filter((other) => !entry.unshared.includes(other))) {
    hands[id] = draftHand(entry, id) ?? hands[id];
  }
  return { ...entry, seats, hands, unshared: entry.unshared.filter((id) => seats.includes(id)) };
}

/** Another phone saved the round first: agreeing taps are cleared, others become a conflict. */
function settle(entry, saved) {
  const hands = saved.hands.map((theirs) => {
    const own = entry.hands[theirs.player_id];
    const base = isEntered(own) ? own : asEntered(theirs);
    return { ...base, player_id: theirs.player_id, triples: own?.triples || base.triples };
  });
  const tables = tablesOf(state.saved);
  if (hands.every((hand) => agrees(tables, hand, handIn(saved, hand.player_id)))) {
    announce(_("Round %(number)s was saved on another phone.", saved));
  } else {
    const detail = _("Round %(number)s has already been saved, with other cards.", saved);
    const refusal = { detail, rival: saved.id };
    const round = { key: randomKey(), number: saved.number, hands, refusal, onlyTapped: true };
    setWaitingRounds([...waitingRounds(), round]);
  }
  setEntry(null);
}
