// Carrying waiting rounds to the server's new address, whose page cannot read this one's storage.
import { ask, tell } from "../../dialog.js";
import { el } from "../../dom.js";
import { _, ngettext } from "../../i18n.js";
import { start } from "../start.js";
import { sendSoon } from "../sync/connection.js";
import { changeQueue } from "../sync/games.js";
import { roundsOf, withState } from "../sync/queue.js";
import { queue, state } from "../sync/state.js";
import { currentEntry, setEntry } from "./entry.js";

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
    const parcel = encodeURIComponent(JSON.stringify({ rounds: queue(), entry: currentEntry() }));
    link.hidden = !origin;
    if (origin) link.href = `${origin}/join/${start.playerKey}?game=${state.id}${MARK}${parcel}`;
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
  const isStep = ({ key, game, number, hands, ending }) =>
    /^\w+$/.test(key) && !game && (ending || (Number.isInteger(number) && hands.every(isHand)));
  try {
    const { rounds, entry } = JSON.parse(decodeURIComponent(text));
    const isEntry = !entry || Object.values(entry.hands).every(isHand);
    return rounds.every(isStep) && isEntry ? { steps: rounds.map(withState), entry } : null;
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
  const count = roundsOf(parcel.steps).length;
  const title = ngettext(
    "%(num)s round from the old address",
    "%(num)s rounds from the old address",
    count,
  );
  const choices = [{ label: _("Add to this game"), value: true, kind: "primary" }];
  if (!(await ask({ title, choices }))) return;
  const isNew = ({ key }) => !queue().some((step) => step.key === key);
  changeQueue(state.id, (steps) => [...steps, ...parcel.steps.filter(isNew)]);
  if (!currentEntry()) setEntry(parcel.entry ?? null);
  history.replaceState(null, "", location.pathname);
  sendSoon();
}
