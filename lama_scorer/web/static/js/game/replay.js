// A game as the table sees it: what the server has, then what waits on this phone. Places, the
// finish and the next starter are worked out here alone, in the shape that the server answers.
import { fits, handIn, isSameHand, scoreHand, seatedIn, tablesOf, wentOut } from "./lookup.js";
import { isPaused, isTakenBack } from "./sync/queue.js";

const reachesFinish = (game, round) =>
  round.hands.some((hand) => hand.total >= game.house_rules.finish_at);

function judged(game) {
  const seated = seatedIn(game);
  const rankOf = ({ total }) => 1 + seated.filter((other) => other.total < total).length;
  const players = game.players.map((player) =>
    seated.includes(player) ? { ...player, rank: rankOf(player) } : player,
  );
  const isOver = game.ending || game.rounds.some((round) => reachesFinish(game, round));
  const status = game.ending === "abandoned" ? "abandoned" : isOver ? "finished" : "active";
  const winners = players.filter((player) => status === "finished" && player.rank === 1);
  const out = game.rounds.at(-1)?.hands.find(wentOut);
  const isDue = !isOver && tablesOf(game).starter_is_known;
  const starter = isDue && seated.find((player) => player.id === out?.player_id);
  return {
    ...game,
    players,
    status,
    winners: winners.map((player) => player.id),
    next_starter: starter ? starter.id : null,
  };
}

/** `changes(player)` gives what differs for that player, if anything. */
function withPlayers(game, changes) {
  const players = game.players.map((player) => ({ ...player, ...changes(player) }));
  return judged({ ...game, players });
}

/** Scores all rounds afresh. A round after the finish is kept, but does not count. */
function withRounds(game, entered) {
  const totals = new Map(game.players.map(({ id, starting_points }) => [id, starting_points]));
  let counted = true;
  const score = (hand) => {
    const before = totals.get(hand.player_id);
    const { points, returned, total } = scoreHand(tablesOf(game), hand, before);
    if (!counted) return { ...hand, points, returned: 0, total: before };
    totals.set(hand.player_id, total);
    return { ...hand, points, returned, total };
  };
  const rounds = entered.map((round) => {
    const scored = { ...round, counted, hands: round.hands.map(score) };
    counted &&= !reachesFinish(game, scored);
    return scored;
  });
  return withPlayers({ ...game, rounds }, ({ id, total }) => ({
    total: totals.get(id),
    total_before: total,
  }));
}

function withRound(game, { key, number, hands }) {
  const seated = seatedIn(game).map(({ id }) => handIn({ hands }, id));
  const after = withRounds(game, [...game.rounds, { number, waiting: true, key, hands: seated }]);
  // The tokens for triples went back when those were rolled.
  return withPlayers(after, ({ id, total_before }) => {
    const { triples } = (game.status === "active" && handIn({ hands }, id)) || {};
    return { total_before: scoreHand(tablesOf(game), { triples }, total_before).total };
  });
}

function withCorrection(game, { corrects, hands }) {
  const corrected = (round) => (round.id === corrects ? { ...round, hands } : round);
  return withRounds(game, game.rounds.map(corrected));
}

/** In Dice a triple's token goes back at once, long before the round is saved. */
export function withTriples(game) {
  if (game.status !== "active" || game.draft?.number !== game.rounds.length + 1) return game;
  return withPlayers(game, ({ id, total: before }) => {
    const triples = Math.min(handIn(game.draft, id)?.triples ?? 0, tablesOf(game).max_triples);
    const { total, tripleTokens } = scoreHand(tablesOf(game), { triples }, before);
    return triples > 0 && { total, total_before: total + tripleTokens.at(-1), triples };
  });
}

/** Whether the game's last round, or its ending, is the step that is being taken back. */
function endsWith(game, { state, ending, roundId, number, hands }) {
  if (ending) return game.ending === ending;
  const last = game.rounds.at(-1);
  if (!last || last.waiting) return false;
  if (state === "removing") return last.id === roundId;
  return last.number === number && hands.every((h) => isSameHand(h, handIn(last, h.player_id)));
}

function withStep(game, step) {
  if (isTakenBack(step)) {
    if (!endsWith(game, step)) return game;
    return step.ending
      ? judged({ ...game, ending: null })
      : withRounds(game, game.rounds.slice(0, -1));
  }
  if (step.corrects) return withCorrection(game, step);
  if (game.ending) return game;
  if (step.ending) return judged({ ...game, ending: step.ending });
  const playerIds = seatedIn(game).map((player) => player.id);
  const isNext = step.number === game.rounds.length + 1 && fits(game, step.hands, playerIds);
  return isNext ? withRound(game, step) : game;
}

export function withQueue(saved, queue) {
  const steps = queue.filter((step) => !step.game);
  const pause = steps.findIndex(isPaused);
  return (pause < 0 ? steps : steps.slice(0, pause)).reduce(withStep, saved);
}
