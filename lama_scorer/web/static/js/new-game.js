// The list of seats on the new-game page. forms.js sends it.
import { announce, el, fill } from "./dom.js";
import { showError } from "./forms.js";
import { _, ngettext } from "./i18n.js";

const form = document.getElementById("new-game");
const nameField = document.getElementById("new-name");
const knownButtons = [...form.querySelectorAll("[data-known]")];
const seats = JSON.parse(form.dataset.seated).map((name) => ({ name, points: 0 }));

const folded = (name) => name.normalize("NFKC").toLowerCase();
const placeOf = (name) => seats.findIndex((seat) => folded(seat.name) === folded(name));

function seatButton(symbol, label, focus, change) {
  const onclick = () => {
    change();
    render();
  };
  const attributes = { type: "button", class: "button plain", "aria-label": label };
  return el("button", { ...attributes, "data-focus": focus, onclick }, symbol);
}

function seatRow(seat, place) {
  const { name } = seat;
  const moveUp = () => seats.splice(place - 1, 0, ...seats.splice(place, 1));
  return el(
    "li",
    {},
    el("input", { type: "hidden", name: "players[]", value: name }),
    el("strong", {}, name),
    form.elements.midgame.checked &&
      el("input", {
        type: "number",
        name: "starting_points[]",
        min: 0,
        required: true,
        value: seat.points,
        "aria-label": _("Starting points of %(name)s", { name }),
        oninput: (event) => (seat.points = event.target.value),
      }),
    place > 0 && seatButton("↑", _("Move %(name)s up", { name }), `up-${place - 1}`, moveUp),
    seatButton("✕", _("Remove %(name)s", { name }), `remove-${place}`, () =>
      seats.splice(place, 1),
    ),
  );
}

function render() {
  fill(document.getElementById("seats"), seats.map(seatRow));
  for (const known of knownButtons) known.ariaPressed = placeOf(known.dataset.known) >= 0;
  form.querySelector(".notice.error")?.remove();
}

function seat(name) {
  seats.push({ name, points: 0 });
  announce(ngettext("%(num)s player", "%(num)s players", seats.length));
}

/** Seats the name that has been typed, if any. Returns false if it cannot be seated. */
function seatTypedName() {
  const name = nameField.value.trim().replace(/\s+/g, " ");
  if (!name) return true;
  if (placeOf(name) >= 0) {
    showError(form, _("%(player)s is in this game already.", { player: name }));
    return false;
  }
  seat(name);
  nameField.value = "";
  render();
  return true;
}

function addTypedName(event) {
  event.preventDefault();
  seatTypedName();
  nameField.focus();
  nameField.scrollIntoView({ block: "nearest" });
}

for (const known of knownButtons) {
  known.addEventListener("click", () => {
    const place = placeOf(known.dataset.known);
    if (place < 0) seat(known.dataset.known);
    else seats.splice(place, 1);
    render();
  });
}
document.getElementById("add-name").addEventListener("click", addTypedName);
nameField.addEventListener("keydown", (event) => event.key === "Enter" && addTypedName(event));
form.elements.midgame.addEventListener("change", render);
form.addEventListener("submit", (event) => {
  if (!seatTypedName()) return event.preventDefault();
  if (seats.length >= Number(form.dataset.fewest)) return;
  event.preventDefault();
  showError(form, _("Add at least %(count)s players first.", { count: form.dataset.fewest }));
});
render();
// Until now, Enter after a name would have sent the form.
document.getElementById("start-game").disabled = false;
