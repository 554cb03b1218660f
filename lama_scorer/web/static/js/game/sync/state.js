// The game that is on the screen, and the connection that keeps it current. Whoever changes anything
// about it calls `changed()`, which draws the page again.
import { call, pageUrl } from "../../api.js";
import { start } from "../lookup.js";
import { withQueue } from "../replay.js";
import { etagOf, groupOf, isOffline, isOwn, queueOf, remember, savedGame } from "./games.js";
import { storedGroup } from "./group.js";
import { POLL_TIMEOUT_MS } from "./polling.js";
import { isLockedOut, onSent, sendWaiting } from "./sending.js";

const WAIT_FOR_SERVER_MS = 1500;

/** The offline page comes without a game, and shows any that the phone has. */
export const isOfflinePage = !start.game;

export const state = {
  id: null,
  /** The game without what waits on this phone. */
  get saved() {
    return savedGame(this.id) ?? start.game;
  },
  connection: "open", // or "lost", "signed-out", or "alone" where no group is shown
  lostAt: 0,
  outage: null, // why the connection is lost, if the server has said
  trouble: null, // why a server that answers cannot save
  correction: null, // the editor's task while a round is corrected; see entry/corrections.js
  overtakenRound: null, // the id of a round that another phone saved while it was open here
  tonight: null, // the latest answer to GET /tonight, which is asked for once the game is over
  isSaving: false,
};

const listeners = [];
export const onChange = (listener) => listeners.push(listener);

/** A fault in drawing must not keep a round from being sent. */
export function changed() {
  for (const listener of listeners) {
    try {
      listener();
    } catch (error) {
      reportError(error);
    }
  }
}

export const gamePath = () => `/games/${state.id}`;
export const gameGroup = () =>
  isOwn(state.id) ? null : (groupOf(state.id) ?? document.documentElement.dataset.group ?? null);
export const role = () => start.role ?? storedGroup(gameGroup())?.role ?? "player";
export const mayScore = () => role() !== "viewer";
export const queue = () => queueOf(state.id);
export const isOnServer = () => state.connection === "open" && !isOffline(state.id);

/** The request that needs a decision, if the queue stands still at one. */
export const pausedRequest = () => (queue()[0]?.problem ? queue()[0] : null);

/** A game opens in this very page unless the server has a page for it. */
export function addressOf(id) {
  const hasPage = !isOfflinePage && state.connection === "open" && !isOffline(id);
  return hasPage ? pageUrl(`/games/${id}`) : `#game=${id}`;
}

/** Returns the game as the players see it, with the waiting requests applied. */
export const shownGame = () => withQueue(state.saved, queue());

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

/** Leaves the screen as it is for a moment, so that a quick save never shows as waiting. */
export async function sendPatiently() {
  if (state.connection !== "open" || state.trouble) return sendSoon();
  state.isSaving = true;
  changed();
  await Promise.race([sendWaiting(), pause(WAIT_FOR_SERVER_MS)]);
  state.isSaving = false;
  changed();
}
