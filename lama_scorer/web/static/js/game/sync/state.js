// The game that is on the screen. Whoever changes anything about it calls `changed()`.
import { pageUrl } from "../../api.js";
import { start } from "../lookup.js";
import { withQueue } from "../replay.js";
import { groupOf, isOffline, isOwn, queueOf, savedGame } from "./games.js";
import { storedGroup } from "./group.js";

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

/** The game as the table sees it. */
export const shownGame = () => withQueue(state.saved, queue());
