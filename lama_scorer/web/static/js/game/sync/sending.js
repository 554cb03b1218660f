// Sends all that waits on this phone: game by game, in order, once each.
import { call } from "../../api.js";
import { seatsIn } from "../lookup.js";
import { nameKey } from "../names.js";
import {
  changeQueue,
  changeStarts,
  groupOf,
  joinGame,
  queueOf,
  remember,
  savedGame,
  waitingIds,
} from "./games.js";
import { answered, depart, nextRequest, retry, startOf } from "./queue.js";

const SAME_START_MS = 10 * 60 * 1000;

export const isLockedOut = (answer) =>
  answer.status === 401 || answer.data?.code === "key_too_weak";
const isFinal = (answer) => !answer.unreachable && !isLockedOut(answer) && answer.status !== 429;

const listeners = [];

/** `listener({id, step, answer})` hears of every try, after the queue has. */
export const onSent = (listener) => listeners.push(listener);

let isHeld = () => false;

/** A kept game for which `test(id)` holds stays on the phone for now. */
export const holdWhile = (test) => (isHeld = test);

function isDue(id) {
  const queue = queueOf(id);
  if (!nextRequest(id, queue)) return false;
  const start = startOf(queue);
  // A rematch is linked on arrival, so it waits for the game before it, unless that was refused.
  const before = start && startOf(queueOf(start.game.rematch_of));
  return !start || (!isHeld(id) && (!before || before.state === "refused"));
}

export const hasWorkToSend = () => waitingIds().some(isDue);

/** The kept game is not the one that the server found alike. */
export function sendAsAnother(id) {
  changeQueue(id, (queue) => {
    const [{ state, differsFrom, refusal } = {}] = queue;
    return state === "alike"
      ? retry(queue, { differsFrom: [...differsFrom, refusal.rival] })
      : queue;
  });
}

/** A game without rounds is like every other, so there is seldom anything to ask a player. */
function decideAlike(id, other) {
  const [{ game }, ...steps] = queueOf(id);
  const opening = ({ edition, house_rules, players }) => {
    const points = players.map((player) => player.starting_points).sort();
    return JSON.stringify([edition, Object.entries(house_rules).sort(), points]);
  };
  const isTwinRematch = game.rematch_of && game.rematch_of === other.rematch_of;
  if (other.status !== "finished" && !other.rounds.length) {
    const apart = Math.abs(Date.parse(game.started_at) - Date.parse(other.started_at));
    const isOwnStart = game.wasUnanswered && apart < SAME_START_MS;
    const isOpen = other.status === "active" && !steps.some((step) => step.ending === "abandoned");
    const isSame = (isTwinRematch || isOwnStart) && isOpen && opening(game) === opening(other);
    return isSame ? joinGame(id, other) : sendAsAnother(id);
  }
  if (steps.some((step) => step.hands)) return;
  if (isTwinRematch) joinGame(id, other);
  else if (other.status !== "active") sendAsAnother(id);
}

/** The game that explains a refusal: the one sent to, or the one that it is like. */
async function lookBehind(id, step, answer) {
  const gameId = step.game ? answer.data.game_id : step.state !== "undone" && id;
  return gameId ? call("GET", `/games/${gameId}`, { group: groupOf(id) }) : {};
}

/** A game has arrived. The one before it gets its link, and its newcomers have lasting ids now. */
function tellKeptGames(start, arrived) {
  const seats = seatsIn(arrived, start.game.players);
  const known = (player) => {
    const same = start.game.players.find(({ name }) => nameKey(name) === nameKey(player.name));
    return { ...player, lastingId: player.lastingId ?? seats[same?.id] };
  };
  changeStarts(({ game, group }) => {
    const rematch_id = game.id === start.game.rematch_of ? arrived.id : game.rematch_id;
    const players = game.players.map(known);
    return group === start.group && { game: { ...game, rematch_id, players } };
  });
}

async function sendNext(id) {
  changeQueue(id, depart);
  const [queue, group] = [queueOf(id), groupOf(id)];
  const [step] = queue;
  const [method, path, options] = nextRequest(id, queue);
  const answer = await call(method, path, { ...options, group });
  // The first release did not note a game's group, whose link may have to be opened again.
  const isStranger = !group && answer.status === 404 && answer.data.code !== "game_deleted";
  if (!isFinal(answer) || isStranger) return { step, answer, isBarred: isStranger };
  const latest = answer.ok ? answer : await lookBehind(id, step, answer);
  if (!isFinal(latest)) return { step, answer: latest };
  if (latest.ok) remember(latest.data, group);
  else if (latest.status === 404 && savedGame(id) && !step.game)
    remember({ ...savedGame(id), deleted: true }, group);
  const advanced = (now) => answered(now, step, answer, latest.ok ? latest.data : null);
  // A game that came in by a file has got an id of its own.
  if (answer.ok && answer.data.id !== id) joinGame(id, answer.data, advanced);
  else changeQueue(id, advanced);
  if (queueOf(id)[0]?.state === "alike" && latest.ok) decideAlike(id, latest.data);
  if (answer.ok && step.game) tellKeptGames(step, answer.data);
  return { step, answer };
}

async function sendAll() {
  const barred = new Set();
  const nextId = () => waitingIds().find((id) => !barred.has(id) && isDue(id));
  for (let id = nextId(); id; id = nextId()) {
    const { step, answer, isBarred } = await sendNext(id);
    for (const listener of listeners) listener({ id, step, answer });
    if (isBarred || isLockedOut(answer)) barred.add(id);
    else if (!isFinal(answer)) return;
  }
}

let sending = null;

/** Resolves when all is in, waits for a player, or cannot be sent now. */
export function sendWaiting() {
  sending ??= sendAll().finally(() => (sending = null));
  return sending;
}
