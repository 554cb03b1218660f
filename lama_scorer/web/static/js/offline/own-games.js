// Own games exist only in this browser. This offers three ways not to lose them: saving a file,
// installing the app, and bringing them into a group.
import { ask, confirmed, tell } from "../dialog.js";
import { button, byId, el, fill } from "../dom.js";
import { forget, ownIds, queueOf, savedGames } from "../game/sync/games.js";
import { storedGroups } from "../game/sync/group.js";
import { openGames } from "../game/sync/open-file.js";
import { saveGames } from "../game/sync/save-file.js";
import { changed } from "../game/sync/state.js";
import { _, ngettext } from "../i18n.js";
import { linkField } from "../paste-link.js";
import {
  askForLastingStorage,
  isNearlyFull,
  read,
  site,
  store,
  storeAgain,
} from "../phone-storage.js";
import { bringOwnGames } from "./bringing.js";
import { isInstalled, isOnIos } from "./install.js";

const REMIND_FROM_GAMES = 10;
// This many games of four players and six rounds fit without a warning, as a test checks.
const GAMES_THAT_FIT = 500;

/** Every change to a game brings a request with a new random id, and so changes this sum. */
const markOf = (id) => queueOf(id).reduce((sum, request) => sum + request.id, 0);
const marksOf = (ids) => Object.fromEntries(ids.map((id) => [id, markOf(id)]));

function unsavedIds() {
  const filed = read("filed") ?? {};
  return ownIds().filter((id) => filed[id] !== markOf(id));
}

async function save() {
  const marks = marksOf(ownIds());
  if (await saveGames(null)) store("filed", marks);
  changed();
}

function reportOf({ added, known, differing, unfit }) {
  const lines = [
    [added, _("New or updated: %(count)s", { count: added.length })],
    [known, _("Here already: %(count)s", { count: known.length })],
    [
      differing,
      _("Different on this phone, and left as they are: %(count)s", { count: differing.length }),
    ],
    [unfit, _("Damaged, or only for a group’s import: %(count)s", { count: unfit.length })],
  ];
  const shown = lines.filter(([ids]) => ids === added || ids.length > 0);
  return shown.map(([, text]) => el("p", {}, text));
}

async function open({ target }) {
  const [file] = target.files;
  if (!file) return;
  const outcome = await openGames(file);
  target.value = "";
  if (!outcome)
    return tell(
      _("Open a file"),
      _("That is not a file of games from this app. Nothing was changed."),
    );
  askForLastingStorage();
  store("filed", { ...read("filed"), ...marksOf(outcome.added) });
  changed();
  ask({ title: _("The games in the file"), body: reportOf(outcome), dismiss: _("Close") });
}

/** Deletes the oldest quarter of the games. It is offered only when a file has them all. */
async function makeRoom() {
  const all = savedGames(null);
  const games = all.slice(0, Math.ceil(all.length / 4));
  const title = ngettext("Delete the oldest game", "Delete the %(num)s oldest games", games.length);
  const text = _("They will then be only in the file that you saved. Check that you have it.");
  if (!(await confirmed(title, text))) return;
  for (const { id } of games) forget(id);
  storeAgain();
  changed();
}

/** Warns when storage is nearly full, and otherwise reminds the player if many games are in no file. */
export function storageNotice() {
  const unsaved = unsavedIds().length;
  const saveButton = button(_("Save now"), save);
  if (isNearlyFull()) {
    const text = _(
      "This phone’s storage is nearly full. Save your games as a file, then make room.",
    );
    const action = unsaved ? saveButton : ownIds().length > 0 && button(_("Make room"), makeRoom);
    return el("div", { class: "notice error" }, el("p", {}, text), action);
  }
  const text = ngettext(
    "%(num)s game is in no file yet.",
    "%(num)s games are in no file yet.",
    unsaved,
  );
  return (
    unsaved >= REMIND_FROM_GAMES &&
    el("div", { class: "notice calm one-line" }, el("p", {}, text), saveButton)
  );
}

let installPrompt = null;

async function install() {
  const prompt = installPrompt;
  installPrompt = null;
  if (prompt) return prompt.prompt();
  const how = isOnIos
    ? _(
        "In Safari, tap Share and then “Add to Home Screen”. The app starts without games, so save them as a file here, and open that file in the app.",
      )
    : _("Open the browser’s menu, and choose “Install” or “Add to Home screen”.");
  const why = _(
    "A browser may clear a page that has not been used for a week, but seldom an installed app.",
  );
  tell(_("Install the app"), `${why} ${how}`);
}

/** The site cannot reach a group, so there the games travel as a file. */
function join() {
  const byFile = _(
    "Save your games as a file, and give it to the group’s host, who imports it. Each game counts once. Then play on from the group’s link.",
  );
  const body = site
    ? el("p", {}, byFile)
    : [el("p", {}, _("Afterwards you are asked whether to bring your games.")), linkField()];
  ask({ title: _("Join a group"), body, dismiss: _("Close") });
}

export function showOwnGamesPanel(switchTo) {
  const hasGames = ownIds().length > 0;
  const text = _("Your games are only in this browser. About %(count)s fit.", {
    count: GAMES_THAT_FIT,
  });
  fill(
    byId("own-games-panel"),
    el("p", { class: "quiet" }, text),
    !isInstalled && isSecureContext && button(_("Install the app"), install),
    hasGames && button(_("Save games as a file"), save, "plain"),
    button(_("Open a file"), () => byId("games-file").click(), "plain"),
  );
  const bring = (group) =>
    button(_("Bring the games to %(group)s", { group: group.name }), async () => {
      if (await bringOwnGames(storedGroups().find(({ id }) => id === group.id))) switchTo(group.id);
    });
  const groups = storedGroups().filter((group) => hasGames && group.role !== "viewer");
  fill(byId("joining"), groups.map(bring), button(_("Join a group"), join, "link"));
}

byId("games-file").addEventListener("change", open);
addEventListener("beforeinstallprompt", (event) => (installPrompt = event));
