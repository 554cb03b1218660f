// Own or waiting games as a file that Import reads: the JSON export, version 1. Games, rounds and endings
// keep their ids, so each counts once even if the phone sends it later on. Waiting corrections and
// undos are listed as `changes`, which proves to Import that they are newer than what is saved.
import { el } from "../../dom.js";
import { placeOf, roundWithId, withRealIds } from "../lookup.js";
import { nameKey } from "../names.js";
import { withQueue } from "../replay.js";
import { lastingId, queueOf, savedGames } from "./games.js";
import { storedGroup } from "./group.js";
import { roundsOf, withHands, withPlayerIds } from "./queue.js";

function roundEvent(id, hands) {
  const written = ({ player_id, cards, points, return_token, triples }) => ({
    player_id,
    ...(cards ? { cards } : { points }),
    ...(return_token != null && { return_token }),
    ...(triples && { triples }),
  });
  return { id, type: "round", hands: hands.map(written) };
}

function eventsOf(game) {
  const seatChange = ({ id = 0, type, player_id }) => {
    const { starting_points } = game.players.find((player) => player.id === player_id);
    return { id, type, player_id, ...(type === "join" && { starting_points }) };
  };
  const seatChanges = (number) =>
    game.seat_changes.filter((change) => change.after_round === number).map(seatChange);
  const withSeatChanges = ({ id, number, hands }) => [
    roundEvent(id, hands),
    ...seatChanges(number),
  ];
  return [...seatChanges(0), ...game.rounds.flatMap(withSeatChanges)];
}

/** What a request changes in `game`, which is as the request found it. */
function changesBy(request, game) {
  const round = roundWithId(game, request.roundId);
  const before = withRealIds(game, request.before ?? []);
  const events = (hands) => ({ events: [roundEvent(round?.id ?? request.roundId, hands)] });
  const round_number = round?.number ?? null;
  if (request.kind === "correction" && round) {
    const hands = withHands(round.hands, withRealIds(game, request.hands));
    const change = { kind: "round_corrected", round_number, after: events(hands) };
    return before.map((hand) => ({ ...change, before: events(withHands(hands, [hand])) }));
  }
  if (request.kind === "removal") {
    const hands = round?.hands ?? before.reduce((all, hand) => withHands(all, [hand]), []);
    return [{ kind: "round_removed", round_number, before: events(hands), after: { events: [] } }];
  }
  if (request.kind !== "reopening") return [];
  const ended = { ending: game.ending ?? "stopped", ending_id: request.endingId };
  return [{ kind: "reopened", round_number, before: ended, after: { ending: null, ending_id: 0 } }];
}

/**
 * The game as it was played here, with the requests that need a decision too. Where another phone
 * has saved other rounds or an ending meanwhile, those are left out, so that Import asks.
 */
function asPlayedHere(saved) {
  const queue = queueOf(saved.id).map((request) => ({ ...request, problem: undefined }));
  const changes = [];
  let game = saved;
  for (let request of queue) {
    if (request.kind === "round" && !request.insert && !roundWithId(game, request.id)) {
      if (placeOf(game, request) < 0)
        request = { ...request, follows: game.rounds.at(-1)?.id ?? 0 };
      const rounds = game.rounds.slice(0, placeOf(game, request));
      const seat_changes = game.seat_changes.map((change) => ({
        ...change,
        after_round: Math.min(change.after_round, rounds.length),
      }));
      game = { ...game, rounds, seat_changes, ending: null, ending_id: 0 };
    }
    changes.push(...changesBy(request, game));
    game = withQueue(game, [request]);
  }
  return { ...game, changes, played_at: roundsOf(queue).at(-1)?.played_at ?? game.played_at };
}

function exported(game, games, at) {
  const cameLate = ({ id }) =>
    game.seat_changes.find((change) => change.player_id === id)?.type === "join";
  const seat = ({ id, starting_points }) => ({ player_id: id, starting_points });
  const { id, started_at, edition, house_rules, ending, ending_id = 0, table } = game;
  const version = Math.max(game.version, 1);
  const rematch = games.find((other) => lastingId(other.rematch_of) === id);
  return {
    ...{ id, version: version + game.changes.length, edition, house_rules, ending, ending_id },
    ...{ started_at, played_at: game.played_at ?? started_at, deleted: false, result: null },
    ...{ location: game.location ?? null, ...(table && { table_number: table }) },
    seats: game.players.filter((player) => !cameLate(player)).map(seat),
    events: eventsOf(game),
    rematch_id: rematch?.id ?? game.rematch_id ?? null,
    rematch_of: game.rematch_of ?? null,
    known_as: [],
    aliases: { events: game.aliases?.events ?? {}, players: {} },
    changes: game.changes.map((change, place) => ({ version: version + place + 1, at, ...change })),
  };
}

/** The export of all that waits for a group. If `groupId` is null, of the phone's own games. */
function gamesExport(groupId) {
  const group = storedGroup(groupId);
  const games = savedGames(groupId)
    .filter((game) => queueOf(game.id).length)
    .map(asPlayedHere);
  // A newcomer may have another id in each game, but a file lists each name once.
  const [players, ids] = [new Map(), {}];
  for (const { id, name } of games.flatMap((game) => game.players)) {
    const { guest = false, archived = false } = group?.players.find((some) => some.id === id) ?? {};
    if (!players.has(nameKey(name))) players.set(nameKey(name), { id, name, guest, archived });
    ids[id] ??= players.get(nameKey(name)).id;
  }
  const now = new Date().toISOString();
  return {
    format: "lama-scorer",
    version: 1,
    exported_at: now,
    group: {
      id: group?.id ?? "none",
      name: group?.name ?? "",
      timezone: group?.timezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
      house_rules: group?.house_rules ?? {},
    },
    players: [...new Map([...players.values()].map((player) => [player.id, player])).values()],
    nights: [],
    games: games.map((game) => withPlayerIds(exported(game, games, now), ids)),
  };
}

/** Resolves to whether the file was handed over. A download can strand an installed iOS app. */
export async function saveGames(groupId) {
  const content = gamesExport(groupId);
  const name = `lama-games-${content.exported_at.slice(0, 10)}.json`;
  const files = [new File([JSON.stringify(content)], name, { type: "application/json" })];
  if (navigator.standalone && navigator.canShare?.({ files })) {
    return navigator.share({ files }).then(
      () => true,
      () => false,
    );
  }
  el("a", { href: URL.createObjectURL(files[0]), download: name }).click();
  return true;
}
