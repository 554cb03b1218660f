import { button, el } from "../dom.js";
import { _, listed, ngettext } from "../i18n.js";
import { storageWorks } from "../phone-storage.js";
import { currentEntry, hasTaps, isForNextRound, openEntry, setEntry } from "./entry.js";
import { offerHandover } from "./handover.js";
import { isEntered, nameIn } from "./lookup.js";
import { refusalPanel } from "./refusals.js";
import { start } from "./start.js";
import { changed, mayScore, pausedRound, state, unsavedRounds } from "./state.js";
import { changeGame, tellFailure } from "./sync.js";

function notice(texts, buttons = [], kind = "") {
  const text = el("p", {}, texts.filter(Boolean).join(" "));
  const row = buttons.some(Boolean) && el("div", { class: "row" }, buttons);
  return el("div", { class: `notice ${kind}` }, text, row);
}

function connectionNotice() {
  const count = unsavedRounds().length;
  const unsaved =
    count &&
    ngettext("%(num)s round is not saved yet.", "%(num)s rounds are not saved yet.", count);
  if (state.connection === "signed-out") {
    const text = _("This phone’s link has been replaced. Scan the new one; your entries are kept.");
    return notice([text, unsaved], [], "error");
  }
  if (state.connection === "lost") {
    const advice = mayScore && _("Play on, and keep this page open.");
    const moved = count > 0 && button(_("Has the server moved?"), offerHandover, "link");
    return notice([_("No connection."), unsaved, advice], [moved]);
  }
  return count > 0 && !pausedRound() && notice([unsaved]);
}

function deletedNotice() {
  const restore = async () => {
    const answer = await changeGame("POST", "/restore", { version: null });
    if (!answer.ok) tellFailure(answer);
  };
  const text = _("This game has been deleted. The host can bring it back.");
  return notice([text], [start.role === "host" && button(_("Bring back"), restore)], "error");
}

/** Taps whose round is no longer the next one never move to another round unasked. */
function strayTapsNotice(game) {
  const entry = currentEntry();
  if (!hasTaps(entry) || isForNextRound(entry, game) || pausedRound()) return null;
  const discard = () => {
    setEntry(null);
    changed();
  };
  const number = game.rounds.length + 1;
  const mayMove = isForNextRound({ number }, game);
  return notice(
    [_("This phone holds taps for round %(number)s, but the game has changed since.", entry)],
    [
      mayMove && button(_("Use them for round %(number)s", { number }), openEntry),
      button(_("Discard"), discard),
    ],
  );
}

function draftNotice(game) {
  const hands = game.draft?.number === game.rounds.length + 1 ? game.draft.hands : [];
  const names = hands.filter(isEntered).map((hand) => nameIn(game, hand.player_id));
  const details = { number: game.rounds.length + 1, names: listed(names) };
  return names.length > 0 && notice([_("Entered for round %(number)s: %(names)s.", details)]);
}

export function notices(game) {
  const forgetful = _(
    "This browser cannot store anything. Rounds not yet saved are lost if this page is closed.",
  );
  return [
    connectionNotice(),
    mayScore && !storageWorks() && notice([forgetful], [], "error"),
    game.deleted && deletedNotice(),
    pausedRound() && refusalPanel(pausedRound()),
    strayTapsNotice(game),
    draftNotice(game),
    game.rematch_id && notice([_("A rematch has started.")]),
  ];
}
