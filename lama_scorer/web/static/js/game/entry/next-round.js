// Sets the editor up for entering the next round, which several phones may do together.
import { pageUrl } from "../../api.js";
import { ask } from "../../dialog.js";
import { el, playerName, toast } from "../../dom.js";
import { _ } from "../../i18n.js";
import { isEntered, seatedIn, start, tablesOf } from "../lookup.js";
import { isOffline } from "../sync/games.js";
import { isOfflinePage, isOnServer, mayScore, shownGame, state } from "../sync/state.js";
import { handPicture } from "../words.js";
import { focusNextField, topButton } from "./editor.js";
import {
  chooseMe,
  closeEntry,
  currentEntry,
  finishHands,
  hasSaidWhoItIs,
  insistOn,
  isUnfinished,
  saveEntry,
  seatIn,
  tapCards,
  tapTriples,
  whoIsMe,
} from "./entry.js";

async function askWhoIsMe(dismiss) {
  const choice = await ask({
    title: _("Who are you?"),
    body: el("p", {}, _("Then you tap your own cards here, and the other phones see them.")),
    choices: [
      ...seatedIn(shownGame()).map((player) => ({
        label: playerName(player),
        value: player,
        kind: player.id === whoIsMe() ? "primary" : "",
      })),
      whoIsMe() && { label: _("I keep score for everybody"), value: { id: null } },
    ],
    dismiss,
  });
  chooseMe(choice ? choice.id : whoIsMe());
  focusNextField();
}

/** A phone that came by Invite is one of several, so it is asked once whose it is. */
export function askInvitedPhone() {
  if (!start.isInvited || hasSaidWhoItIs() || !mayScore()) return;
  const { status, deleted } = shownGame();
  if (status === "active" && !deleted) askWhoIsMe(_("I keep score for everybody"));
}

function seats() {
  const [entry, saved, me] = [currentEntry(), state.saved, whoIsMe()];
  const game = shownGame();
  const players = entry.players
    ? game.players.filter(({ id }) => entry.players.includes(id))
    : seatedIn(game);
  return players.map(({ id, name, total }) => {
    const seat = seatIn(entry, id, saved);
    const source = seat.theirs && !seat.clash && _("other phone");
    const isOwn = id === me;
    const isDone = isOwn && entry.done?.includes(id);
    const note = seat.isTapping ? _("tapping…") : isDone ? `✓ ${_("done")}` : source;
    const awaitsDone = isOwn ? !isDone : isUnfinished(entry, id);
    return { ...seat, id, name, before: total, note, isOwn, awaitsDone, isLive: true };
  });
}

function setCards(id, hand) {
  const seat = seats().find((some) => some.id === id);
  if (seat.theirs && !isEntered(hand))
    toast(_("The hand of %(name)s was entered on another phone.", seat));
  tapCards(id, hand);
}

async function settleClash({ id, name, hand, theirs }) {
  const { number } = currentEntry();
  const line = (label, some) =>
    el("tr", {}, el("th", {}, label), el("td", {}, handPicture(tablesOf(state.saved), some)));
  const lines = [
    line(_("The other phone"), theirs),
    line(_("This phone"), { ...hand, triples: 0 }),
  ];
  const choice = await ask({
    title: _("What does %(name)s hold?", { name }),
    body: el("table", { class: "comparison" }, el("tbody", {}, lines)),
    choices: [
      { label: _("Use the other phone’s cards"), value: () => tapCards(id, {}) },
      { label: _("Use this phone’s cards"), value: () => insistOn(id) },
    ],
  });
  if (currentEntry()?.number === number) choice?.();
}

export function nextRoundTask({ number }) {
  const rules = isOfflinePage ? `#rules=${state.id}` : pageUrl(`/rules?game=${state.id}`);
  return {
    id: `${state.id}-${number}`,
    title: _("Round %(number)s", { number }),
    saveLabel: isOnServer()
      ? _("Save round %(number)s", { number })
      : _("Save round %(number)s on this phone", { number }),
    tools: [
      !isOffline(state.id) && topButton(_("This is me"), () => askWhoIsMe()),
      el("a", { href: rules }, _("Rules")),
      topButton(_("Scores"), closeEntry),
    ],
    seats,
    setCards,
    setTriples: tapTriples,
    settleClash,
    finish: finishHands,
    save: saveEntry,
  };
}
