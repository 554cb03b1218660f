// The screen on which a round's hands are tapped in, be it the next round or a correction.
//
// It works on a task: `{id, title, saveLabel, tools, seats(), setCards(id, hand),
// setTriples(id, count), save(hands)}`, where `seats()` gives `{id, name, before, hand, note}`.
import { ask } from "../../dialog.js";
import { el, fill, shield } from "../../dom.js";
import { _ } from "../../i18n.js";
import { read, store } from "../../phone-storage.js";
import { isEntered, scoreHand, tablesOf, wentOut } from "../lookup.js";
import { shortName } from "../names.js";
import { changed, state } from "../sync/state.js";
import { handPicture } from "../words.js";
import { handRow } from "./hand-row.js";
import { problemWith } from "./validation.js";

const ROWS_WITH_HINT = 5;
const screen = document.getElementById("editor");
const asSums = () => Boolean(read("sums"));

let built = {};

export const topButton = (label, onclick) => el("button", { type: "button", onclick }, label);

function seatsOf(task) {
  const game = state.saved;
  return task.seats().map((seat) => ({ ...seat, label: shortName(game, seat.name) }));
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
  const line = ({ name, hand }) =>
    el("tr", {}, el("th", {}, name), el("td", {}, handPicture(tables, hand)));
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
    // What was agreed to is what was shown.
    if (JSON.stringify(hands(seatsOf(task))) !== JSON.stringify(hands(seats))) return save();
  } else if (problem) {
    const row = rows[seats.indexOf(problem.seats[0])];
    row.element.scrollIntoView({ block: "center" });
    return row.field?.focus();
  }
  shield(saveButton);
  task.save(hands(seats));
}

/** To the next empty field; after the last one, to Save. */
export function focusNextField(after = -1) {
  if (!built.asSums) return;
  const seats = built.task.seats();
  const isEmpty = (place) => !isEntered(seats[place].hand) && place !== after;
  const places = [...seats.keys()].filter(isEmpty);
  const next = built.rows[places.find((place) => place > after) ?? places[0]];
  (next?.field ?? built.saveButton).focus();
}

function switchMode() {
  store("sums", asSums() ? null : true);
  changed();
  screen.querySelector(".mode").focus();
  focusNextField();
}

function build(task, tables) {
  const rows = task.seats().map(({ id }, place) => {
    const seat = () => task.seats().find((other) => other.id === id);
    const whileOpen = (act) => (value) => {
      if (built.task?.id !== task.id || state.isSaving) return;
      act(id, value);
      changed();
    };
    const actions = {
      setCards: whileOpen(task.setCards),
      setTriples: whileOpen(task.setTriples),
      moveOn: () => focusNextField(place),
    };
    return handRow(tables, seat, actions, asSums());
  });
  const saveButton = el("button", { type: "button", class: "button primary", onclick: save });
  const mode = { type: "button", class: "button mode", onclick: switchMode };
  const hint = asSums()
    ? _("Type each hand’s points. 0 means no cards left.")
    : _("Tap each value still in the hand, once. 0 means no cards left.");
  screen.replaceChildren(
    el("header", { class: "top" }, el("h1", { tabindex: -1 }, task.title), task.tools),
    el(
      "div",
      { class: "hands" },
      rows.map((row) => row.element),
    ),
    el("p", { class: "quiet centred", hidden: rows.length > ROWS_WITH_HINT }, hint),
    el(
      "div",
      { class: "thumb" },
      el("button", mode, asSums() ? _("Cards") : _("Sums")),
      saveButton,
    ),
  );
  return { task, rows, saveButton, asSums: asSums() };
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
  const layout = [task.id, asSums(), ...seats.map((seat) => seat.id)].join();
  if (built.layout !== layout || built.tables !== tables)
    built = { ...build(task, tables), layout, tables };
  const problem = problemWith(tables, seats);
  const isClash = ["impossible", "disputed"].includes(problem?.kind);
  built.rows.forEach((row, place) => {
    row.update(seats[place], isClash && problem.seats.includes(seats[place]));
  });
  const { saveButton } = built;
  fill(saveButton, problem?.text ?? task.saveLabel);
  saveButton.dataset.obstacle = problem?.kind ?? "";
  saveButton.setAttribute("aria-disabled", ["impossible", "missing"].includes(problem?.kind));
}

export function showSaving() {
  if (!built.saveButton) return;
  fill(built.saveButton, _("Saving…"));
  built.saveButton.setAttribute("aria-disabled", true);
}
