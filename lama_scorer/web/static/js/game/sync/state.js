// The game that is on the screen. Whoever changes anything about it calls `changed()`.
import { pageUrl } from "../../api.js";
import { read, store } from "../../phone-storage.js";
import { withQueue } from "../replay.js";
import { start } from "../start.js";
import { groupOf, isKept, queueOf, savedGame } from "./games.js";
import { storedGroup } from "./group.js";
import { isPaused } from "./queue.js";

/** The pocket page comes without a game, and shows any that the phone has. */
export const isPocket = !start.game;

export const state = {
  id: null,
  /** The game without what waits on this phone. */
  get saved() {
    return savedGame(this.id) ?? start.game;
  },
  connection: "open", // or "lost", or "signed-out"
  lostAt: 0,
  outage: null, // why the connection is lost, if the server has said
  trouble: null, // why a server that answers cannot save
  revision: null, // a saved or waiting round that is being edited; see revising.js
  overtakenRound: null, // the id of a round that another phone saved while it was open here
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
export const gameGroup = () => groupOf(state.id) ?? document.documentElement.dataset.group;
export const role = () => start.role ?? storedGroup(gameGroup())?.role ?? "player";
export const mayScore = () => role() !== "viewer";
export const queue = () => queueOf(state.id);
export const isOnServer = () => state.connection === "open" && !isKept(state.id);

/** The step at which the queue stands still, if any. */
export const pausedStep = () => (isPaused(queue()[0]) ? queue()[0] : null);

/** A game opens in this very page unless the server has a page for it. */
export function addressOf(id) {
  const hasPage = !isPocket && state.connection === "open" && !isKept(id);
  return hasPage ? pageUrl(`/games/${id}`) : `#game=${id}`;
}

const standing = (game) => [game.rounds.length, ...game.players.map(({ total }) => total)].join();

/** The game as the table sees it. */
export function shownGame() {
  const game = withQueue(state.saved, queue());
  const tokens = read(`tokens:${state.id}`);
  if (tokens?.standing !== standing(game)) return game;
  const players = game.players.map((player, seat) => ({
    ...player,
    total_before: tokens.before[seat],
  }));
  return { ...game, players };
}

/**
 * Makes a change to waiting rounds, and notes what the tokens on the table still show. As on the
 * server, a player whom it does not touch keeps the advice of an earlier correction, but no other.
 */
export function keepingTokens(change) {
  const [earlier, noted] = [shownGame().players, read(`tokens:${state.id}`)];
  change();
  const game = withQueue(state.saved, queue());
  const before = earlier.map(({ total, total_before }, seat) =>
    noted && total === game.players[seat].total ? total_before : total,
  );
  store(`tokens:${state.id}`, { standing: standing(game), before });
}

export function forgetOutdatedTokens() {
  const tokens = read(`tokens:${state.id}`);
  if (tokens && tokens.standing !== standing(shownGame())) store(`tokens:${state.id}`, null);
}
