import assert from "node:assert/strict";
import { test } from "node:test";
import { script } from "./page.mjs";

const { add, answered, appendedTo, depart, joinedWith, nextRequest, takeBack, withState } =
  await script("game/sync/queue.js");

const hands = (...cards) => cards.map((card, seat) => ({ player_id: "ab"[seat], cards: [card] }));
const round = (number, more) => ({ key: `k${number}`, number, hands: hands("1", "2"), ...more });
const saved = (number, ...cards) => ({ id: number + 10, number, hands: hands(...cards) });
const players = [
  { id: "a", name: "Anna" },
  { id: "b", name: "Bjørn" },
];
const game = (rounds, more) => ({ players, rounds, version: 7, status: "active", ...more });
const answer = (status, data) => ({ ok: status < 300, status, data });
const after = (queue, ...reply) => answered(queue, queue[0], ...reply);
const states = (queue) => queue.map((step) => step.state);
const kept = (...steps) => [{ key: "start", game: game([]) }, ...steps].reduce(add, []);

test("the flags of the first release are read as states", () => {
  const refusal = { detail: "No" };
  const flagged = [
    {},
    { sent: true },
    { sent: true, undone: true },
    { sent: true, refusal },
    { sent: true, undone: true, refusal },
    { refusal, onlyTapped: true },
    { refusal, onlyTapped: false },
  ];
  const expected = ["waiting", "sent", "undone", "refused", "stuck", "overtaken", "refused"];
  assert.deepEqual(states(flagged.map(withState)), expected);
});

test("a round of the first release is sent again byte for byte, as its key demands", () => {
  const old = round(1, { follows: 0, sent: true });
  const [, , { key, body }] = nextRequest("g", [withState(old)]);
  assert.equal(key, "k1");
  assert.equal(JSON.stringify(body), JSON.stringify({ number: 1, follows: 0, hands: old.hands }));
});

test("a round that never left is simply gone when taken back; one that did is traced", () => {
  const queue = add([], round(1));
  assert.deepEqual(takeBack(queue, "k1"), []);
  const undone = takeBack(depart(queue), "k1");
  const tracing = after(undone, answer(422, { code: "idempotency_key_reused" }));
  const removing = after(tracing, answer(201, game([saved(1, "1", "2")])));
  assert.deepEqual([undone, tracing, removing].flatMap(states), ["undone", "tracing", "removing"]);
  assert.deepEqual(nextRequest("g", removing), [
    "DELETE",
    "/games/g/rounds/1",
    { key: "k1-undo", version: 7 },
  ]);
  assert.deepEqual(states(after(removing, answer(412, {}))), ["stuck"]);
});

test("another phone's equal round is not removed when this phone takes its own back", () => {
  const tracing = [round(1, { state: "tracing" })];
  assert.deepEqual(after(tracing, answer(200, game([saved(1, "1", "2")]))), []);
});

test("a refusal stops the queue, and names the round in its place however that is numbered", () => {
  const queue = depart([round(3, { follows: 11 }), round(4)].reduce(add, []));
  const latest = game([saved(1, "1", "1"), saved(2, "2", "2")]);
  const refused = after(queue, answer(409, { code: "rounds_changed", detail: "No" }), latest);
  assert.deepEqual(states(refused), ["refused", "waiting"]);
  assert.deepEqual(refused[0].refusal, { detail: "No", rival: 12 });
  assert.equal(nextRequest("g", refused), null);
});

test("appended rounds get new keys and numbers, and mere taps do not go along", () => {
  const queue = [round(1, { state: "refused" }), round(2, { state: "overtaken" })];
  const [moved, ...others] = appendedTo(game([saved(1, "2", "2")]), queue, () => "new");
  assert.deepEqual([moved.key, moved.number, moved.follows, others], ["new", 2, 11, []]);
});

test("nothing is removed from a kept game that somebody has changed on the server", () => {
  const there = [saved(1, "1", "2"), saved(2, "2", "2")];
  const queue = kept(round(1), round(2));
  assert.deepEqual(states(after(queue, answer(200, game(there)))), ["removing", "waiting"]);
  assert.deepEqual(states(after(queue, answer(200, game(there, { last_change: {} })))), [
    "waiting",
  ]);
});

test("a game that two phones kept offers each round to the saved one, whatever the seat order", () => {
  const others = [
    { id: "x", name: "BJØRN" },
    { id: "y", name: "Anne" },
  ];
  const steps = joinedWith(kept(round(1), round(2)), game([saved(1)], { players: others }));
  const seated = ({ number, hands }) => [number, ...hands.map((hand) => hand.player_id)].join(" ");
  assert.deepEqual(steps.map(seated), ["1 y x", "2 y x"]);
  assert.equal(steps[0].follows, 0);
});
