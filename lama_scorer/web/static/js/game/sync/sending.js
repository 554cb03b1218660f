// Sends all that waits on this phone: game by game, and each game's requests in order.
import { call } from "../../api.js";
import { _, ngettext } from "../../i18n.js";
import { agrees, hasSeen, isLastRound, roundWithId, tablesOf, withRealIds } from "../lookup.js";
import {
  changeQueue,
  gameAsShown,
  groupOf,
  isOffline,
  moveGame,
  queueOf,
  remember,
  savedGame,
  waitingIds,
} from "./games.js";
import { amend, refused, skip, startOf, without } from "./queue.js";
import { undoneSinceSent } from "./released.js";

export const isLockedOut = (answer) =>
  answer.status === 401 || answer.data?.code === "key_too_weak";

const listeners = [];

/** `listener({id, request, answer})` hears of every try, after the queue has. */
export const onSent = (listener) => listeners.push(listener);

function isDue(id) {
  const [request] = queueOf(id);
  if (!request) return false;
  // A round that has since come in by another road, such as a file, needs no decision any more.
  const [game, { problem }] = [savedGame(id), request];
  if (problem) return game?.version > problem.version && hasSeen(game, request.id);
  // A rematch is linked on arrival, so it waits for the game before it.
  return request.kind !== "start" || !isOffline(request.game.rematch_of);
}

export const hasWorkToSend = () => waitingIds().some(isDue);

/** The body that starts `game` on the server, as beginning now. */
export function newGameBody(game) {
  const { id, edition, house_rules, location, table, rematch_of, players } = game;
  return {
    ...{ id, edition, house_rules, location, table, rematch_of },
    players: players.map((player) => player.name),
    player_ids: players.map((player) => player.id),
    starting_points: players.map((player) => player.starting_points),
  };
}

function startBody({ game, differsFrom, answers }) {
  const { status, players } = gameAsShown(game.id);
  const latest = queueOf(game.id).findLast((request) => request.played_at);
  return {
    ...newGameBody(game),
    started_at: game.started_at,
    played_at: status === "active" ? undefined : latest?.played_at,
    totals: players.map((player) => player.total),
    differs_from: differsFrom,
    ...answers,
  };
}

/** `[method, path, body]`. `game` is the latest, where the request depends on it. */
function httpOf(id, request, game) {
  const { kind, number, follows, hands, by, played_at, insert, roundId, endingId } = request;
  const path = `/games/${id}`;
  switch (kind) {
    case "start":
      return ["POST", "/games", startBody(request)];
    case "round":
      return [
        "POST",
        `${path}/rounds`,
        { id: request.id, number, follows, hands, by, played_at, insert },
      ];
    case "correction":
      return ["PATCH", `${path}/rounds/${roundWithId(game, roundId).number}`, { hands }];
    case "removal":
      return ["DELETE", `${path}/rounds/${roundWithId(game, roundId)?.number ?? 1}?id=${roundId}`];
    case "ending":
      return [
        "POST",
        `${path}/${request.ending === "stopped" ? "stop" : "abandon"}`,
        { id: request.id },
      ];
    default:
      return ["POST", `${path}/reopen`, endingId ? { id: endingId } : {}];
  }
}

/** Whether the game is as the request would leave it, and sending it could only be refused. */
function isNeedless(game, { kind, ending, endingId }) {
  if (kind === "ending") return ending === "stopped" && game.status === "finished" && !game.ending;
  // An ending from before endings had ids has the id 0.
  return kind === "reopening" && !endingId && (!game.ending || game.ending_id !== 0);
}

/** Whether another phone has changed the very thing that the request is about. */
function isOvertaken(game, { kind, id, roundId, hands = [], before, ending, follows }) {
  if (kind === "reopening") return false;
  if (kind === "ending")
    return game.ending !== ending && !hasSeen(game, id) && !isLastRound(game, follows);
  const round = roundWithId(game, roundId);
  if (!round) return kind === "correction";
  const known = withRealIds(game, [...before, ...hands]);
  return round.hands.some((saved) => {
    const own = known.filter((hand) => hand.player_id === saved.player_id);
    return own.length > 0 && !own.some((hand) => agrees(tablesOf(game), hand, saved));
  });
}

