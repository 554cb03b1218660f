// Seeded random evenings: players save, undo, correct and rematch, while requests and answers are
// lost or late, two tabs send, and the browser restarts. The model is what the players meant.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { FakeServer } from "./fake-server.mjs";
import { script } from "./page.mjs";

const steps = await script("game/sync/queue.js");
const { lastRoundId } = await script("game/lookup.js");
const { withQueue } = await script("game/replay.js");
const { changeQueue, keepGame, queueOf, remember, savedGame, waitingIds } =
  await script("game/sync/games.js");

const EVENINGS = Number(process.env.EVENINGS ?? 150);
const TURNS = 80;
const HOUSE_RULES = { finish_at: 1000, pink_adds_to_lamas: false };
const shown = (id) => withQueue(savedGame(id), queueOf(id));
const cardsOf = (round) => round.hands.map((hand) => hand.cards);
const essence = (game) => ({ rounds: game.rounds.map(cardsOf), ending: game.ending });

let tabsOpened = 0;
const openTab = () => script(`game/sync/sending.js?tab=${++tabsOpened}`);

class Evening {
  server = new FakeServer();
  model = new Map();
  flights = [];
  keys = 0;

  constructor(seed) {
    this.seed = seed;
    localStorage.clear();
    globalThis.fetch = (...request) =>
      new Promise((resolve, reject) => this.flights.push({ request, resolve, reject }));
  }

  random(count) {
    this.seed = (this.seed * 48271) % 2147483647;
    return this.seed % count;
  }

  pick = (list) => list[this.random(list.length)];
  key = () => `key${++this.keys}`;
  change = (how, ...details) => changeQueue(this.id, (queue) => how(queue, ...details));
  hands = () =>
    shown(this.id).players.map(({ id }) => ({ player_id: id, cards: this.pick([["1"], ["2"]]) }));

  get meant() {
    return this.model.get(this.id);
  }

  start() {
    const players = [{ name: "A" }, { name: "B" }];
    const opening = { players, edition: "toy", house_rules: HOUSE_RULES, rematch_of: this.id };
    this.id = keepGame(null, opening);
    this.model.set(this.id, { rounds: [], ending: null });
  }

  save() {
    if (this.meant.ending) return this.start();
    const [game, hands] = [shown(this.id), this.hands()];
    const number = game.rounds.length + 1;
    this.change(steps.add, { key: this.key(), number, follows: lastRoundId(game), hands });
    this.meant.rounds.push(cardsOf({ hands }));
  }

  finish() {
    if (this.meant.ending || !this.meant.rounds.length) return;
    this.change(steps.add, { key: this.key(), ending: "stopped", version: shown(this.id).version });
    this.meant.ending = "stopped";
  }

  undo() {
    const game = shown(this.id);
    const waiting = queueOf(this.id).find((step) => step.ending && !steps.isTakenBack(step));
    const last = game.ending ? (waiting ?? { ending: game.ending }) : game.rounds.at(-1);
    if (!last) return;
    if (last.key) this.change(steps.takeBack, last.key);
    else this.change(steps.removeSaved, this.key(), game, last);
    if (game.ending) this.meant.ending = null;
    else this.meant.rounds.pop();
  }

  correct() {
    const round = this.pick(shown(this.id).rounds);
    if (!round) return;
    const hands = this.hands();
    const [key, { number, id }, { version }] = [this.key(), round, shown(this.id)];
    if (round.waiting) this.change(steps.correct, round.key, { key, hands });
    else this.change(steps.add, { key, corrects: id, number, hands, version });
    this.meant.rounds[round.number - 1] = cardsOf({ hands });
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
    for (let tries = 0; tries < 500 && (waitingIds().length || this.flights.length); tries++) {
      this.send();
      this.answer();
      await settle();
    }
  }
}

const TURN_KINDS =
  "save save save undo undo correct finish poll send send send arrive answer answer answer lose";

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
    assert.deepEqual(waitingIds().map(queueOf), [], told.join(" "));
    const saved = [...evening.server.games.keys()].map((id) => [
      id,
      essence(evening.server.view(id)),
    ]);
    assert.deepEqual(saved, [...evening.model], told.join(" "));
  }
});
