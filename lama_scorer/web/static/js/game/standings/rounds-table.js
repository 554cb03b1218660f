// Builds the table of rounds. Tapping a number explains it, and offers to correct its round.
import { ask } from "../../dialog.js";
import { el, playerName } from "../../dom.js";
import { _, ngettext } from "../../i18n.js";
import { correctRound, insertRound, mayCorrect, removeRound } from "../entry/corrections.js";
import { handIn, nameIn, scoreHand, tablesOf, totalBefore } from "../lookup.js";
import { shortNames } from "../names.js";
import { isOwn } from "../sync/games.js";
import { shownGame } from "../sync/state.js";
import { cardName, handPicture, markedCards, sumBefore } from "../words.js";

/** On a small phone, this many letters fit in the headings of all players together. */
const HEADING_LETTERS = 32;
const FEWEST_LETTERS = 5;

function explanation(tables, round, hand) {
  const marked = markedCards(tables, hand.cards ?? []);
  const counting = marked.filter(({ free }) => !free).map(({ card }) => cardName(card));
  const freeCount = marked.length - counting.length;
  const addition = counting.join(" + ");
  const lines = [
    // A single number card needs no sum such as "2 = 2".
    addition && addition !== String(hand.points) && `${addition} = ${hand.points}`,
    freeCount > 0 && ngettext("The dashed card is free.", "The dashed cards are free.", freeCount),
  ];
  if (!round.counted) return [...lines, _("This round came after the finish, and does not count.")];
  const score = scoreHand(tables, hand, totalBefore(hand));
  const sum = `${sumBefore(score)} ${score.total}`;
  return [...lines, _("Total: %(sum)s", { sum })];
}

async function explain(number, playerId) {
  const game = shownGame();
  const tables = tablesOf(game);
  const round = game.rounds[number - 1];
  const hand = handIn(round, playerId);
  const lines = [handPicture(tables, hand), ...explanation(tables, round, hand)];
  const mayChange = mayCorrect();
  const act = await ask({
    title: _("%(name)s in round %(number)s", { name: nameIn(game, playerId), number }),
    body: lines.filter(Boolean).map((line) => el("p", {}, line)),
    choices: [
      mayChange && { label: _("Correct round %(number)s", round), value: correctRound },
      mayChange && { label: _("Put in a forgotten round before it"), value: insertRound },
      mayChange && {
        label: _("Remove round %(number)s", round),
        value: removeRound,
        kind: "danger",
      },
    ],
    dismiss: _("Close"),
  });
  act?.(game, round);
}

function cell(round, player) {
  const hand = handIn(round, player.id);
  if (!hand) return el("td");
  const change = hand.points - hand.returned;
  const attributes = { type: "button", "data-focus": `${round.number}-${player.id}` };
  const onclick = () => explain(round.number, player.id);
  const step = el("small", {}, change < 0 ? `−${-change}` : `+${change}`);
  return el("td", {}, el("button", { ...attributes, onclick }, el("b", {}, hand.total), " ", step));
}

function remark(game, text) {
  return el("tr", { class: "remark" }, el("td", { colspan: game.players.length + 1 }, text));
}

function seatRemarks(game, afterRound) {
  const changes = game.seat_changes.filter((change) => change.after_round === afterRound);
  return changes.map((change) => {
    const player = game.players.find(({ id }) => id === change.player_id);
    if (change.type === "leave") return remark(game, _("%(name)s left", player));
    if (firstChange(game, player) !== change) return remark(game, _("%(name)s came back", player));
    return remark(game, _("%(name)s joined with %(starting_points)s", player));
  });
}

const firstChange = (game, { id }) => game.seat_changes.find((change) => change.player_id === id);

function roundRows(game, round, place) {
  const earlier = game.rounds[place - 1];
  // An own game is saved on the phone, so its rounds wait for nothing.
  const waits = (some) => some?.waiting && !isOwn(game.id);
  return [
    waits(round) && !waits(earlier) && remark(game, _("Not saved yet:")),
    !waits(round) && waits(earlier) && remark(game, `${_("Saved")}:`),
    !round.counted && earlier.counted && remark(game, _("After the finish, not counted:")),
    el(
      "tr",
      { class: (waits(round) || !round.counted) && "unsettled" },
      el("th", { scope: "row" }, round.number),
      game.players.map((player) => cell(round, player)),
    ),
    seatRemarks(game, round.number),
  ];
}

export function roundsTable(game) {
  const room = Math.max(Math.floor(HEADING_LETTERS / game.players.length), FEWEST_LETTERS);
  const labels = shortNames(
    game.players.map((player) => player.name),
    room,
  );
  const names = game.players.map((player, place) =>
    el("th", { scope: "col" }, playerName(player, labels[place])),
  );
  const points = game.players.map(
    (player) => firstChange(game, player)?.type !== "join" && player.starting_points,
  );
  const starts = points.map((start) => el("td", {}, start));
  const hasStarts = points.some(Boolean);
  return [
    el("thead", {}, el("tr", {}, el("th", { scope: "col" }, _("Round")), names)),
    el(
      "tbody",
      {},
      hasStarts && el("tr", {}, el("th", { scope: "row" }, _("Start")), starts),
      seatRemarks(game, 0),
      game.rounds.map((round, place) => roundRows(game, round, place)),
    ),
  ];
}
