// Talking to the server: polling for changes, and sending waiting rounds in order, once each.
import { call, write } from "../api.js";
import { tell } from "../dialog.js";
import { _ } from "../i18n.js";
import { numberAfter, roundWithId } from "./lookup.js";
import { isFromNewRelease, POLL_TIMEOUT_MS } from "./polling.js";
import {
  adopt,
  changed,
  changeWaitingRound,
  gamePath,
  pausedRound,
  state,
  waitingRounds,
} from "./state.js";

const RETRY_MS = 700;

/** The game as the server answered each round from this page, by the round's key. */
const acknowledged = new Map();

/** A round that was waiting and has gone in: `{game, round}` as they stood at that moment. */
export function whereSaved({ key, number }) {
  const game = acknowledged.get(key);
  return game && { game, round: game.rounds[number - 1] };
}

function noteConnection(answer) {
  if (answer.status === 401 || answer.data?.code === "key_too_weak")
    state.connection = "signed-out";
  else if (state.connection !== "signed-out")
    state.connection = answer.unreachable ? "lost" : "open";
  return state.connection === "open";
}

/** Takes the game from a write's answer. A repeated answer may be older than what a poll saw. */
export function adoptAnswer(answer) {
  if (answer.ok && answer.data.version >= state.saved.version) adopt(answer.data);
}

/** Resolves to whether the server has been upgraded since this page was loaded. */
export async function refresh() {
  const asked = state.saved;
  const answer = await call("GET", gamePath, { etag: state.etag, timeout: POLL_TIMEOUT_MS });
  // Whatever arrived meanwhile is newer than this answer.
  if (state.saved !== asked) return false;
  if (noteConnection(answer)) {
    if (answer.ok) adopt(answer.data, answer.headers.get("ETag"));
    else if (answer.status === 404) adopt({ ...asked, deleted: true });
  }
  changed();
  return isFromNewRelease(answer);
}

/** A correction, undo or the like, on the version of the game that the player was looking at. */
export async function changeGame(method, path, { body, version = state.saved.version } = {}) {
  const attempt = () => write(method, gamePath + path, { body, version });
  let answer = await attempt();
  if (answer.unreachable)
    answer = await new Promise((done) => setTimeout(done, RETRY_MS)).then(attempt);
  adoptAnswer(answer);
  if (answer.ok || answer.unreachable) changed();
  else await refresh();
  return answer;
}

/** Without an answer, nobody knows whether the change was made. */
export function tellFailure(answer) {
  if (answer.status) return tell(_("Not saved"), answer.data.detail);
  return tell(
    _("No connection"),
    _("The change may not have arrived. Check the sheet when the connection is back."),
  );
}

function post({ key, number, follows, hands }) {
  return call("POST", `${gamePath}/rounds`, { key, body: { number, follows, hands } });
}

async function send(round) {
  changeWaitingRound(round.key, { sent: true });
  const answer = await post(round);
  if (!noteConnection(answer)) return;
  adoptAnswer(answer);
  if (answer.ok) acknowledged.set(round.key, answer.data);
  const [first, next] = waitingRounds();
  // Undone while it was on its way, or dealt with by another tab: the next turn sees to it.
  if (first?.key !== round.key || first.undone) return;
  if (answer.ok) {
    changeWaitingRound(round.key, null);
    const follows = answer.data.rounds[round.number - 1].id;
    if (next?.number === round.number + 1 && !next.sent) changeWaitingRound(next.key, { follows });
  } else {
    await refresh();
    const { code, detail } = answer.data;
    const isRivalled = code === "round_taken" || roundWithId(state.saved, round.follows);
    const rival = isRivalled ? state.saved.rounds[numberAfter(state.saved, round) - 1]?.id : null;
    changeWaitingRound(round.key, { refusal: { detail, rival } });
  }
}

/** A round that was undone after it was sent may have arrived all the same, or still arrive. */
async function recall(round) {
  // An empty change uses the round's key up, unless the round has done so already.
  const probe = await call("PATCH", gamePath, { key: round.key, body: {} });
  if (!noteConnection(probe)) return;
  if (probe.data.code === "idempotency_key_reused") {
    // This repeats the first answer, where 201 tells this phone's round from another phone's.
    const first = await post(round);
    if (!noteConnection(first)) return;
    if (first.status === 201) return takeBack(round, first.data);
  }
  changeWaitingRound(round.key, null);
}

async function takeBack(round, game) {
  const options = { key: `${round.key}-undo`, version: game.version };
  const answer = await call("DELETE", `${gamePath}/rounds/${round.number}`, options);
  if (!noteConnection(answer)) return;
  adoptAnswer(answer);
  const detail = _("Round %(number)s was saved after all, and the game has moved on.", round);
  const refusal = { detail, rival: game.rounds[round.number - 1].id };
  changeWaitingRound(round.key, answer.ok ? null : { refusal });
}

async function sendAll() {
  while (waitingRounds().length && !pausedRound() && state.connection !== "signed-out") {
    const [round] = waitingRounds();
    await (round.undone ? recall(round) : send(round));
    changed();
    if (state.connection !== "open") break;
  }
}

let sending = null;

export function sendWaitingRounds() {
  sending ??= sendAll().finally(() => (sending = null));
  return sending;
}
