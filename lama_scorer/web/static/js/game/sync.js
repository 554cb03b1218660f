// Talking to the server: polling for changes, and sending waiting rounds in order, once each.
import { call, write } from "../api.js";
import { toast } from "../dom.js";
import { _ } from "../i18n.js";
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
  const answer = await write(method, gamePath + path, { body, version });
  adoptAnswer(answer);
  if (answer.ok || answer.unreachable) changed();
  else await refresh();
  return answer;
}

function post({ key, number, follows, hands }) {
  return call("POST", `${gamePath}/rounds`, { key, body: { number, follows, hands } });
}

async function send(round) {
  changeWaitingRound(round.key, { sent: true });
  const answer = await post(round);
  if (!noteConnection(answer)) return;
  adoptAnswer(answer);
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
    changeWaitingRound(round.key, { refusal: { code, detail } });
  }
}

/** A round that was undone after it was sent may have arrived all the same. */
async function recall(round) {
  await refresh();
  if (state.connection !== "open") return;
  if (state.saved.rounds.length >= round.number) {
    // 201 is the first answer again, and tells this phone's round from another phone's.
    const answer = await post(round);
    if (!noteConnection(answer)) return;
    if (answer.status === 201) {
      const options = { key: `${round.key}-undo`, version: answer.data.version };
      const undone = await call("DELETE", `${gamePath}/rounds/${round.number}`, options);
      if (!noteConnection(undone)) return;
      adoptAnswer(undone);
      if (!undone.ok)
        toast(_("Round %(number)s was saved after all, and the game has moved on.", round));
    }
  }
  changeWaitingRound(round.key, null);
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
