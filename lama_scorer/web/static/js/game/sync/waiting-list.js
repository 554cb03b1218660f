// Names each game of which something waits on this phone.
import { el } from "../../dom.js";
import { _, language, listed, ngettext } from "../../i18n.js";
import { groupOf, isOffline, isOwn, queueOf, savedGame } from "./games.js";
import { storedGroup, storedGroups } from "./group.js";
import { roundsOf } from "./queue.js";

/** In the group's zone, as on every other page. An own game has the phone's. */
export function startTime(game) {
  const group = isOwn(game.id) ? null : storedGroup(groupOf(game.id) ?? undefined);
  const timeZone = group?.timezone;
  const format = { weekday: "short", hour: "2-digit", minute: "2-digit", timeZone };
  return new Date(game.started_at).toLocaleString(language === "en" ? "en-GB" : language, format);
}

/** "Fri 19:05 · Anna and Bjørn" */
function gameName(game) {
  return `${startTime(game)} · ${listed(game.players.map((player) => player.name))}`;
}

function unsavedRoundsLine(count) {
  return ngettext("%(num)s round is not saved yet.", "%(num)s rounds are not saved yet.", count);
}

/** What waits of a game, or "" if nothing does. */
export function waitingLine(id) {
  if (isOwn(id)) return "";
  const queue = queueOf(id);
  const count = roundsOf(queue).length;
  const problem = queue[0]?.problem;
  if (problem?.code === "alike_game") return _("A game like it is saved already. Is it the same?");
  if (problem) return `${problem.detail ?? ""} ${_("Open it to decide.")}`;
  if (isOffline(id)) return _("This game is only on this phone so far.");
  if (count) return unsavedRoundsLine(count);
  return queue.length ? _("A change is not saved yet.") : "";
}

/** `addressOf(id)` is where a game opens. */
export function waitingList(ids, addressOf) {
  const item = (id) => {
    const game = savedGame(id);
    const group = storedGroups().length > 1 && storedGroup(groupOf(id));
    const name = [group?.name, game ? gameName(game) : _("Open the game")].filter(Boolean);
    const link = el("a", { href: addressOf(id) }, name.join(" · "));
    return el("li", {}, link, el("span", {}, waitingLine(id)));
  };
  return (
    ids.length > 0 &&
    el(
      "section",
      { class: "notice waiting" },
      el("h2", {}, _("Waiting on this phone")),
      el("ul", {}, ids.map(item)),
    )
  );
}
