// Scoring on the phone. Every number comes from the tables that the scoring module generates.
import { start } from "./start.js";

export function tablesOf(game) {
  return start.tables[game.edition][Number(game.house_rules.pink_adds_to_lamas)];
}

export const isEntered = (hand) => hand?.cards != null || hand?.points != null;
export const wentOut = (hand) => (hand.cards ? hand.cards.length === 0 : hand.points === 0);
export const seatedIn = (game) => game.players.filter((player) => player.presence === "seated");
export const nameIn = (game, id) => game.players.find((player) => player.id === id)?.name ?? "?";
export const handIn = (round, id) => round?.hands.find((hand) => hand.player_id === id);
export const totalBefore = (hand) => hand.total - hand.points + hand.returned;

export const roundWithId = (game, id) => game.rounds.find((round) => round.id === id);

/** The number that a round entered after the one with id `follows` has now, as far as is known. */
export function numberAfter(game, { number, follows }) {
  const before = follows && roundWithId(game, follows);
  return before ? before.number + 1 : number;
}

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

/** The game after a round that the server does not have yet, in the shape that it would answer. */
export function withRound(game, { key, number, hands }) {
  const tables = tablesOf(game);
  const scored = seatedIn(game).map((player) => {
    const hand = handIn({ hands }, player.id);
    const { points, returned, total } = scoreHand(tables, hand, player.total);
    return { ...hand, points, returned, total };
  });
  const round = { number, counted: true, waiting: true, key, hands: scored };
  const players = game.players.map((player) => {
    const total = handIn(round, player.id)?.total;
    if (total === undefined) return player;
    return { ...player, total, rank: 1 + scored.filter((other) => other.total < total).length };
  });
  const isOver = scored.some((hand) => hand.total >= game.house_rules.finish_at);
  const starter = tables.starter_is_known && !isOver && scored.find(wentOut);
  return {
    ...game,
    players,
    rounds: [...game.rounds, round],
    status: isOver ? "finished" : "active",
    winners: players.filter((player) => isOver && player.rank === 1).map((player) => player.id),
    next_starter: starter ? starter.player_id : null,
  };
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
