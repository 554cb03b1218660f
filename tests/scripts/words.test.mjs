import assert from "node:assert/strict";
import { test } from "node:test";
import { script } from "./page.mjs";

const { namesIn, shortNames } = await script("game/names.js");
const { tallyAt } = await script("game/nights.js");

test("names typed in one go are split, unless somebody is called just that", () => {
  assert.deepEqual(namesIn(" Anna,Bjørn  Olav; Clara, "), ["Anna", "Bjørn Olav", "Clara"]);
  assert.deepEqual(namesIn("smith, jr", ["Smith, Jr"]), ["smith, jr"]);
});

test("short names are short and stay apart", () => {
  assert.deepEqual(shortNames(["Kari Nordmann", "Ola", "Maximiliane"], 8), [
    "Kari",
    "Ola",
    "Maximil…",
  ]);
  for (const names of [
    ["Christina", "Christian", "Christine"],
    ["Anna Hansen", "Anna Larsen", "Anna"],
    ["Maximiliane-Alexandra 1", "Maximiliane-Alexandra 2"],
    ["Alexander", "Alexandra", "Alexandre"],
  ]) {
    for (const room of [5, 8, 12]) {
      const short = shortNames(names, room);
      assert.equal(new Set(short).size, names.length, short.join());
      assert.ok(
        short.every((name) => name.length <= room),
        short.join(),
      );
    }
  }
});

test("the tally counts the games so far of this night and table, and a shared win for each", () => {
  const game = (id, winners, more) => ({
    ...{ id, night: "2026-03-06", started_at: `2026-03-06T1${id}:00Z`, status: "finished" },
    players: ["A", "B"].map((name) => ({ id: name, name })),
    winners,
    ...more,
  });
  const games = [
    game("0", ["A"], { night: "2026-03-05" }),
    game("1", ["B"]),
    game("2", [], { status: "abandoned" }),
    game("3", ["A"], { table: 2 }),
    game("4", ["A", "B"]),
    game("5", ["A"]),
  ];
  assert.deepEqual(tallyAt(games[4], games), {
    number: 2,
    wins: [
      ["B", 2],
      ["A", 1],
    ],
  });
});
