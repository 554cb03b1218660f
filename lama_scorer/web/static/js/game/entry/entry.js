// The next round's taps, from the first one until they are saved, and their part in the draft that
// all phones share. A hand on the draft belongs to the phone that put it there.
import { call, randomKey } from "../../api.js";
import { read, store } from "../../phone-storage.js";
import { handIn, isEntered, isLastRound, isSameHand, lastRoundId, seatedIn } from "../lookup.js";
import { changeQueue } from "../sync/games.js";
import { newRequest } from "../sync/queue.js";
import {
  adoptAnswer,
  changed,
  gameGroup,
  gamePath,
  isOnServer,
  queue,
  sendPatiently,
  shownGame,
  state,
} from "../sync/state.js";

if (!read("phone")) store("phone", randomKey().slice(0, 12));
const thisPhone = () => read("phone");

/**
 * `{number, follows, version, seats, isOpen, hands, previous, done, rolled, insisted}`, or null.
 * `follows` is the id of the round before, and `version` and `seats` are the game's when the entry
 * last looked at it. `hands` is by player id, and holds `triples` only until the draft has them;
 * `rolled` then notes them. `previous` has each hand as it was before its latest tap. `done` lists
 * the players whose hands Done has ended, and `insisted` those whose hands are to replace another
 * phone's.
 *
 * After an Undo it may also have `players`, the ids of those who played the undone round, and
 * `later`, the entry of the running round, which comes back when this one is saved.
 */
export const currentEntry = () => read(`entry:${state.id}`);
export const setEntry = (entry, id = state.id) => store(`entry:${id}`, entry);

const isBlank = (hand) => !isEntered(hand) && !hand?.triples;
export const hasTaps = (entry) => !Object.values(entry?.hands ?? {}).every(isBlank);

/** Whether the entry is for the round that is next; if not, its taps wait for a decision. */
export function isForNextRound({ number, follows }, game = shownGame()) {
  const isInPlace = number === game.rounds.length + 1 && isLastRound(game, follows);
  return game.status === "active" && !game.deleted && isInPlace;
}

export function whoIsMe() {
  const chosen = read(`me:${gameGroup()}`);
  return seatedIn(state.saved).find((player) => player.id === chosen)?.id ?? null;
}

export const hasSaidWhoItIs = () => read(`me:${gameGroup()}`) !== null;

/** Notes which player uses this phone. Null means that it is no one player's. */
export function chooseMe(playerId) {
  store(`me:${gameGroup()}`, playerId ?? "");
  changed();
  shareTaps();
}

/** Opens the entry on the next round, with whatever taps it holds. */
export function openEntry() {
  const game = shownGame();
  const place = { number: game.rounds.length + 1, follows: lastRoundId(game) };
  setEntry({ hands: {}, ...currentEntry(), ...place, isOpen: true });
  changed();
}

/** Ends the entry. Taps that were set aside come back, and follow the round saved as `savedId`. */
export function endEntry(savedId) {
  const { number, later = null } = currentEntry();
  const isNext = savedId && later?.number === number + 1;
  setEntry(isNext ? { ...later, follows: savedId } : later);
}

/** Copies the draft's triples into the entry, so that they survive when the draft is cleared. */
export function withRolledTriples(entry, rolled = {}) {
  const hands = { ...entry.hands };
  for (const [id, triples] of Object.entries(rolled))
    if (triples) hands[id] = { triples, ...hands[id] };
  return { ...entry, hands };
}

/**
 * Call before the last round of `game` is undone. The running round keeps its triples, and if
 * somebody has joined or left since, the round is entered again for those who played it.
 */
export function prepareForUndo(game) {
  const round = game.rounds.at(-1);
  const place = { number: round.number + 1, follows: round.id };
  const drafted = game.draft?.number === place.number ? game.draft.hands : [];
  const rolled = Object.fromEntries(drafted.map((hand) => [hand.player_id, hand.triples]));
  const running = withRolledTriples({ ...place, ...currentEntry(), isOpen: false }, rolled);
  const later = hasTaps(running) ? running : running.later;
  const players = round.hands.map((hand) => hand.player_id);
  const isReseated = game.seat_changes.some((change) => change.after_round === round.number);
  setEntry(isReseated ? { number: round.number, hands: {}, players, later } : (later ?? null));
}

export function closeEntry() {
  const entry = currentEntry();
  if (entry?.players || Object.keys(entry?.hands ?? {}).length)
    setEntry({ ...entry, isOpen: false });
  else if (entry) endEntry();
  changed();
  shareTaps();
}

const cardsOf = ({ cards, points, return_token } = {}) => ({ cards, points, return_token });

/**
 * One player's part of the entry: `hand` is what the editor shows. `theirs` is what another phone
 * has entered, which `isTapping` may still change, and with which this phone's taps may `clash`.
 */
export function seatIn(entry, playerId, { draft } = state.saved) {
  const own = entry.hands[playerId];
  const drafted = draft?.number === entry.number ? handIn(draft, playerId) : undefined;
  const isOthers = drafted && drafted.by !== thisPhone() && !entry.insisted?.includes(playerId);
  const theirs = isOthers && isEntered(drafted) ? cardsOf(drafted) : undefined;
  const cards = isEntered(own) ? own : (theirs ?? own ?? drafted);
  return {
    hand: { ...cardsOf(cards), triples: own?.triples ?? drafted?.triples },
    previous: entry.previous?.[playerId],
    drafted,
    theirs,
    isTapping: Boolean(isOthers && drafted.tapping),
    clash: Boolean(theirs) && !isSameHand(cardsOf(cards), theirs),
  };
}

