// The API's promises about ids and versions, and nothing else.
import { script } from "./page.mjs";

const { withQueue } = await script("game/replay.js");
const refused = (status, code) => ({ status, data: { code, detail: code } });
const realId = (name) => `id-${name}`;
const cardsOf = (hands) => JSON.stringify(hands.map((hand) => hand.cards));

export class FakeServer {
  games = new Map();

  view(id) {
    const { opening, rounds, ending, ending_id, version, aliases } = this.games.get(id);
    const requests = rounds.map((round, place) => ({ kind: "round", number: place + 1, ...round }));
    if (ending) requests.push({ kind: "ending", id: ending_id, ending });
    const game = withQueue(opening, requests);
    const saved = game.rounds.map((round) => ({ ...round, waiting: undefined }));
    return structuredClone({ ...game, version, aliases, rounds: saved });
  }

  handle(address, { method, headers, body }) {
    const url = new URL(address, "http://lama.test");
    const sent = JSON.parse(body ?? "{}");
    const [id = sent.id, action = "", number] = url.pathname.split("/").slice(4);
    const game = this.games.get(id);
    const version = Object.fromEntries(headers)["If-Match"];
    if (version && version !== `"${game.version}"`) return refused(412, "stale");
    const real = (hand) => ({
      ...hand,
      player_id: game.aliases.players[hand.player_id] ?? hand.player_id,
    });
    const hands = sent.hands?.map(real).sort((a, b) => a.player_id.localeCompare(b.player_id));
    const details = { id: Number(url.searchParams.get("id")), ...sent, number, hands };
    return (
      this[`${method} ${action}`.trim()](game, details) ?? { status: 200, data: this.view(id) }
    );
  }

  change(game, changes) {
    Object.assign(game, changes, { version: game.version + 1 });
  }

  hasSeen = (game, id) =>
    id in game.aliases.events ||
    game.ending_id === id ||
    game.rounds.some((round) => round.id === id);

  GET() {}

  POST(game, { id, players, player_ids, edition, house_rules, started_at }) {
    if (game) return;
    const seat = (name) => ({
      id: realId(name),
      name,
      total: 0,
      starting_points: 0,
      presence: "seated",
    });
    const opening = {
      ...{ id, edition, house_rules, started_at, players: players.map(seat) },
      ...{ rounds: [], seat_changes: [], status: "active", ending: null, ending_id: 0 },
    };
    const ids = Object.fromEntries(player_ids.map((own, place) => [own, realId(players[place])]));
    this.games.set(id, { opening, rounds: [], version: 1, aliases: { events: {}, players: ids } });
  }

  "POST stop"(game, { id }) {
    if (this.hasSeen(game, id)) return;
    if (game.ending) return refused(409, "game_over");
    this.change(game, { ending: "stopped", ending_id: id });
  }

  "POST reopen"(game, { id }) {
    game.aliases.events[id] = null;
    if (game.ending_id === id) this.change(game, { ending: null, ending_id: 0 });
  }

  "DELETE rounds"(game, { id }) {
    game.aliases.events[id] = null;
    const rounds = game.rounds.filter((round) => round.id !== id);
    if (rounds.length < game.rounds.length) this.change(game, { rounds });
  }

  "PATCH rounds"(game, { number, hands }) {
    const round = game.rounds[number - 1];
    const corrected = round.hands.map(
      (old) => hands.find((h) => h.player_id === old.player_id) ?? old,
    );
    if (cardsOf(corrected) === cardsOf(round.hands)) return;
    this.change(game, { rounds: game.rounds.with(number - 1, { ...round, hands: corrected }) });
  }

  "POST rounds"(game, { id, follows, hands, insert }) {
    if (this.hasSeen(game, id)) return;
    const place = [0, ...game.rounds.map((round) => round.id)].indexOf(follows);
    if (place < 0) return refused(409, "rounds_changed");
    if (!insert && game.rounds[place]) return refused(409, "round_taken");
    if (!insert && game.ending) return refused(409, "game_over");
    this.change(game, { rounds: game.rounds.toSpliced(place, 0, { id, hands }) });
  }
}
