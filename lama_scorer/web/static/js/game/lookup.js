// This folder knows what a game is, and nothing of screens or the network. Start reading here, then
// replay.js. Every score comes from the tables that the scoring module generates.

/** The server may have put a game and the phone's role into the page. */
export const start = JSON.parse(document.querySelector("script#start")?.textContent ?? "{}");

export function tablesOf(game) {
  return globalThis.scoringTables[game.edition][Number(game.house_rules.pink_adds_to_lamas)];
}

export const isEntered = (hand) => hand?.cards != null || hand?.points != null;
export const wentOut = (hand) => (hand.cards ? hand.cards.length === 0 : hand.points === 0);
export const seatedIn = (game) => game.players.filter((player) => player.presence === "seated");
export const nameIn = (game, id) => game.players.find((player) => player.id === id)?.name ?? "?";
export const handIn = (round, id) => round?.hands.find((hand) => hand.player_id === id);
export const totalBefore = (hand) => hand.total - hand.points + hand.returned;

/** How an address hands players to the pages for a new game and for a club night. */
export const nameQuery = (players) =>
  new URLSearchParams(players.map(({ name }) => ["name", name]));

// A game's `aliases` map the ids that this phone chose to those that were there first. A game that
// began here, or that an earlier release stored, has none.

export function roundWithId(game, id) {
  const withId = (some) => game.rounds.find((round) => round.id === some);
  return withId(id) ?? withId(game.aliases?.events[id]);
}

/** Whether a round or an ending with this id is in the game, or has been. */
export function hasSeen(game, id) {
  return (
    Boolean(roundWithId(game, id)) || game.ending_id === id || id in (game.aliases?.events ?? {})
  );
}

export function withRealIds(game, hands) {
  const realId = (id) => game.aliases?.players[id] ?? id;
  return hands.map((hand) => ({ ...hand, player_id: realId(hand.player_id) }));
}

/** What a round entered now follows: the last round's id, or 0 for none. */
export const lastRoundId = (game) => game.rounds.at(-1)?.id ?? 0;

/** How many rounds come before one that `follows` an id; -1 if that round is gone. */
export function placeOf(game, { follows, number }) {
  if (follows === undefined) return number - 1;
  return follows && (roundWithId(game, follows)?.number ?? -1);
}

/** Whether no round has come after the one with this id. It is true if no id is given. */
export const isLastRound = (game, id) =>
  id === undefined || placeOf(game, { follows: id }) === game.rounds.length;

export function pointsOf(tables, cards) {
  const mask = tables.cards.reduce((sum, card, bit) => sum + (cards.includes(card) << bit), 0);
  return tables.points[mask];
}

export function bestToken(tables, total) {
  return tables.best_token[Math.min(total, tables.best_token.length - 1)];
}

export function scoreHand(tables, hand, before) {
  let total = before;
  const tripleTokens = Array.from({ length: hand.triples ?? 0 }, () => {
    const token = bestToken(tables, total);
    total -= token;
    return token;
  });
  const points = hand.cards ? pointsOf(tables, hand.cards) : (hand.points ?? 0);
  const outToken = wentOut(hand)
    ? bestToken(tables, Math.min(total, hand.return_token ?? total))
    : 0;
  total += points - outToken;
  return { before, tripleTokens, points, outToken, returned: before + points - total, total };
}

/** A hand of a saved round, as it would be entered. */
export function asEntered({ player_id, cards, points, return_token, triples }) {
  return { player_id, ...(cards ? { cards } : { points }), return_token, triples };
}

/** Whether `hands` are for just these players, in cards that the game's edition has. */
export function fits(game, hands, playerIds) {
  const { cards } = tablesOf(game);
  const isKnown = (hand) => (hand.cards ?? []).every((card) => cards.includes(card));
  const isComplete = playerIds.every((id) => isEntered(handIn({ hands }, id)));
  return isComplete && hands.length === playerIds.length && hands.every(isKnown);
}

/** Whether an entered hand comes to the same as a saved one. */
export function agrees(tables, hand, saved) {
  if (!saved) return false;
  const essence = (some) => {
    const { points, outToken } = scoreHand(tables, some, totalBefore(saved));
    return [points, outToken, some.triples ?? 0].join();
  };
  return essence(hand) === essence(saved);
}

/** Whether two hands were entered alike, card for card. */
export function isSameHand(one, other) {
  const essence = ({ cards, points, return_token, triples }) =>
    JSON.stringify([cards?.toSorted() ?? points, return_token, triples ?? 0]);
  return Boolean(one && other) && essence(one) === essence(other);
}
