// The new-game page. forms.js sends its form; without the server, the game begins on the phone.
import { afterDoubleTap, el } from "../dom.js";
import { showError } from "../forms.js";
import { form, gameFromForm, offerPlayers, seatOnly } from "../game/entry/setup.js";
import { start } from "../game/lookup.js";
import { forget, newGame, newGameId, startOffline } from "../game/sync/games.js";
import { storedGroup } from "../game/sync/group.js";
import { goOffline } from "../game/sync/offline-links.js";
import { _ } from "../i18n.js";

const idField = form.appendChild(el("input", { type: "hidden", name: "id", disabled: true }));
let described = null;

/** The game has its id before it is sent, so it starts once even if the answer is lost. */
function chooseId(event) {
  if (event.defaultPrevented) return;
  const description = JSON.stringify({ ...gameFromForm(), id: null });
  if (description !== described) idField.value = newGameId();
  described = description;
  // With an id and a date the server would ask about twins, which this form cannot answer.
  idField.disabled = Boolean(form.elements.started_at.value);
}

async function startOnPhone(event) {
  event.preventDefault();
  const id = startOffline(
    newGame(storedGroup(), gameFromForm()),
    document.documentElement.dataset.group,
  );
  await afterDoubleTap();
  if (await goOffline(`#game=${id}`, "replace")) return;
  forget(id);
  form.ariaBusy = null;
  showError(form, _("No connection. Check the Wi-Fi, then try again."));
}

offerPlayers(start.players, start.lastSeated);
const query = new URLSearchParams(location.search);
seatOnly(query.has("again") ? start.lastSeated : [...new Set(query.getAll("name"))]);
form.addEventListener("submit", chooseId);
form.addEventListener("unreachable", startOnPhone);
addEventListener("pageshow", () => (described = null));
