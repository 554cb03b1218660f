// Deleting games that are only on this phone.
import { confirmed } from "../../dialog.js";
import { _, ngettext } from "../../i18n.js";
import { storeAgain } from "../../phone-storage.js";
import { forget } from "./games.js";
import { changed } from "./state.js";

export async function discardGame(game) {
  const text = _("It is only on this phone, and will be gone.");
  if (!(await confirmed(_("Delete the game"), text))) return;
  forget(game.id);
  storeAgain();
  location.replace("#");
  changed();
}

/** The caller has made sure that a file holds them. */
export async function discardOldest(games) {
  const title = ngettext("Delete the oldest game", "Delete the %(num)s oldest games", games.length);
  const text = _("They will then be only in the file that you saved. Check that you have it.");
  if (!(await confirmed(title, text))) return;
  for (const { id } of games) forget(id);
  storeAgain();
  changed();
}
