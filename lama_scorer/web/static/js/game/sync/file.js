// Waiting games as a file that Import reads: the JSON export, version 1. Each game keeps its id,
// so it counts once even if the phone sends it later on.
import { el } from "../../dom.js";
import { nameKey } from "../names.js";
import { withQueue } from "../replay.js";
import { queueOf, savedGames } from "./games.js";
import { storedGroup } from "./group.js";

function eventsOf(game, idOf) {
  const hand = ({ player_id, cards, points, return_token, triples }) => ({
    player_id: idOf(player_id),
    ...(cards ? { cards } : { points }),
    ...(return_token != null && { return_token }),
    ...(triples && { triples }),
  });
  const seatChange = ({ type, player_id }) => {
    const { starting_points } = game.players.find(({ id }) => id === player_id);
    return { type, player_id: idOf(player_id), ...(type === "join" && { starting_points }) };
  };
  const seatChanges = (number) =>
    game.seat_changes.filter((change) => change.after_round === number).map(seatChange);
  const rounds = game.rounds.flatMap(({ number, hands }) => [
    { type: "round", hands: hands.map(hand) },
    ...seatChanges(number),
  ]);
  return [...seatChanges(0), ...rounds].map((event, place) => ({ id: place + 2, ...event }));
}

function exported(game, games, players) {
  const idOf = (id) => players.get(nameKey(game.players.find((some) => some.id === id).name)).id;
  const cameLate = ({ id }) =>
    game.seat_changes.find((change) => change.player_id === id)?.type === "join";
  const seat = ({ id, starting_points }) => ({ player_id: idOf(id), starting_points });
  const events = eventsOf(game, idOf);
  const { id, started_at, edition, house_rules, ending } = game;
  return {
    ...{ id, version: events.length + 1, started_at, played_at: started_at, deleted: false },
    ...{ location: game.location ?? null, edition, house_rules, ending, result: null },
    seats: game.players.filter((player) => !cameLate(player)).map(seat),
    events,
    rematch_id: games.find((other) => other.rematch_of === id)?.id ?? null,
    known_as: [],
    changes: [],
  };
}

/** `games` are shaped as in the API. `group` is null on a phone that has joined none. */
function exportOf(group, games) {
  const players = new Map();
  for (const { id, name } of games.flatMap((game) => game.players)) {
    const { guest = false, archived = false } = group?.players.find((some) => some.id === id) ?? {};
    if (!players.has(nameKey(name))) players.set(nameKey(name), { id, name, guest, archived });
  }
  return {
    format: "lama-scorer",
    version: 1,
    exported_at: new Date().toISOString(),
    group: {
      id: group?.id ?? "none",
      name: group?.name ?? "",
      timezone: group?.timezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
      house_rules: group?.house_rules ?? {},
    },
    players: [...players.values()],
    nights: [],
    games: games.map((game) => exported(game, games, players)),
  };
}

export function saveWaitingGames(groupId) {
  const group = storedGroup(groupId);
  const waiting = savedGames(groupId).filter((game) => queueOf(game.id).length);
  const games = waiting.map((game) => withQueue(game, queueOf(game.id)));
  const file = new Blob([JSON.stringify(exportOf(group, games))], { type: "application/json" });
  const download = `lama-games-${games.at(-1)?.night}.json`;
  el("a", { href: URL.createObjectURL(file), download }).click();
}
