// The new-game page. forms.js sends its form; without the server, the game begins on the phone.
import { showError } from "../forms.js";
import { form, offerPlayers, opening, seatLastTable } from "../game/entry/setup.js";
import { start } from "../game/start.js";
import { forget, keepGame } from "../game/sync/games.js";
import { storedGroup } from "../game/sync/group.js";
import { goToPocket } from "../game/sync/offline-links.js";
import { _ } from "../i18n.js";

async function startOnPhone(event) {
  event.preventDefault();
  const group = storedGroup() ?? { id: document.documentElement.dataset.group };
  const id = keepGame(group, { ...opening(), wasUnanswered: true });
  if (await goToPocket(`#game=${id}`)) return;
  forget(id);
  form.ariaBusy = null;
  showError(form, _("The server cannot be reached. Check the Wi-Fi, then try again."));
}

offerPlayers(start.players, start.lastSeated);
if (new URLSearchParams(location.search).has("again")) seatLastTable();
form.addEventListener("unreachable", startOnPhone);
