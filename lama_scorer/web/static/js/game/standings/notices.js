// Builds the notices above the standings, about the connection, unsaved taps and who saved a round.

import { write } from "../../api.js";
import { tell } from "../../dialog.js";
import { button, el } from "../../dom.js";
import { _, listed, ngettext } from "../../i18n.js";
import { linkField } from "../../paste-link.js";
import { storageWorks } from "../../phone-storage.js";
import { correctRound, mayCorrect } from "../entry/corrections.js";
import {
  currentEntry,
  hasTaps,
  isForNextRound,
  openEntry,
  setEntry,
  whoIsMe,
} from "../entry/entry.js";
import { handIn, isEntered, nameIn, tablesOf } from "../lookup.js";
import { isOffline } from "../sync/games.js";
import { gameBefore, rematchOf } from "../sync/rematch.js";
import {
  addressOf,
  adoptAnswer,
  changed,
  isAlone,
  mayScore,
  pausedRequest,
  role,
  state,
} from "../sync/state.js";
import { waitingLine } from "../sync/waiting-list.js";
import { handPicture, savedByLine, saverOf } from "../words.js";

function notice(texts, buttons = [], kind = "") {
  const text = el("p", {}, texts.filter(Boolean).join(" "));
  const row = buttons.some(Boolean) && el("div", { class: "row" }, buttons);
  return el("div", { class: `notice ${kind}` }, text, row);
}

/** `waiting` says what has not been saved. An app on the home screen cannot scan, but can paste. */
export function signedOutNotice(waiting) {
  const text = _("This phone’s link has been replaced. Scan the new one; your entries are kept.");
  const gameId = state.id && !isOffline(state.id) ? state.id : "";
  return el("div", { class: "notice error" }, el("p", {}, text, " ", waiting), linkField(gameId));
}

export function noStorageNotice() {
  if (isAlone() && !storageWorks()) {
    const text = _(
      "This browser cannot store any more. Save your games as a file under “Games” before you close this page.",
    );
    return notice([text], [], "error");
  }
  const text = _(
    "This browser cannot store anything. Rounds not yet saved are lost if this page is closed.",
  );
  return mayScore() && !storageWorks() && notice([text], [], "error");
}

function connectionNotice() {
  if (isAlone()) return null;
  const waiting = !pausedRequest() && waitingLine(state.id);
  if (state.connection === "signed-out") return signedOutNotice(waiting);
  if (state.trouble && waiting) return notice([state.trouble, waiting], [], "error");
  if (state.connection === "open") return waiting && !isOffline(state.id) && notice([waiting]);
  if (isOffline(state.id))
    return waiting && notice([waiting, _("It will be saved later.")], [], "calm");
  const advice = mayScore() && _("Play on: it all will be saved later.");
  return notice([state.outage ?? _("No connection."), waiting, advice]);
}

function deletedNotice() {
  const restore = async () => {
    const answer = await write("POST", `/games/${state.id}/restore`);
    adoptAnswer(answer);
    if (answer.ok) changed();
    else tell(_("Not saved"), answer.data.detail);
  };
  const text = _("This game has been deleted. The host can bring it back.");
  return notice([text], [role() === "host" && button(_("Bring back"), restore)], "error");
}

/** Taps whose round is no longer the next one never move to another round unasked. */
function strayTapsNotice(game) {
  const entry = currentEntry();
  if (!hasTaps(entry) || isForNextRound(entry, game) || pausedRequest()) return null;
  const discard = () => {
    setEntry(null);
    changed();
  };
  const number = game.rounds.length + 1;
  const mayMove = isForNextRound({ number }, game);
  return notice(
    [_("This phone has cards for round %(number)s, but the game has changed since.", entry)],
    [
      mayMove && button(_("Use them for round %(number)s", { number }), openEntry),
      button(_("Discard"), discard),
    ],
  );
}

/** After an Undo, the round is for those who played it, unless it is not to be entered again. */
function undoneRoundNotice(game) {
  const entry = currentEntry();
  if (!entry?.players || !isForNextRound(entry, game)) return null;
  const names = listed(entry.players.map((id) => nameIn(game, id)));
  const seatEverybody = () => {
    setEntry({ ...entry, players: undefined });
    changed();
  };
  return notice(
    [_("Round %(number)s is entered again for %(names)s.", { number: entry.number, names })],
    [button(_("No, for those who play now"), seatEverybody)],
  );
}

function draftNotice(game) {
  const number = game.rounds.length + 1;
  const draft = game.draft?.number === number ? game.draft : undefined;
  const hands = game.players.flatMap(({ id }) => handIn(draft, id) ?? []);
  const namesOf = (some) => listed(some.map((hand) => nameIn(game, hand.player_id)));
  const names = namesOf(hands.filter((hand) => isEntered(hand) && !hand.tapping));
  const busy = hands.filter((hand) => hand.tapping);
  const texts = [
    names && _("Entered for round %(number)s: %(names)s.", { number, names }),
    busy.length > 0 &&
      ngettext("%(names)s is still tapping…", "%(names)s are still tapping…", busy.length, {
        names: namesOf(busy),
      }),
  ];
  return texts.some(Boolean) && notice(texts);
}

/** Where several phones enter, each is told who saved, and what its own player's hand counted. */
function receipt(game) {
  const round = game.rounds.at(-1);
  const isLatest = game.last_change?.kind === "round_added" && round && !round.waiting;
  const [me, saver] = [whoIsMe(), isLatest && saverOf(game, round)];
  if (!isLatest || !mayCorrect() || !(me || saver || state.overtakenRound === round.id))
    return null;
  const hand = handIn(round, me);
  const isAnothers = saver ? saver !== me : state.overtakenRound === round.id;
  const own = saver ? _("You saved round %(number)s.", round) : _("Round %(number)s saved.", round);
  const who = isAnothers ? savedByLine(game, round) : own;
  const counted = hand && _("Your hand counted %(points)s.", hand);
  const text = el("p", {}, who, " ", counted, hand?.cards && handPicture(tablesOf(game), hand));
  const correct = button(_("Correct"), () => correctRound(game, round));
  return el("div", { class: "notice calm receipt", "data-about": game.version }, text, correct);
}

/** An undo or a correction can leave a game and its rematch both running. */
function neighbourNotices(game) {
  const link = (label, id) => el("a", { class: "button", href: addressOf(id) }, label);
  const [rematch, before] = [rematchOf(game), gameBefore(game)];
  const isActive = (some) => some?.status === "active" && !some.deleted;
  return [
    rematch &&
      notice(
        [_("A rematch has started.")],
        [isActive(game) && link(_("Go to the rematch"), rematch)],
      ),
    isActive(before) &&
      isActive(game) &&
      notice(
        [_("The game before this one has been reopened.")],
        [link(_("Go to that game"), before.id)],
      ),
  ];
}

/** If a waiting request needs a decision, `decision` is the panel that asks for it. */
export function notices(game, decision) {
  return [
    connectionNotice(),
    noStorageNotice(),
    game.deleted && deletedNotice(),
    decision,
    strayTapsNotice(game),
    undoneRoundNotice(game),
    draftNotice(game) || receipt(game),
    neighbourNotices(game),
  ];
}