/** The game with this phone's triples on its draft, whether or not the server has them yet. */
export function withOwnTriples(game) {
  const entry = currentEntry();
  if (!entry || !isForNextRound(entry, game)) return game;
  const drafted = game.draft?.number === entry.number ? game.draft : undefined;
  const hand = ({ id }) => ({
    ...handIn(drafted, id),
    player_id: id,
    triples: seatIn(entry, id).hand.triples,
  });
  return { ...game, draft: { number: entry.number, hands: seatedIn(game).map(hand) } };
}

function changeOwnHand(playerId, hand, changes = {}) {
  const entry = currentEntry();
  setEntry({ ...entry, ...changes, hands: { ...entry.hands, [playerId]: hand } });
  shareTaps();
}

export function tapCards(playerId, hand) {
  const entry = currentEntry();
  const cards = isSameHand(cardsOf(hand), seatIn(entry, playerId).theirs) ? {} : cardsOf(hand);
  const { triples } = entry.hands[playerId] ?? {};
  const previous = { ...entry.previous, [playerId]: cardsOf(seatIn(entry, playerId).hand) };
  // Everybody knows their own hand best. The phone that entered it otherwise then shows the clash.
  const isOverruled = playerId === whoIsMe() && isEntered(cards) && seatIn(entry, playerId).theirs;
  const done = entry.done?.filter((id) => id !== playerId);
  changeOwnHand(playerId, { ...cards, triples }, { previous, done });
  if (isOverruled) insistOn(playerId);
}

export function tapTriples(playerId, triples) {
  const entry = currentEntry();
  const { hand, theirs } = seatIn(entry, playerId);
  changeOwnHand(playerId, { ...(theirs ? entry.hands[playerId] : hand), triples });
}

export function insistOn(playerId) {
  const entry = currentEntry();
  setEntry({ ...entry, insisted: [...(entry.insisted ?? []), playerId] });
  shareTaps();
}

/** Whether this phone has tapped cards for a player, and Done has not been pressed since. */
export function isUnfinished(entry, playerId) {
  return Boolean(whoIsMe()) && isEntered(entry.hands[playerId]) && !entry.done?.includes(playerId);
}

/** Tells the other phones that the hands tapped here are complete. */
export function finishHands() {
  const entry = currentEntry();
  const ids = new Set([whoIsMe(), ...Object.keys(entry.hands)]);
  setEntry({ ...entry, done: [...ids].filter((id) => isEntered(seatIn(entry, id).hand)) });
  changed();
  shareTaps();
}

/** Returns the change that the draft needs for a player, if any. Any phone may change triples. */
function newsOf(entry, playerId) {
  const { hand, drafted, theirs } = seatIn(entry, playerId);
  const isAnothers = theirs || (drafted?.tapping && drafted.by !== thisPhone() && !isEntered(hand));
  const isShared =
    !isAnothers && (whoIsMe() || drafted?.by === thisPhone() || entry.insisted?.includes(playerId));
  const wanted = isShared
    ? { ...hand, by: thisPhone(), tapping: isUnfinished(entry, playerId) }
    : { ...cardsOf(drafted), triples: hand.triples, by: drafted?.by, tapping: drafted?.tapping };
  const isThere = isSameHand(wanted, drafted ?? {}) && !wanted.tapping === !drafted?.tapping;
  const isPending = entry.hands[playerId].triples != null || entry.insisted?.includes(playerId);
  return (!isThere || isPending) && { ...wanted, number: entry.number };
}

let isSharing = false;
const refusedNews = new Set();

export async function shareTaps() {
  const [id, entry] = [state.id, state.id && currentEntry()];
  if (isSharing || !entry || !isOnServer() || queue().length || !isForNextRound(entry)) return;
  const mark = (news) => JSON.stringify([id, state.saved.version, news]);
  const news = Object.keys(entry.hands)
    .map((playerId) => [playerId, newsOf(entry, playerId)])
    .find((some) => some[1] && !refusedNews.has(mark(some)));
  if (!news) return;
  const [playerId, body] = news;
  const refusal = mark(news);
  isSharing = true;
  const answer = await call("PUT", `${gamePath()}/draft/${playerId}`, { body });
  isSharing = false;
  if (answer.unreachable || state.id !== id) return;
  if (answer.ok) noteShared(playerId, body);
  else refusedNews.add(refusal);
  adoptAnswer(answer);
  changed();
  shareTaps();
}

function noteShared(playerId, sent) {
  const entry = currentEntry();
  const hand = entry?.hands[playerId];
  if (!hand) return;
  const hands = {
    ...entry.hands,
    [playerId]: hand.triples === sent.triples ? cardsOf(hand) : hand,
  };
  const insisted = entry.insisted?.filter((id) => id !== playerId || sent.by !== thisPhone());
  setEntry({ ...entry, hands, insisted });
}

/** Stores the round on the phone before sending it, so that a failed request loses nothing. */
export function saveEntry(hands) {
  const { number } = currentEntry();
  const [follows, by] = [lastRoundId(shownGame()), whoIsMe() ?? undefined];
  const played_at = new Date().toISOString();
  const round = newRequest("round", { number, follows, hands, by, played_at });
  changeQueue(state.id, (requests) => [...requests, round]);
  endEntry(round.id);
  return sendPatiently();
}
