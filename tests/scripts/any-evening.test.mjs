// Seeded random evenings: players save, undo, correct, put in, remove and rematch, while requests
// and answers are lost or late, copies of old requests arrive at any time, two tabs send, and the
// browser restarts. The model is what the players meant.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { FakeServer } from "./fake-server.mjs";
import { script } from "./page.mjs";

const { correct, newRequest, remove, reopen } = await script("game/sync/queue.js");
const { asEntered, lastRoundId } = await script("game/lookup.js");
const {
  changeQueue,
  gameAsShown: shown,
  newGame,
  queueOf,
  remember,
  savedGame,
  startOffline,
  waitingIds,
} = await script("game/sync/games.js");

const EVENINGS = Number(process.env.EVENINGS ?? 60);
const TURNS = 80;
const HOUSE_RULES = { finish_at: 1000, pink_adds_to_lamas: false };
const cardsOf = (round) => round.hands.map((hand) => hand.cards);
const essence = (game) => ({ rounds: game.rounds.map(cardsOf), ending: game.ending });

let tabsOpened = 0;
const openTab = () => script(`game/sync/sending.js?tab=${++tabsOpened}`);

class Evening {
  server = new FakeServer();
  model = new Map();
  flights = [];
  everSent = [];

  constructor(seed) {
    this.seed = seed;
    localStorage.clear();
    globalThis.fetch = (...request) =>
      new Promise((resolve, reject) => {
        this.everSent.push(request);
        this.flights.push({ request, resolve, reject });
      });
  }

  random(count) {
    this.seed = (this.seed * 48271) % 2147483647;
    return this.seed % count;
  }

  pick = (list) => list[this.random(list.length)];
  change = (how, ...details) => changeQueue(this.id, (queue) => how(queue, ...details));
  hands = () =>
    shown(this.id).players.map(({ id }) => ({ player_id: id, cards: this.pick([["1"], ["2"]]) }));

  get meant() {
    return this.model.get(this.id);
  }

  start() {
    const players = [{ name: "A" }, { name: "B" }];
    const opening = { players, edition: "toy", house_rules: HOUSE_RULES, rematch_of: this.id };
    this.id = startOffline(newGame(null, opening), "family");
    this.model.set(this.id, { rounds: [], ending: null });
  }

  add = (kind, details) => this.change((queue) => [...queue, newRequest(kind, details)]);

  save() {
    if (this.meant.ending) return this.start();
    const [game, hands] = [shown(this.id), this.hands()];
    this.add("round", { number: game.rounds.length + 1, follows: lastRoundId(game), hands });
    this.meant.rounds.push(cardsOf({ hands }));
  }

  insert() {
    const [{ rounds }, hands] = [shown(this.id), this.hands()];
    if (!rounds.length) return;
    const place = this.random(rounds.length);
    this.add("round", {
      number: place + 1,
      follows: rounds[place - 1]?.id ?? 0,
      hands,
      insert: true,
    });
    this.meant.rounds.splice(place, 0, cardsOf({ hands }));
  }

  finish() {
    if (this.meant.ending || !this.meant.rounds.length) return;
    this.add("ending", { ending: "stopped", follows: lastRoundId(shown(this.id)) });
    this.meant.ending = "stopped";
  }

  remove(round = this.pick(shown(this.id).rounds)) {
    if (!round || (this.meant.ending && this.meant.rounds.length === 1)) return;
    this.change(remove, round.id, round.hands.map(asEntered));
    this.meant.rounds.splice(round.number - 1, 1);
  }

  undo() {
    const game = shown(this.id);
    if (!game.ending) return this.remove(game.rounds.at(-1));
    this.change(reopen, game.ending_id);
    this.meant.ending = null;
  }

  correct() {
    const round = this.pick(shown(this.id).rounds);
    if (!round) return;
    const seat = this.random(2);
    const hand = this.hands()[seat];
    this.change(correct, savedGame(this.id), round.id, [hand], [asEntered(round.hands[seat])]);
    this.meant.rounds[round.number - 1][seat] = hand.cards;
  }

  /** A copy of any earlier request arrives, and nobody waits for its answer. */
  copy(request = this.pick(this.everSent)) {
    if (request) this.server.handle(...request);
  }

  poll() {
    if (savedGame(this.id).version) remember(this.server.view(this.id), null, "etag");
  }

  send() {
    this.pick(this.tabs).sendWaiting();
  }

  arrive(flight = this.pick(this.flights)) {
    if (flight) flight.answer ??= this.server.handle(...flight.request);
  }

  answer(flight = this.pick(this.flights)) {
    if (!flight) return;
    this.arrive(flight);
    this.flights.splice(this.flights.indexOf(flight), 1);
    const { status, data } = flight.answer;
    flight.resolve({ status, ok: status < 300, json: async () => structuredClone(data) });
  }

  /** The phone gives up. The request may have arrived, may arrive yet, or never will. */
  lose() {
    const flight = this.pick(this.flights);
    flight?.reject(new Error("lost"));
    if (this.random(2)) this.flights = this.flights.filter((other) => other !== flight);
  }

  async restart() {
    for (const flight of this.flights) flight.resolve = flight.reject = () => {};
    this.tabs = [await openTab(), await openTab()];
  }

  async comeHome() {
    for (let tries = 0; tries < 1000 && (waitingIds().length || this.flights.length); tries++) {
      this.send();
      this.answer();
      await settle();
    }
  }
}

const TURN_KINDS =
  "save save save undo undo correct correct insert remove finish poll send send send arrive " +
  "answer answer answer answer answer lose copy copy";

test("whatever the network does, the phone shows and the server gets what was meant", async (t) => {
  t.mock.method(globalThis, "setTimeout", () => {});
  for (let seed = 1; seed <= EVENINGS; seed++) {
    const evening = new Evening(seed * 7919);
    const told = [`seed ${seed}`];
    await evening.restart();
    evening.start();
    for (let turn = 0; turn < TURNS; turn++) {
      told.push(evening.random(30) ? evening.pick(TURN_KINDS.split(" ")) : "restart");
      await evening[told.at(-1)]();
      await settle();
      assert.deepEqual(essence(shown(evening.id)), evening.meant, told.join(" "));
    }
    await evening.comeHome();
    for (const request of evening.everSent) evening.copy(request);
    assert.deepEqual(waitingIds().map(queueOf), [], told.join(" "));
    const saved = [...evening.server.games.keys()].map((id) => [
      id,
      essence(evening.server.view(id)),
    ]);
    assert.deepEqual(saved, [...evening.model], told.join(" "));
  }
});
