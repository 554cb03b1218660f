// Why a round cannot simply be saved yet. Nothing here changes a hand: players settle a clash.
import { _, listed, ngettext } from "../../i18n.js";
import { isEntered } from "../lookup.js";
import { holds, OUT } from "./hand-row.js";

const MOST_NAMES = 3;

/** Keeps the save button to two lines, so that six players still fit the screen. */
function namesOf(seats) {
  const names = seats.map((seat) => seat.label);
  if (names.length > MOST_NAMES) {
    const others = names.splice(MOST_NAMES - 1).length;
    names.push(ngettext("%(num)s other", "%(num)s others", others));
  }
  return { names: listed(names) };
}

/** `{kind, seats, text}` for the most pressing one, or null. */
export function problemWith(tables, seats) {
  const found = (kind, some, text) => ({ kind, seats: some, text });
  for (const card of [OUT, ...tables.single_cards]) {
    const holders = seats.filter(({ hand }) => holds(hand, card));
    if (holders.length < 2) continue;
    const text =
      card === OUT
        ? _("Only one can go out, not %(names)s", namesOf(holders))
        : _("Only one can have the pink llama, not %(names)s", namesOf(holders));
    return found("impossible", holders, text);
  }
  const disputed = seats.filter((seat) => seat.clash);
  if (disputed.length)
    return found("disputed", disputed, _("Two phones differ on %(names)s", namesOf(disputed)));
  const isUsable = ({ hand }) =>
    isEntered(hand) && (hand.cards ?? []).every((card) => tables.cards.includes(card));
  const missing = seats.filter((seat) => !isUsable(seat));
  if (missing.length)
    return found("missing", missing, _("Waiting for %(names)s", namesOf(missing)));
  const busy = seats.filter((seat) => seat.isTapping);
  if (!busy.length) return null;
  const text = ngettext(
    "%(names)s is still tapping…",
    "%(names)s are still tapping…",
    busy.length,
    namesOf(busy),
  );
  return found("tapping", busy, text);
}
