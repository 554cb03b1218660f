import assert from "node:assert/strict";
import { test } from "node:test";
import { script } from "./page.mjs";

const { correct, refused, remove, reopen, skip } = await script("game/sync/queue.js");

const hand = (player_id, card) => ({ player_id, cards: [card] });
const hands = [hand("a", "1"), hand("b", "1")];
const round = (id, follows) => ({ kind: "round", id, follows, hands });
const kinds = (queue) => queue.map((request) => request.kind);
const problem = { code: "round_taken" };

test("an undone round is not sent, but is removed by its id in case it has arrived", () => {
  const [removal, ...others] = remove([round(1, 0)], 1, hands);
  assert.deepEqual([removal.kind, removal.roundId, others], ["removal", 1, []]);
});

test("a removed round that another one follows is sent first", () => {
  assert.deepEqual(kinds(remove([round(1, 0), round(2, 1)], 1, hands)), [
    "round",
    "round",
    "removal",
  ]);
});

test("a waiting round is sent as corrected, and one correction lists all that it has been", () => {
  const once = correct([round(1, 0)], {}, 1, [hand("a", "2")], [hand("a", "1")]);
  const [corrected, correction, ...others] = correct(
    once,
    {},
    1,
    [hand("a", "3")],
    [hand("a", "2")],
  );
  assert.deepEqual(corrected.hands, [hand("b", "1"), hand("a", "3")]);
  assert.deepEqual(correction.hands, [hand("a", "3")]);
  assert.deepEqual([correction.before, others], [[hand("a", "1"), hand("a", "2")], []]);
});

test("a refusal needs a decision, unless the request has been undone since", () => {
  const queue = [round(1, 0), round(2, 1)];
  assert.deepEqual(refused(queue, queue[0], problem)[0].problem, problem);
  const [next, removal] = refused(remove(queue, 1, hands), queue[0], problem);
  assert.deepEqual([next, removal.kind], [round(2, 0), "removal"]);
});

test("a round that is counted as another takes its corrections along, and the next follows that", () => {
  const queue = correct([round(1, 0), round(2, 1)], {}, 1, [hand("a", "2")], hands);
  assert.deepEqual(skip(queue, queue[0], 7), [round(2, 7)]);
});

test("an undone ending is not sent, but is taken back by its id", () => {
  const [reopening, ...others] = reopen([{ kind: "ending", id: 5 }], 5);
  assert.deepEqual([reopening.endingId, others], [5, []]);
});
