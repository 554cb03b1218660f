// The screen on which a round's hands are tapped in, be it the next round or a correction.
import { ask } from "../dialog.js";
import { el, fill, shield, toast } from "../dom.js";
import { _, listed, ngettext } from "../i18n.js";
import {
  chooseMe,
  closeEntry,
  currentEntry,
  saveEntry,
  shownHand,
  tapHand,
  whoIsMe,
} from "./entry.js";
import { handRow, holds, isExclusive, toggled } from "./hand-row.js";
import { isEntered, scoreHand, seatedIn, tablesOf, wentOut } from "./lookup.js";
import { changed, gameId, shownGame, state } from "./state.js";
import { shortName } from "./words.js";

const ROWS_WITH_HINT = 5;
const MOST_NAMES = 3;
const LONGEST_NAME = 14;
const screen = document.getElementById("editor");

/**
 * What the editor works on: `{id, title, saveLabel, tools, seats(), setHand(id, hand), save(hands)}`,
 * where `seats()` gives `{id, name, before, hand, note}` for each player.
 */
export function nextRoundTask({ number }) {
  const seats = () => {
    const entry = currentEntry();
    return seatedIn(shownGame()).map(({ id, name, total }) => {
      const hand = shownHand(entry, id);
      const isShared = isEntered(hand) && !isEntered(entry.hands[id]);
      const note = id === whoIsMe() ? _("me") : isShared && _("other phone");
      return { id, name, before: total, hand, note };
    });
  };
  return {
    id: `next-${number}`,
    title: _("Round %(number)s", { number }),
    saveLabel:
      state.connection === "open"
        ? _("Save round %(number)s", { number })
        : _("Save round %(number)s on this phone", { number }),
    tools: [
      topButton(_("This is me"), askWhoIsMe),
      el("a", { href: `/rules?game=${gameId}` }, _("Rules")),
      topButton(_("Scores"), closeEntry),
    ],
    seats,
    setHand: tapHand,
    save: saveEntry,
  };
}

export const topButton = (label, onclick) => el("button", { type: "button", onclick }, label);

async function askWhoIsMe() {
  const players = seatedIn(shownGame());
  const choice = await ask({
    title: _("Who are you?"),
    body: el("p", {}, _("The cards that you tap then show on the other phones at once.")),
    choices: [
      ...players.map(({ id, name }) => ({
        label: name,
        value: { id },
        kind: id === whoIsMe() ? "primary" : "",
      })),
      whoIsMe() && { label: _("Nobody: keep my taps on this phone"), value: { id: null } },
    ],
  });
  if (choice) chooseMe(choice.id);
}

/** A hand as the API takes it, without what a changed edition or total has made impossible. */
function forSaving(tables, { id, before, hand }) {
  const triples = Math.min(hand.triples ?? 0, tables.max_triples);
  const { outToken } = scoreHand(tables, { ...hand, triples }, before);
  return {
    player_id: id,
    ...(hand.cards ? { cards: hand.cards } : { points: hand.points }),
    ...(triples && { triples }),
    ...(wentOut(hand) && hand.return_token != null && { return_token: outToken }),
  };
}

/** Keeps the save button to two lines, so that six players still fit the screen. */
function shortened(name) {
  const letters = [...name];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
}

/** Why the round cannot be saved yet, if it cannot. */
function obstacle(tables, seats) {
  const isUsable = ({ hand }) =>
    isEntered(hand) && (hand.cards ?? []).every((card) => tables.cards.includes(card));
  const missing = seats
    .filter((seat) => !isUsable(seat))
    .map((seat) => shortened(shortName(state.saved, seat.name)));
  if (missing.length > MOST_NAMES) {
    const others = missing.splice(MOST_NAMES - 1).length;
    missing.push(ngettext("%(num)s other", "%(num)s others", others));
  }
  if (missing.length) return _("Waiting for %(names)s", { names: listed(missing) });
  const outCount = seats.filter(({ hand }) => wentOut(hand)).length;
  return outCount > 1 ? _("Only one player can go out in a round.") : null;
}

function changeHand(task, tables, playerId, hand) {
  const taken = ["out", ...tables.cards].filter(
    (card) => isExclusive(tables, card) && holds(hand, card),
  );
  for (const other of task.seats().filter((seat) => seat.id !== playerId)) {
    const lost = taken.filter((card) => holds(other.hand, card));
    if (!lost.length) continue;
    task.setHand(other.id, lost.reduce(toggled, other.hand));
    const isOut = lost.includes("out");
    toast(
      isOut
        ? _("Only one can go out. Enter the cards of %(name)s again.", other)
        : _("There is only one pink llama. It was taken from %(name)s.", other),
    );
  }
  const cards = hand.cards?.filter((card) => tables.cards.includes(card));
  task.setHand(playerId, { ...hand, cards });
  changed();
}

function build(task, tables) {
  const rows = task.seats().map(({ id }) => {
    const seat = () => task.seats().find((other) => other.id === id);
    const change = (hand) =>
      built.task?.id === task.id && !state.isSaving && changeHand(task, tables, id, hand);
    return handRow(tables, seat, change);
  });
  const saveButton = el("button", { type: "button", class: "button primary" });
  saveButton.addEventListener("click", () => {
    if (state.isSaving) return;
    const seats = task.seats();
    if (obstacle(tables, seats)) {
      rows[seats.findIndex(({ hand }) => !isEntered(hand))]?.element.scrollIntoView({
        block: "center",
      });
      return;
    }
    shield(saveButton);
    task.save(seats.map((seat) => forSaving(tables, seat)));
  });
  screen.replaceChildren(
    el("header", { class: "top" }, el("h1", { tabindex: -1 }, task.title), task.tools),
    el(
      "div",
      { class: "hands" },
      rows.map((row) => row.element),
    ),
    el(
      "p",
      { class: "quiet centred", hidden: rows.length > ROWS_WITH_HINT },
      _("Tap each value still in the hand, once. Out means no cards left."),
    ),
    el("div", { class: "thumb" }, saveButton),
  );
  return { task, rows, saveButton };
}

let built = {};

/** With null, the editor is emptied. */
export function showEditor(task) {
  if (!task) {
    built = {};
    screen.replaceChildren();
    return;
  }
  const tables = tablesOf(state.saved);
  const layout = [task.id, ...task.seats().map((seat) => seat.id)].join();
  if (built.layout !== layout || built.tables !== tables)
    built = { ...build(task, tables), layout, tables };
  for (const row of built.rows) row.update();
  const reason = obstacle(tables, task.seats());
  fill(built.saveButton, reason ?? task.saveLabel);
  built.saveButton.setAttribute("aria-disabled", Boolean(reason));
}

export function showSaving() {
  fill(built.saveButton, _("Saving…"));
  built.saveButton.setAttribute("aria-disabled", true);
}
