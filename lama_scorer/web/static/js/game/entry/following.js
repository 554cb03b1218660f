// Keeps taps with the round that they were begun for, whatever other phones have done.
import {
  agrees,
  asEntered,
  handIn,
  isEntered,
  lastRoundId,
  placeOf,
  roundWithId,
  tablesOf,
} from "../lookup.js";
import { changeQueue } from "../sync/games.js";
import { newRequest } from "../sync/queue.js";
import { queue, shownGame, state } from "../sync/state.js";
import { savedByLine } from "../words.js";
import {
  currentEntry,
  endEntry,
  hasTaps,
  isForNextRound,
  seatIn,
  setEntry,
  withRolledTriples,
} from "./entry.js";

export function followGame() {
  const [stored, game] = [currentEntry(), shownGame()];
  // A page brought back from the browser's history may know less than the entry.
  if (!stored || game.version < stored.version) return;
  // The round before may be one of this phone's that needs a decision first.
  if (queue().some(({ id }) => id === stored.follows) && !roundWithId(game, stored.follows)) return;
  let entry = withSeatsOf(game, { ...stored, number: placeOf(game, stored) + 1 || stored.number });
  const rival = game.rounds[entry.number - 1];
  if (rival) return settle(game, entry, rival);
  if (!isForNextRound(entry, game)) entry = withRolledTriples(entry, entry.rolled);
  if (!hasTaps(entry)) entry.follows = undefined;
  if (isForNextRound(entry, game)) {
    const rolled = Object.keys(entry.hands).map((id) => [id, seatIn(entry, id).drafted?.triples]);
    Object.assign(entry, { follows: lastRoundId(game), rolled: Object.fromEntries(rolled) });
  } else if (!hasTaps(entry)) return endEntry();
  entry.version = game.version;
  if (JSON.stringify(entry) !== JSON.stringify(stored)) setEntry(entry);
}

/** Moves taps along when the server gives a player another id, or a seat goes to another player. */
function withSeatsOf(game, entry) {
  const seats = game.players.map((player) => player.id);
  const hasSameSeats = entry.seats?.length === seats.length;
  const idNow = (id) => {
    if (seats.includes(id)) return id;
    return game.aliases?.players[id] ?? (hasSameSeats && seats[entry.seats.indexOf(id)]) ?? id;
  };
  const hands = Object.entries(entry.hands).map(([id, hand]) => [idNow(id) || id, hand]);
  return { ...entry, seats, hands: Object.fromEntries(hands) };
}

/** Another phone saved the round first: agreeing taps are cleared, and others need a decision. */
function settle(game, entry, saved) {
  const asTapped = (theirs) => {
    const own = entry.hands[theirs.player_id];
    const base = isEntered(own) ? own : asEntered(theirs);
    const triples =
      own?.triples ?? Math.max(entry.rolled?.[theirs.player_id] ?? 0, theirs.triples ?? 0);
    return { ...base, player_id: theirs.player_id, triples };
  };
  const hands = saved.hands
    .map(asTapped)
    .filter((hand) => !agrees(tablesOf(game), hand, handIn(saved, hand.player_id)));
  if (hands.length) {
    const problem = { code: "overtaken", detail: savedByLine(game, saved) };
    const correction = newRequest("correction", { roundId: saved.id, hands, before: [], problem });
    changeQueue(state.id, (requests) => [...requests, correction]);
  }
  state.overtakenRound = saved.id;
  endEntry(saved.id);
}