/** Another tab or a player may have changed the queue while an answer was on its way. */
const isNext = (id, request) => JSON.stringify(queueOf(id)[0]) === JSON.stringify(request);

/**
 * Resolves to the answer. A request that changes what is saved is first compared with the latest
 * game, and sent only for that version, so that a late copy of it changes nothing.
 */
async function attempt(id, request, group) {
  let game;
  if (!["start", "round"].includes(request.kind)) {
    const latest = await call("GET", `/games/${id}`, { group });
    game = latest.data;
    if (!latest.ok || !isNext(id, request) || isNeedless(game, request)) return latest;
    if (isOvertaken(game, request)) {
      const detail = _("Another phone has changed this game meanwhile.");
      return { ok: false, status: 409, data: { code: "overtaken", detail } };
    }
  }
  const [method, path, body] = httpOf(id, request, game);
  return call(method, path, { body, group, version: game?.version, key: request.key });
}

function accept(id, request, game) {
  changeQueue(id, (queue) => without(queue, request));
  if (game.id !== id) moveGame(id, game.id);
}

/** `other` is the game that explains the refusal: the one sent to, or the one that it is like. */
function refuse(id, request, { code, detail, game_id }, other) {
  changeQueue(id, (queue) => {
    // Only a round that an earlier release has sent has a key. It is there, under an unknown id.
    if (code === "idempotency_key_reused") return skip(queue, { ...request, follows: undefined });
    if (code === "alike_game" && isSameRematch(request.game, other))
      return amend(queue, request, { answers: { same_as: game_id } });
    return refused(queue, request, { code, detail, game_id, version: savedGame(id)?.version });
  });
}

/** A game has one rematch. While one side has no rounds, there is nothing to compare or lose. */
function isSameRematch(own, other) {
  const isEmpty = other && !(other.rounds.length && gameAsShown(own.id).rounds.length);
  return isEmpty && own.rematch_of && own.rematch_of === other.rematch_of;
}

/** Resolves to the answer, which is `unreachable` or locked out if nothing could be settled. */
async function sendNext(id, request) {
  const group = groupOf(id);
  const isFinal = (answer) => !answer.unreachable && !isLockedOut(answer) && answer.status !== 429;
  if (request.wasSentWhole) {
    const saved = await call("GET", `/games/${id}`, { group });
    if (!isFinal(saved) || !isNext(id, request)) return { ...saved, ok: false };
    const undoing = saved.ok ? undoneSinceSent(queueOf(id), saved.data) : [];
    const start = { ...request, wasSentWhole: undefined };
    changeQueue(id, (queue) => [start, ...undoing, ...queue.slice(1)]);
    return sendNext(id, start);
  }
  const answer = await attempt(id, request, group);
  // A game that the first release left here has no group, and may be in one that is not open.
  if (!group && answer.data.code === "not_found") return { ...answer, isBarred: true };
  if (!isFinal(answer) || answer.status === 412) return answer;
  const otherId = request.kind === "start" ? answer.data.game_id : id;
  const latest = answer.ok || !otherId ? answer : await call("GET", `/games/${otherId}`, { group });
  if (!isFinal(latest)) return latest;
  if (latest.ok) remember(latest.data, group);
  else if (latest.status === 404 && savedGame(id) && !startOf(queueOf(id)))
    remember({ ...savedGame(id), deleted: true }, group);
  if (!isNext(id, request)) return answer;
  if (answer.ok) accept(id, request, answer.data);
  else refuse(id, request, answer.data, latest.ok && latest.data);
  return answer;
}

async function sendAll() {
  const barred = new Set();
  const nextId = () => waitingIds().find((id) => !barred.has(id) && isDue(id));
  for (let id = nextId(); id; id = nextId()) {
    const [request] = queueOf(id);
    const answer = await sendNext(id, request);
    for (const listener of listeners) listener({ id, request, answer });
    if (answer.isBarred || isLockedOut(answer)) barred.add(id);
    else if (answer.unreachable || answer.status === 429) return;
  }
}

let sending = null;

/** Resolves when every request is saved, needs a decision, or cannot be sent now. */
export function sendWaiting() {
  sending ??= sendAll().finally(() => (sending = null));
  return sending;
}

export function savedLine(count) {
  return ngettext("%(num)s game has been saved.", "%(num)s games have been saved.", count);
}
