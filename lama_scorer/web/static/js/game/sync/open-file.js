// Opens a file that save-file.js wrote, and adds its games to the phone's own. A game is known by its id,
// so it counts once, and an older file never takes anything back.
import { randomKey } from "../../api.js";
import { handIn, isSameHand, tablesOf } from "../lookup.js";
import { nightOf } from "../nights.js";
import { withQueue } from "../replay.js";
import { changeQueue, isOwn, newGame, queueOf, savedGame } from "./games.js";
import { idFrom, newRequest, withPlayerIds } from "./queue.js";

const LARGEST_FILE_BYTES = 20_000_000;
const DAY_MS = 24 * 60 * 60 * 1000;
const isCount = (value) => Number.isInteger(value) && value >= 0;

function check(condition) {
  if (!condition) throw new Error("This game is damaged, or needs a group.");
}

/** What the file lists as corrected, removed or reopened, as the requests that would have done it. */
function requestsOfChange({ kind, before }, rounds) {
  if (kind === "reopened") return [newRequest("reopening", { endingId: before.ending_id })];
  const [{ id, hands } = {}] = before.events ?? [];
  const round = rounds.find((some) => some.id === id);
  if (kind === "round_removed" && !round)
    return [newRequest("removal", { roundId: id, before: hands })];
  if (kind !== "round_corrected" || !round) return [];
  const earlier = hands.filter((hand) => !isSameHand(hand, handIn(round, hand.player_id)));
  const now = earlier.map((hand) => handIn(round, hand.player_id));
  return earlier.length
    ? [newRequest("correction", { roundId: id, hands: now, before: earlier })]
    : [];
}

/** Throws if the game is damaged, or has what only a group can hold, such as a latecomer. */
function queueFrom(written, file) {
  const { id, edition, house_rules, location, seats, events, ending, played_at } = written;
  check(/^[0-9a-f]{21}$/.test(id) && !written.result && !written.date_only);
  check(isCount(house_rules.finish_at) && seats.length > 1);
  const players = seats.map(({ player_id, starting_points }) => {
    const { name } = file.players.find((player) => player.id === player_id);
    check(typeof name === "string" && isCount(starting_points));
    return { id: player_id, name, starting_points };
  });
  const rematch_of = written.rematch_of ?? file.games.find((some) => some?.rematch_id === id)?.id;
  const start = new Date(written.started_at);
  const game = {
    ...newGame(null, { id, players, edition, house_rules, location, rematch_of }),
    ...{ started_at: start.toISOString(), night: nightOf(start) },
  };
  // Earlier releases numbered the events from 1, which is below the ids that a phone may choose.
  const lasting = (eventId) => (eventId < idFrom(0) ? idFrom(eventId) : eventId);
  const ids = [0, ...events.map((event) => lasting(event.id))];
  const rounds = events.map(({ hands }, place) => {
    const numbers = hands.flatMap((hand) => [hand.points, hand.return_token, hand.triples]);
    check(numbers.every((number) => isCount(number ?? 0)) && isCount(ids[place + 1]));
    check(hands.every(({ triples }) => !(triples > tablesOf(game).max_triples)));
    const round = { id: ids[place + 1], follows: ids[place], number: place + 1 };
    return newRequest("round", { ...round, hands, played_at });
  });
  const changes = (written.changes ?? []).flatMap((change) => requestsOfChange(change, rounds));
  const end = { id: lasting(written.ending_id ?? 0), ending, follows: ids.at(-1), played_at };
  check(!ending || ["stopped", "abandoned"].includes(ending));
  // The file's other games of about that time are marked as no copies of this one.
  const isNear = (other) =>
    other?.id !== id && Math.abs(new Date(other?.started_at) - start) < DAY_MS;
  const differsFrom = file.games.filter(isNear).map((other) => other.id);
  const queue = [newRequest("start", { game, differsFrom }), ...rounds, ...changes];
  if (ending) queue.push(newRequest("ending", end));
  check(tablesOf(game) && withQueue(game, queue).rounds.length === rounds.length);
  return withPlayerIds(
    queue,
    Object.fromEntries(players.map((player) => [player.id, randomKey()])),
  );
}

/** All that was ever entered or taken back in a game, each as `{about, fact}`. */
function factsOf([{ game }, ...requests]) {
  const seatOf = (hand) => game.players.findIndex((player) => player.id === hand.player_id);
  const entered = (hand) =>
    [
      seatOf(hand),
      hand.cards?.toSorted() ?? hand.points,
      hand.return_token,
      hand.triples || 0,
    ].join("/");
  return requests.flatMap(({ kind, id, roundId, endingId, hands = [], before = [] }) => {
    const about = roundId ?? endingId ?? id;
    if (kind === "removal" || kind === "reopening") return { about, fact: "taken back" };
    if (kind === "ending") return { about, fact: "ended" };
    return [...hands, ...before].map((hand) => ({ about, fact: entered(hand) }));
  });
}

/** Whether the game in `queue` has been through all that the one in `other` has. */
function includes(queue, other) {
  const known = new Set(factsOf(queue).map(({ about, fact }) => `${about} ${fact}`));
  return factsOf(other).every(
    ({ about, fact }) => known.has(`${about} ${fact}`) || known.has(`${about} taken back`),
  );
}

function openGame(written, file) {
  let queue;
  try {
    queue = queueFrom(written, file);
  } catch {
    return "unfit";
  }
  const { id } = written;
  if (savedGame(id) && (!isOwn(id) || includes(queueOf(id), queue))) return "known";
  if (savedGame(id) && !includes(queue, queueOf(id))) return "differing";
  changeQueue(id, () => queue);
  return "added";
}

/** Resolves to the games' ids by what became of them, or to null if it is not such a file. */
export async function openGames(chosen) {
  if (chosen.size > LARGEST_FILE_BYTES) return null;
  const file = await new Response(chosen).json().catch(() => null);
  if (file?.format !== "lama-scorer" || file.version !== 1 || !Array.isArray(file.games))
    return null;
  const outcome = { added: [], known: [], differing: [], unfit: [] };
  for (const game of file.games.filter((some) => !some?.deleted))
    outcome[openGame(game, file)].push(game?.id);
  return outcome;
}
