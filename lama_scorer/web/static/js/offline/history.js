// History on the offline page: who has won most, and each night's games, the latest first.
import { byId, el, fill } from "../dom.js";
import { winsIn } from "../game/nights.js";
import { hasSeenWhole, storedGroup } from "../game/sync/group.js";
import { gamesOnPhone } from "../game/sync/rematch.js";
import { _, language, ngettext } from "../i18n.js";
import { gameLink, groupSwitch } from "./overview.js";

const NIGHTS_AT_A_TIME = 10;
const countOf = (games) => ngettext("%(num)s game", "%(num)s games", games.length);

function mostWins(games, group) {
  const rows = winsIn(games).map(([name, count]) => [el("span", {}, name), el("b", {}, count)]);
  const scope = group ? _("In the latest games that this phone has seen") : countOf(games);
  return (
    rows.length > 0 &&
    el(
      "section",
      { id: "most-wins", class: "panel stack" },
      el("h2", {}, _("Most wins")),
      el("div", { class: "result-rows" }, rows),
      el("p", { class: "quiet" }, scope),
    )
  );
}

function nightSection(night, games, group) {
  const locale = language === "en" ? "en-GB" : language;
  const date = new Date(night).toLocaleDateString(locale, { dateStyle: "full", timeZone: "UTC" });
  const counts = winsIn(games)
    .map(([name, count]) => `${name}\u00a0${count}`)
    .join(", ");
  const facts = [
    countOf(games),
    counts && _("wins: %(counts)s", { counts }),
    group && !hasSeenWhole(group.id, night) && _("there may be more games"),
  ];
  return el(
    "section",
    { class: "night" },
    el("h2", {}, el("time", { datetime: night }, date)),
    el("p", { class: "tally" }, facts.filter(Boolean).join(" · ")),
    el("div", { class: "stack" }, games.toReversed().map(gameLink)),
  );
}

/** `wanted` is how many nights the address asks for, if it does. */
export function showHistory(wanted, switchTo) {
  const group = storedGroup();
  const games = gamesOnPhone().filter((game) => !game.deleted);
  const nights = [...new Set(games.map((game) => game.night))].sort().reverse();
  const shown = nights.slice(0, wanted || NIGHTS_AT_A_TIME);
  const gamesOf = (night) => games.filter((game) => game.night === night);
  const more = { class: "button", href: `#history=${shown.length + NIGHTS_AT_A_TIME}` };
  fill(
    byId("history-nights"),
    groupSwitch(switchTo),
    mostWins(games, group),
    shown.map((night) => nightSection(night, gamesOf(night), group)),
    !games.length && el("p", {}, _("No games yet")),
    shown.length < nights.length && el("footer", {}, el("a", more, _("Earlier nights"))),
  );
}
