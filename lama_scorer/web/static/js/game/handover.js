// Carrying waiting rounds to the server's new address, whose page cannot read this one's storage.
import { ask, tell } from "../dialog.js";
import { el } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { currentEntry, setEntry } from "./entry.js";
import { start } from "./start.js";
import { changed, gameId, setWaitingRounds, waitingRounds } from "./state.js";
import { sendWaitingRounds } from "./sync.js";

const MARK = "#handover=";

/** Takes a bare host, a host and port, or any link to the new address. */
function originOf(typed) {
  const hasScheme = /^https?:\/\//i.test(typed);
  try {
    const url = new URL(hasScheme ? typed : `${location.protocol}//${typed}`);
    if (!hasScheme && !url.port) url.port = location.port;
    return url.origin;
  } catch {
    return null;
  }
}

export function offerHandover() {
  const link = el("a", { class: "button primary", hidden: true, target: "_blank" }, _("Hand over"));
  const oninput = (event) => {
    const origin = originOf(event.target.value.trim());
    const parcel = encodeURIComponent(
      JSON.stringify({ rounds: waitingRounds(), entry: currentEntry() }),
    );
    link.hidden = !origin;
    if (origin) link.href = `${origin}/join/${start.playerKey}?game=${gameId}${MARK}${parcel}`;
  };
  const field = el("input", {
    inputmode: "url",
    autocapitalize: "off",
    placeholder: location.host,
    oninput,
  });
  const help = _(
    "Type the address that the server shows now. The rounds also stay here, and are never counted twice.",
  );
  ask({
    title: _("Has the server moved?"),
    body: el(
      "div",
      { class: "fields" },
      el("p", {}, help),
      el("label", {}, _("New address"), field),
      link,
    ),
  });
}

function readParcel(text) {
  const isHand = (hand) => hand.cards == null || Array.isArray(hand.cards);
  const isRound = ({ key, number, hands }) =>
    /^\w+$/.test(key) && number > 0 && hands.every(isHand);
  try {
    const { rounds, entry } = JSON.parse(decodeURIComponent(text));
    const isEntry =
      !entry ||
      ([entry.unshared, entry.shared].every(Array.isArray) &&
        Object.values(entry.hands).every(isHand));
    return rounds.every(isRound) && isEntry ? { rounds, entry } : null;
  } catch {
    return null;
  }
}

/** Anyone can make such a link, so nothing goes in unasked. */
export async function receiveHandover() {
  if (!location.hash.startsWith(MARK)) return;
  const parcel = readParcel(location.hash.slice(MARK.length));
  if (!parcel)
    return tell(_("Not saved"), _("This link is damaged. Make it again on the old page."));
  const count = parcel.rounds.filter((round) => !round.undone).length;
  const title = ngettext(
    "%(num)s round from the old address",
    "%(num)s rounds from the old address",
    count,
  );
  const choices = [{ label: _("Add to this game"), value: true, kind: "primary" }];
  if (!(await ask({ title, choices }))) return;
  const known = new Set(waitingRounds().map((round) => round.key));
  setWaitingRounds([...waitingRounds(), ...parcel.rounds.filter((round) => !known.has(round.key))]);
  if (!currentEntry()) setEntry(parcel.entry ?? null);
  history.replaceState(null, "", location.pathname);
  changed();
  sendWaitingRounds();
}
