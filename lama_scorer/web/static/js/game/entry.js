// The next round's taps, from the first one until they are saved.
import { call, randomKey } from "../api.js";
import { read, store } from "../phone-storage.js";
import { handIn, isEntered, seatedIn } from "./lookup.js";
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

/**
 * `{number, follows, version, seats, isOpen, hands, unshared, shared}`, or null. `follows` is the
 * id of the round before, `version` and `seats` are the game's when the entry last looked at it,
 * `hands` is by player id, and the last two list the players whose hands are bound for the shared
 * draft or on it.
 */
export const currentEntry = () => read(`entry:${gameId}`);
export const setEntry = (entry, id = gameId) => store(`entry:${id}`, entry);

const isBlank = (hand) => !isEntered(hand) && !hand?.triples;
export const hasTaps = (entry) => !Object.values(entry?.hands ?? {}).every(isBlank);

/** Whether the entry is for the round that is next; if not, its taps wait for a decision. */
export function isForNextRound({ number, follows }, game = shownGame()) {
  const isInPlace =
    number === game.rounds.length + 1 && (follows ?? lastRoundId(game)) === lastRoundId(game);
  return game.status === "active" && !game.deleted && isInPlace;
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
  setEntry({ hands: {}, unshared: [], shared: [], ...currentEntry(), ...place, isOpen: true });
  changed();
}

export function closeEntry() {
  const entry = currentEntry();
  setEntry(hasTaps(entry) || entry?.unshared.length ? { ...entry, isOpen: false } : null);
  changed();
}

export function draftHand(entry, playerId) {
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
    const unshared = later.unshared.filter((id) => id !== playerId);
    const shared = later.shared.filter((id) => id !== playerId);
    setEntry({ ...later, unshared, shared: answer.ok ? [...shared, playerId] : shared });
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
