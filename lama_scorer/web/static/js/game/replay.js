// Works out the game that the players see, by applying this phone's waiting requests to the saved game.
// Places, the finish and the next starter are worked out here alone, in the shape that the server
// answers. A request that does not fit the game is passed over, and the server will say why.
import {
  fits,
  handIn,
  hasSeen,
  placeOf,
  roundWithId,
  scoreHand,
  seatedIn,
  tablesOf,
  totalBefore,
  wentOut,
  withRealIds,
} from "./lookup.js";

const reachesFinish = (game, round) =>
  round.hands.some((hand) => hand.total >= game.house_rules.finish_at);

function ranked(game) {
  const seated = seatedIn(game);
  const rankOf = ({ total }) => 1 + seated.filter((other) => other.total < total).length;
  const players = game.players.map((player) => ({
    ...player,
    rank: seated.includes(player) ? rankOf(player) : null,
  }));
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

/** Where a player is after `changes`, which are the first of the game's joins and leaves. */
function presenceAfter(game, changes, { id }) {
  const isTheirs = (change) => change.player_id === id;
  const latest = changes.findLast(isTheirs);
  if (latest) return latest.type === "join" ? "seated" : "left";
  return game.seat_changes.find(isTheirs)?.type === "join" ? "too_late" : "seated";
}

/** Numbers and scores all rounds afresh. A round after the finish stays, but does not count. */
function rescored(game) {
  const totals = new Map(game.players.map(({ id, starting_points }) => [id, starting_points]));
  let finish = null;
  const score = (hand) => {
    const before = totals.get(hand.player_id);
    const { points, returned, total } = scoreHand(tablesOf(game), hand, before);
    if (finish) return { ...hand, points, returned: 0, total: before };
    totals.set(hand.player_id, total);
    return { ...hand, points, returned, total };
  };
  const rounds = game.rounds.map((round, place) => {
    const scored = { ...round, number: place + 1, counted: !finish, hands: round.hands.map(score) };
    if (!finish && reachesFinish(game, scored)) finish = scored.number;
    return scored;
  });
  const changes = game.seat_changes.filter((change) => !finish || change.after_round < finish);
  const latest = rounds.findLast((round) => round.counted);
  const players = game.players.map((player) => {
    const presence = presenceAfter(game, changes, player);
    const total = totals.get(player.id);
    const hand = handIn(latest, player.id);
    return { ...player, presence, total, total_before: hand ? totalBefore(hand) : total };
  });
  return ranked({ ...game, rounds, players });
}

/** If somebody has joined or left at the round's place, its hands tell which came first. */
function withRound(game, request) {
  const { id, insert } = request;
  const place = placeOf(game, request);
  const isFree = insert
    ? place <= game.rounds.length
    : place === game.rounds.length && !game.ending;
  if (hasSeen(game, id) || place < 0 || !isFree) return game;
  const hands = withRealIds(game, request.hands);
  const countUpTo = (rounds) => game.seat_changes.filter((c) => c.after_round <= rounds).length;
  for (let count = countUpTo(place); count >= countUpTo(place - 1); count--) {
    const earlier = game.seat_changes.slice(0, count);
    const ids = game.players
      .filter((player) => presenceAfter(game, earlier, player) === "seated")
      .map((player) => player.id);
    if (!fits(game, hands, ids)) continue;
    const round = { id, waiting: true, hands: ids.map((player) => handIn({ hands }, player)) };
    const later = game.seat_changes.slice(count).map((change) => movedBy(1, change));
    const rounds = game.rounds.toSpliced(place, 0, round);
    return rescored({ ...game, rounds, seat_changes: [...earlier, ...later] });
  }
  return game;
}

const movedBy = (rounds, change) => ({ ...change, after_round: change.after_round + rounds });

function withCorrection(game, request) {
  const round = roundWithId(game, request.roundId);
  if (!round) return game;
  const corrected = { hands: withRealIds(game, request.hands) };
  const hands = round.hands.map((hand) => handIn(corrected, hand.player_id) ?? hand);
  return rescored({ ...game, rounds: game.rounds.with(round.number - 1, { ...round, hands }) });
}

/** A stopped game that loses its last round has no winner, so it goes on. */
function withRemoval(game, { roundId }) {
  const round = roundWithId(game, roundId);
  if (!round) return game;
  const rounds = game.rounds.filter((other) => other !== round);
  const seat_changes = game.seat_changes.map((change) =>
    change.after_round < round.number ? change : movedBy(-1, change),
  );
  const reopened = game.ending === "stopped" && !rounds.length && NO_ENDING;
  return rescored({ ...game, rounds, seat_changes, ...reopened });
}

const NO_ENDING = { ending: null, ending_id: 0 };

function withEnding(game, { id, ending }) {
  return game.ending || hasSeen(game, id) ? game : ranked({ ...game, ending, ending_id: id });
}

function withReopening(game, { endingId }) {
  const ids = [endingId, game.aliases?.events[endingId]];
  return ids.includes(game.ending_id ?? 0) ? ranked({ ...game, ...NO_ENDING }) : game;
}

const EFFECTS = {
  round: withRound,
  correction: withCorrection,
  removal: withRemoval,
  ending: withEnding,
  reopening: withReopening,
};

/** Applies the queue to a game. It stops at the first request that needs a decision. */
export function withQueue(saved, queue) {
  const requests = queue.filter((request) => request.kind !== "start");
  const pause = requests.findIndex((request) => request.problem);
  const shown = pause < 0 ? requests : requests.slice(0, pause);
  return shown.reduce((game, request) => EFFECTS[request.kind](game, request), saved);
}

/** In Dice a triple's token goes back at once, long before the round is saved. */
export function withTriples(game) {
  if (game.status !== "active" || game.draft?.number !== game.rounds.length + 1) return game;
  const players = game.players.map((player) => {
    const triples = Math.min(
      handIn(game.draft, player.id)?.triples ?? 0,
      tablesOf(game).max_triples,
    );
    if (!triples) return player;
    const { total, returned } = scoreHand(tablesOf(game), { triples }, player.total);
    return { ...player, total, returnedForTriples: returned };
  });
  return ranked({ ...game, players });
}
