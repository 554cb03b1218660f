// The next round's taps, from the first one until they are saved.
import { call, randomKey } from "../api.js";
import { announce } from "../dom.js";
import { _ } from "../i18n.js";
import { read, store } from "../phone-storage.js";
import { agrees, asEntered, handIn, isEntered, seatedIn, tablesOf } from "./lookup.js";
import {
  changed,
  gameId,
  gamePath,
  lastRoundId,
  setWaitingRounds,
  shownGame,
  state,
  waitingRounds,
} from "./state.js";
import { adoptAnswer, sendWaitingRounds } from "./sync.js";

const WAIT_FOR_SERVER_MS = 1500;
const ME = `me:${document.documentElement.dataset.group}`;

/** `{number, follows, isOpen, hands: {player id: hand}, unshared: [player id]}`, or null. */
export const currentEntry = () => read(`entry:${gameId}`);
export const setEntry = (entry) => store(`entry:${gameId}`, entry);

const isBlank = (hand) => !isEntered(hand) && !hand?.triples;
export const hasTaps = (entry) => !Object.values(entry?.hands ?? {}).every(isBlank);

/** Whether the entry is for the round that is next; if not, its taps wait for a decision. */
export function isForNextRound(entry, game = shownGame()) {
  return game.status === "active" && !game.deleted && entry?.number === game.rounds.length + 1;
}

export function whoIsMe() {
  return seatedIn(state.saved).find((player) => player.id === read(ME))?.id ?? null;
}

export function chooseMe(playerId) {
  store(ME, playerId);
  const entry = currentEntry();
  if (playerId && entry) setEntry({ ...entry, unshared: Object.keys(entry.hands) });
  changed();
  shareTaps();
}

/** Opens the entry on the next round, with whatever taps it holds. */
export function openEntry() {
  const game = shownGame();
  const place = { number: game.rounds.length + 1, follows: lastRoundId(game) };
  setEntry({ hands: {}, unshared: [], ...currentEntry(), ...place, isOpen: true });
  changed();
}

export function closeEntry() {
  const entry = currentEntry();
  setEntry(hasTaps(entry) || entry?.unshared.length ? { ...entry, isOpen: false } : null);
  changed();
}

function draftHand(entry, playerId) {
  const { draft } = state.saved;
  return draft?.number === entry.number ? handIn(draft, playerId) : undefined;
}

/** This phone's taps come first; the shared draft fills the gaps. */
export function shownHand(entry, playerId) {
  const own = entry.hands[playerId];
  if (isEntered(own) || entry.unshared.includes(playerId)) return own ?? {};
  return { ...draftHand(entry, playerId), ...(own?.triples && { triples: own.triples }) };
}

export function tapHand(playerId, hand) {
  const entry = currentEntry();
  const unshared = new Set(entry.unshared);
  if (whoIsMe() || draftHand(entry, playerId)) unshared.add(playerId);
  setEntry({ ...entry, hands: { ...entry.hands, [playerId]: hand }, unshared: [...unshared] });
  shareTaps();
}

let isSharing = false;

export async function shareTaps() {
  const entry = currentEntry();
  const playerId = entry?.unshared[0];
  if (isSharing || !playerId || state.connection !== "open" || waitingRounds().length) return;
  isSharing = true;
  const hand = entry.hands[playerId];
  const body = { ...hand, player_id: undefined, number: entry.number };
  const answer = await call("PUT", `${gamePath}/draft/${playerId}`, { body });
  isSharing = false;
  if (answer.unreachable) return;
  adoptAnswer(answer);
  const later = currentEntry();
  if (later && JSON.stringify(later.hands[playerId]) === JSON.stringify(hand)) {
    setEntry({ ...later, unshared: later.unshared.filter((id) => id !== playerId) });
  }
  changed();
  shareTaps();
}

/** The round is on the phone before it is sent, and shown as waiting if the server is slow. */
export async function saveEntry(hands) {
  const { number } = currentEntry();
  const round = { key: randomKey(), number, follows: lastRoundId(shownGame()), hands };
  setWaitingRounds([...waitingRounds(), round]);
  setEntry(null);
  state.isSaving = true;
  changed();
  const patience = state.connection === "open" ? WAIT_FOR_SERVER_MS : 0;
  await Promise.race([sendWaitingRounds(), new Promise((done) => setTimeout(done, patience))]);
  state.isSaving = false;
  changed();
}

/** Keeps taps with the round that they were begun for, whatever other phones have done. */
export function followGame() {
  const entry = currentEntry();
  if (!entry) return;
  const { rounds } = state.saved;
  const before = rounds.find((round) => round.id === entry.follows);
  const number = entry.follows === 0 ? 1 : before ? before.number + 1 : entry.number;
  // A round that this phone is about to take back does not count as another phone's.
  const isRecalled = waitingRounds().some((round) => round.undone && round.number === number);
  if (rounds[number - 1] && !isRecalled) return settle(entry, rounds[number - 1]);
  const game = shownGame();
  const follows = isForNextRound({ number }, game) ? lastRoundId(game) : entry.follows;
  if (number !== entry.number || follows !== entry.follows) setEntry({ ...entry, number, follows });
  if (!hasTaps(entry) && !isForNextRound({ number }, game)) setEntry(null);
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
    const refusal = { code: "round_taken", detail };
    const round = { key: randomKey(), number: saved.number, hands, refusal, onlyTapped: true };
    setWaitingRounds([...waitingRounds(), round]);
  }
  setEntry(null);
}
