// The editor's task when it is the next round that is entered, perhaps by several phones.
import { pageUrl } from "../../api.js";
import { ask } from "../../dialog.js";
import { el, toast } from "../../dom.js";
import { _ } from "../../i18n.js";
import { isEntered, seatedIn, tablesOf } from "../lookup.js";
import { isOffline } from "../sync/games.js";
import { isOfflinePage, isOnServer, shownGame, state } from "../sync/state.js";
import { handPicture } from "../words.js";
import { topButton } from "./editor.js";
import {
  chooseMe,
  closeEntry,
  currentEntry,
  insistOn,
  saveEntry,
  seatIn,
  tapCards,
  tapTriples,
  whoIsMe,
} from "./entry.js";

async function askWhoIsMe() {
  const choice = await ask({
    title: _("Who are you?"),
    body: el("p", {}, _("The cards that you tap then show on the other phones at once.")),
    choices: [
      ...seatedIn(shownGame()).map(({ id, name }) => ({
        label: name,
        value: { id },
        kind: id === whoIsMe() ? "primary" : "",
      })),
      whoIsMe() && { label: _("Nobody: keep my taps on this phone"), value: { id: null } },
    ],
  });
  if (choice) chooseMe(choice.id);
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
    const note = seat.isTapping ? _("tapping…") : id === me ? _("me") : source;
    return { ...seat, id, name, before: total, note, isLive: true };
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
      !isOffline(state.id) && topButton(_("This is me"), askWhoIsMe),
      el("a", { href: rules }, _("Rules")),
      topButton(_("Scores"), closeEntry),
    ],
    seats,
    setCards,
    setTriples: tapTriples,
    settleClash,
    save: saveEntry,
  };
}
