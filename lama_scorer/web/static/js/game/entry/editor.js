// The screen on which a round's hands are tapped in, be it the next round or a correction.
//
// It works on a task: `{id, title, saveLabel, tools, seats(), setCards(id, hand),
// setTriples(id, count), save(hands)}`, where `seats()` gives `{id, name, before, hand, previous, note}`.
// On a phone that has said whose it is, one seat `isOwn`. Done then calls the task's `finish()`, and
// is shown while any seat `awaitsDone`.

import { ask } from "../../dialog.js";
import { byId, el, fill, playerName, shield, toast } from "../../dom.js";
import { _, listed, ngettext } from "../../i18n.js";
import { read, store } from "../../phone-storage.js";
import { isEntered, scoreHand, tablesOf, wentOut } from "../lookup.js";
import { shortName } from "../names.js";
import { changed, state } from "../sync/state.js";
import { handPicture } from "../words.js";
import { handRow, holds, OUT } from "./hand-row.js";

const ROWS_WITH_HINT = 5;
const MOST_NAMES = 3;
const screen = byId("editor");
const asSums = () => Boolean(read("sums"));

let built = {};

export const topButton = (label, onclick) => el("button", { type: "button", onclick }, label);

function seatsOf(task) {
  const game = state.saved;
  return task.seats().map((seat) => ({
    ...seat,
    label: shortName(game, seat.name),
    colour: game.players.find(({ id }) => id === seat.id)?.colour,
  }));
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

function acceptsHalfHands(tables, { text, seats }) {
  const line = (seat) =>
    el("tr", {}, el("th", {}, playerName(seat)), el("td", {}, handPicture(tables, seat.hand)));
  return ask({
    title: text,
    body: el("table", { class: "comparison" }, el("tbody", {}, seats.map(line))),
    choices: [{ label: _("That is all: save"), value: true }],
    dismiss: _("Wait"),
  });
}

async function save() {
  const { task, tables, rows, saveButton } = built;
  if (state.isSaving) return;
  const seats = seatsOf(task);
  const problem = problemWith(tables, seats);
  const hands = (some) => some.map((seat) => forSaving(tables, seat));
  if (problem?.kind === "disputed") return task.settleClash(problem.seats[0]).then(changed);
  if (problem?.kind === "tapping") {
    if (!(await acceptsHalfHands(tables, problem)) || built.task !== task) return;
    // The player agreed to the hands that the question showed, and not to any that came later.
    if (JSON.stringify(hands(seatsOf(task))) !== JSON.stringify(hands(seats))) return save();
  } else if (problem) {
    const row = rows[seats.indexOf(problem.seats[0])];
    if (built.others && !problem.seats.every((seat) => seat.isOwn)) built.others.open = true;
    row.element.scrollIntoView({ block: "center" });
    return row.field?.focus();
  }
  shield(saveButton);
  task.save(hands(seats));
}

function finish() {
  const { task, doneButton } = built;
  if (doneButton.ariaDisabled === "true") return toast(hint());
  shield(doneButton);
  task.finish();
  built.saveButton?.focus({ preventScroll: true });
}

/** Moves the focus to the next empty field, starting with the player's own, and at last to the button. */
export function focusNextField(after = -1) {
  if (!built.asSums) return;
  const { task, rows, others, doneButton, saveButton } = built;
  const seats = task.seats();
  const own = seats.findIndex((seat) => seat.isOwn && seat.awaitsDone);
  if (after < 0 && own >= 0) return rows[own].field.focus();
  const isShown = (place) => !others || others.open || seats[place].isOwn;
  const isEmpty = (place) => !isEntered(seats[place].hand) && place !== after;
  const places = [...seats.keys()].filter(isEmpty).filter(isShown);
  const next = rows[places.find((place) => place > after) ?? places[0]];
  (next?.field ?? (saveButton.hidden ? doneButton : saveButton)).focus();
}

function hint() {
  return asSums()
    ? _("Type the points, such as 15 or 10+5. 0 means no cards left.")
    : _("Tap each value still in the hand, once. 0 means no cards left.");
}

const handList = (rows) =>
  el(
    "div",
    { class: "hands" },
    rows.map((row) => row.element),
  );

/** Whoever also taps for others opens this once, and it stays open for the rest of the game. */
function folded(rows) {
  const ontoggle = ({ target }) => store("others-shown-in", target.open ? state.id : null);
  const attributes = { class: "others", open: read("others-shown-in") === state.id, ontoggle };
  return el("details", attributes, el("summary", {}, _("The other players")), handList(rows));
}

function switchMode() {
  store("sums", asSums() ? null : true);
  changed();
  screen.querySelector(".mode").focus();
  focusNextField();
}

function build(task, tables) {
  const rows = task.seats().map(({ id, isOwn }, place) => {
    const seat = () => task.seats().find((other) => other.id === id);
    const whileOpen = (act) => (value) => {
      if (built.task?.id !== task.id || state.isSaving) return;
      act(id, value);
      changed();
    };
    const actions = {
      setCards: whileOpen(task.setCards),
      setTriples: whileOpen(task.setTriples),
      moveOn: () => {
        if (isOwn) finish();
        if (isEntered(seat().hand) || !isOwn) focusNextField(place);
      },
    };
    return handRow(tables, seat, actions, asSums());
  });
  const saveButton = el("button", { type: "button", class: "button primary", onclick: save });
  const mode = { type: "button", class: "button mode", onclick: switchMode };
  const doneButton = el(
    "button",
    { type: "button", class: "button primary done", onclick: finish },
    _("Done"),
  );
  const own = rows[task.seats().findIndex((seat) => seat.isOwn)];
  const others = own && folded(rows.filter((row) => row !== own));
  const hasRoomForHint = own || rows.length <= ROWS_WITH_HINT;
  const parts = [
    el("header", { class: "top" }, el("h1", { tabindex: -1 }, task.title), task.tools),
    own?.element ?? handList(rows),
    hasRoomForHint && el("p", { class: "quiet centred" }, hint()),
    others,
    el(
      "div",
      { class: "thumb" },
      el("button", mode, asSums() ? _("Cards") : _("Sums")),
      doneButton,
      saveButton,
    ),
  ];
  screen.replaceChildren(...parts.filter(Boolean));
  return { task, rows, others, doneButton, saveButton, asSums: asSums() };
}

/** With null, the editor is emptied. */
export function showEditor(task) {
  if (!task) {
    built = {};
    screen.replaceChildren();
    return;
  }
  const tables = tablesOf(state.saved);
  const seats = seatsOf(task);
  const layout = [task.id, asSums(), ...seats.map(({ id, isOwn }) => [id, isOwn])].join();
  if (built.layout !== layout || built.tables !== tables)
    built = { ...build(task, tables), layout, tables };
  const problem = problemWith(tables, seats);
  const isClash = ["impossible", "disputed"].includes(problem?.kind);
  built.rows.forEach((row, place) => {
    row.update(seats[place], isClash && problem.seats.includes(seats[place]));
  });
  const { doneButton, saveButton } = built;
  const unfinished = seats.filter((seat) => seat.awaitsDone);
  doneButton.hidden = !unfinished.length;
  doneButton.setAttribute("aria-disabled", !unfinished.some((seat) => isEntered(seat.hand)));
  saveButton.hidden = !doneButton.hidden && problem?.kind === "missing";
  fill(saveButton, problem?.text ?? task.saveLabel);
  saveButton.dataset.obstacle = problem?.kind ?? "";
  saveButton.setAttribute("aria-disabled", ["impossible", "missing"].includes(problem?.kind));
}

export function showSaving() {
  if (!built.saveButton) return;
  built.doneButton.hidden = true;
  fill(built.saveButton, _("Saving…"));
  built.saveButton.setAttribute("aria-disabled", true);
}

/** Keeps the save button to two lines, so that six players still fit the screen. */
function namesOf(seats) {
  const names = seats.map((seat) => seat.label);
  if (names.length > MOST_NAMES) {
    const others = names.splice(MOST_NAMES - 1).length;
    names.push(ngettext("%(num)s other", "%(num)s others", others));
  }
  return { names: listed(names) };
}

/** Returns the most pressing reason not to save the round yet, as `{kind, seats, text}`, or null. */
function problemWith(tables, seats) {
  const found = (kind, some, text) => ({ kind, seats: some, text });
  for (const card of [OUT, ...tables.single_cards]) {
    const holders = seats.filter(({ hand }) => holds(hand, card));
    if (holders.length < 2) continue;
    const text =
      card === OUT
        ? _("Only one can go out, not %(names)s", namesOf(holders))
        : _("Only one can have the pink llama, not %(names)s", namesOf(holders));
    return found("impossible", holders, text);
  }
  const disputed = seats.filter((seat) => seat.clash);
  if (disputed.length)
    return found("disputed", disputed, _("Two phones differ on %(names)s", namesOf(disputed)));
  const isUsable = ({ hand }) =>
    isEntered(hand) && (hand.cards ?? []).every((card) => tables.cards.includes(card));
  const missing = seats.filter((seat) => !isUsable(seat));
  if (missing.length)
    return found("missing", missing, _("Waiting for %(names)s", namesOf(missing)));
  const busy = seats.filter((seat) => seat.isTapping);
  if (!busy.length) return null;
  const text = ngettext(
    "%(names)s is still tapping…",
    "%(names)s are still tapping…",
    busy.length,
    namesOf(busy),
  );
  return found("tapping", busy, text);
}
