// The form for a new game, on its own page and on the offline page.
import { pageUrl } from "../../api.js";
import { announce, byId, el, fill, playerName } from "../../dom.js";
import { bodyOf, fieldsToSend } from "../../form-fields.js";
import { showError } from "../../forms.js";
import { _, ngettext } from "../../i18n.js";
import { nameQuery } from "../lookup.js";
import { nameKey, namesIn } from "../names.js";
import { movedUp, seatButton, shuffled } from "./seat-order.js";

export const form = byId("new-game");
const nameField = byId("new-name");
let seats = [];

/** `{id, name, colour}` for each player who is offered. */
let known = [];
let lastSeated = [];

const isNamed = (name) => (some) => nameKey(some.name) === nameKey(name);
const placeOf = (name) => seats.findIndex(isNamed(name));

function clearProblem() {
  form.querySelector(".notice.error")?.remove();
  for (const field of form.elements) field.removeAttribute("aria-invalid");
}

function changing(change) {
  return () => {
    change();
    if (seats.length) announce(ngettext("%(num)s player", "%(num)s players", seats.length));
    clearProblem();
    render();
  };
}

function seatRow(seat, place) {
  const { name } = seat;
  const moveUp = changing(() => (seats = movedUp(seats, place)));
  const remove = changing(() => seats.splice(place, 1));
  return el(
    "li",
    {},
    el("input", { type: "hidden", name: "players[]", value: name }),
    el("strong", {}, playerName(seat)),
    form.elements.midgame.checked &&
      el("input", {
        type: "number",
        name: "starting_points[]",
        min: 0,
        required: true,
        value: seat.points,
        "aria-label": _("Starting points of %(name)s", { name }),
        oninput: (event) => (seats[place].points = event.target.value),
      }),
    place > 0 && seatButton("↑", _("Move %(name)s up", { name }), `up-${place - 1}`, moveUp),
    seatButton("✕", _("Remove %(name)s", { name }), `remove-${place}`, remove),
  );
}

const seat = (name) => seats.push({ name, ...known.find(isNamed(name)), points: 0 });

function chip(player, place) {
  const { name } = player;
  const toggle = () => (placeOf(name) < 0 ? seat(name) : seats.splice(placeOf(name), 1));
  const attributes = { type: "button", class: "chip", "data-focus": `known-${place}` };
  const pressed = String(placeOf(name) >= 0);
  return el(
    "button",
    { ...attributes, "aria-pressed": pressed, onclick: changing(toggle) },
    playerName(player),
  );
}

function render() {
  fill(byId("seats"), seats.map(seatRow));
  fill(byId("known"), known.map(chip));
  byId("shuffle").hidden = seats.length < 2;
  byId("known-players").hidden = !known.length;
  byId("same-again").hidden = !lastSeated.length || seats.length > 0;
}

function problemWith(name, place, names) {
  const limit = Number(nameField.dataset.longest);
  if ([...name].length > limit)
    return _("“%(start)s…” is too long: %(limit)s characters is the most.", {
      start: [...name].slice(0, 20).join(""),
      limit,
    });
  const isRepeated = placeOf(name) >= 0 || names.map(nameKey).indexOf(nameKey(name)) < place;
  return isRepeated && _("%(player)s is in this game already.", { player: name });
}

/** Seats the names that have been typed, if any. Returns false if they cannot be seated. */
function seatTypedNames() {
  const knownNames = known.map((player) => player.name);
  const names = namesIn(nameField.value, knownNames);
  const problem = names.map(problemWith).find(Boolean);
  if (problem) showError(form, problem, nameField);
  else if (names.length) changing(() => names.forEach(seat))();
  if (!problem) nameField.value = "";
  return !problem;
}

function addTypedNames(event) {
  event.preventDefault();
  seatTypedNames();
  nameField.focus();
  nameField.scrollIntoView({ block: "nearest" });
}

/** Returns the form's first fault as `[text, field]`. The server may not check the game for days. */
function problemWithGame() {
  const { fewest } = form.dataset;
  const edition = form.querySelector("[name=edition]:checked");
  const { most } = edition.dataset;
  if (seats.length < fewest)
    return [_("Add at least %(count)s players first.", { count: fewest }), nameField];
  if (seats.length > most) {
    const club = el(
      "a",
      { href: pageUrl(`/club-night?${nameQuery(seats)}`) },
      _("Play at several tables"),
    );
    const text = _("This edition seats at most %(count)s players.", { count: most });
    return [[text, " ", form.dataset.api && club], edition];
  }
  const finish = form.elements["house_rules.finish_at"].valueAsNumber;
  const starts = form.querySelectorAll("#seats [type=number]");
  if (finish > 0) for (const field of starts) field.max = finish - 1;
  const numbers = [...form.querySelectorAll("details [type=number]"), ...starts];
  const wrong = numbers.find((field) => !field.validity.valid);
  const range = wrong && { least: wrong.min, most: wrong.max };
  return wrong && [_("Type a whole number from %(least)s to %(most)s.", range), wrong];
}

function check(event) {
  if (!seatTypedNames()) return event.preventDefault();
  const problem = problemWithGame();
  if (!problem) return;
  event.preventDefault();
  showError(form, ...problem);
}

function showFinish() {
  const finish = form.elements["house_rules.finish_at"].value;
  fill(byId("ends-at"), _("(ends at %(finish)s)", { finish }));
}

export function seatOnly(names) {
  seats = [];
  changing(() => names.forEach(seat))();
}

/** `players` are `{id, name, colour}`, and `last` the names at the table in the latest game. */
export function offerPlayers(players, last) {
  const sat = ({ name }) => Number(last.includes(name));
  known = players.toSorted((one, other) => sat(other) - sat(one));
  lastSeated = last;
  render();
}

export const clearForm = changing(() => {
  seats = [];
  form.reset();
});

/** The game that the form describes, as `newGame` takes it. */
export function gameFromForm() {
  const { players, starting_points, ...details } = bodyOf(fieldsToSend(form, "POST"));
  const seated = (name, place) => ({
    id: known.find(isNamed(name))?.id,
    name,
    starting_points: starting_points?.[place],
  });
  return { ...details, players: players.map(seated) };
}

byId("add-name").addEventListener("click", addTypedNames);
byId("same-again").addEventListener("click", () => seatOnly(lastSeated));
byId("shuffle").addEventListener(
  "click",
  changing(() => (seats = shuffled(seats))),
);
nameField.addEventListener("keydown", (event) => event.key === "Enter" && addTypedNames(event));
form.elements.midgame.addEventListener("change", render);
form.addEventListener("input", clearProblem);
form.addEventListener("input", showFinish);
form.addEventListener("submit", check);
// Before this script ran, Enter after a name would have sent the form, and Add would have done nothing.
for (const id of ["add-name", "start-game"]) byId(id).disabled = false;
