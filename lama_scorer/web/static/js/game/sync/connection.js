// The shown game and the server: polling for changes, and noticing whether it is there at all.
import { call, write } from "../../api.js";
import { tell } from "../../dialog.js";
import { _ } from "../../i18n.js";
import { etagOf, groupOf, isKept, remember, savedGame } from "./games.js";
import { POLL_TIMEOUT_MS } from "./polling.js";
import { isLockedOut, onSent, sendWaiting } from "./sending.js";
import { changed, gameGroup, gamePath, state } from "./state.js";

const RETRY_MS = 700;
const WAIT_FOR_SERVER_MS = 1500;
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** The game as the server answered each round from this page, by the round's key. */
const acknowledged = new Map();

/** A round that was waiting and has gone in: `{game, round}` as they stood at that moment. */
export function whereSaved({ key, number }) {
  const game = acknowledged.get(key);
  return game && { game, round: game.rounds[number - 1] };
}

export function noteConnection(answer) {
  if (state.connection === "signed-out") return;
  state.outage = answer.status === 503 ? answer.data.detail : null;
  if (answer.unreachable && state.connection === "open") state.lostAt = Date.now();
  state.connection = isLockedOut(answer) ? "signed-out" : answer.unreachable ? "lost" : "open";
}

onSent(({ id, step, answer }) => {
  if (answer.ok && step.state === "sent" && step.hands) acknowledged.set(step.key, answer.data);
  // With a full disk, say, the server still answers polls.
  state.trouble = answer.status === 503 ? answer.data.detail : null;
  if (!state.trouble && (groupOf(id) ?? gameGroup()) === gameGroup()) noteConnection(answer);
  changed();
});

export function adoptAnswer(answer) {
  if (answer.ok) remember(answer.data, gameGroup());
}

/** Fetches what is new in a game that the server has. Resolves to the answer. */
export async function refreshGame(id) {
  const [known, group] = [savedGame(id), gameGroup()];
  const options = { etag: etagOf(id), timeout: POLL_TIMEOUT_MS, group };
  const answer = await call("GET", `/games/${id}`, options);
  // Whatever arrived meanwhile is newer than this answer.
  if (JSON.stringify(savedGame(id)) !== JSON.stringify(known)) return answer;
  if (answer.ok) remember(answer.data, group, answer.headers.get("ETag"));
  else if (answer.status === 404 && known && !known.deleted)
    remember({ ...known, deleted: true }, group);
  return answer;
}

/** Without a game that the server knows, this only asks whether the server is there. */
export async function refresh() {
  const answer = await (state.id && !isKept(state.id)
    ? refreshGame(state.id)
    : call("GET", "/group", { timeout: POLL_TIMEOUT_MS }));
  noteConnection(answer);
  changed();
  return answer;
}

export function sendSoon() {
  changed();
  if (state.connection !== "signed-out") sendWaiting();
}

/** Leaves the screen as it is for a moment, so that what goes in at once never shows as waiting. */
export async function sendPatiently() {
  if (state.connection !== "open" || state.trouble) return sendSoon();
  state.isSaving = true;
  changed();
  await Promise.race([sendWaiting(), pause(WAIT_FOR_SERVER_MS)]);
  state.isSaving = false;
  changed();
}

/** A correction or the like, on the version of the game that the player was looking at. */
export async function changeGame(method, path, { body, version = state.saved.version } = {}) {
  const address = gamePath() + path;
  const attempt = () => write(method, address, { body, version });
  let answer = await attempt();
  if (answer.unreachable) answer = await pause(RETRY_MS).then(attempt);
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
