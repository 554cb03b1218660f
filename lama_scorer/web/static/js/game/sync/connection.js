// The shown game and the server: polling for changes, and noticing whether it is there at all.
import { call } from "../../api.js";
import { etagOf, groupOf, isOffline, isOwn, remember, savedGame } from "./games.js";
import { storedGroup } from "./group.js";
import { POLL_TIMEOUT_MS } from "./polling.js";
import { isLockedOut, onSent, sendWaiting } from "./sending.js";
import { changed, gameGroup, isOfflinePage, state } from "./state.js";

const WAIT_FOR_SERVER_MS = 1500;
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** Whether the page shows the phone's own games, which need no connection. */
export const isAlone = () => isOfflinePage && (state.id ? isOwn(state.id) : !storedGroup());

export function noteConnection(answer) {
  if (state.connection === "signed-out" || isAlone()) return;
  state.outage = answer.status === 503 ? answer.data.detail : null;
  if (answer.unreachable && state.connection === "open") state.lostAt = Date.now();
  state.connection = isLockedOut(answer) ? "signed-out" : answer.unreachable ? "lost" : "open";
}

onSent(({ id, answer }) => {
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
  if (isAlone()) {
    state.connection = "alone";
    return;
  }
  const answer = await (state.id && !isOffline(state.id)
    ? refreshGame(state.id)
    : call("GET", "/group", { timeout: POLL_TIMEOUT_MS }));
  noteConnection(answer);
  changed();
  return answer;
}

export function sendSoon() {
  changed();
  if (state.connection !== "signed-out" && !isAlone()) sendWaiting();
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
