// An import's report, as elements.
import { el } from "../dom.js";
import { _, language, listed, ngettext } from "../i18n.js";

const REMARKS_SHOWN = 50;
const PLACES_SHOWN = 5;
const locale = language === "en" ? "en-GB" : language;
const days = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeZone: "UTC" });

function andMore(count) {
  return count > 0 && _("and %(count)s more", { count });
}

export function tally(report) {
  const added = report.imported - report.replaced;
  const figure = (count, label) =>
    el("p", { class: "panel" }, el("b", {}, count.toLocaleString(locale)), " ", label);
  return el(
    "div",
    { class: "import-tally" },
    figure(added, ngettext("new game", "new games", added)),
    report.replaced > 0 && figure(report.replaced, _("updated")),
    figure(report.duplicates, _("already here")),
    report.skipped.length > 0 && figure(report.skipped.length, _("skipped")),
  );
}

export function progressBar({ stage, done, total }) {
  const texts = {
    sending: _("Reading the file…"),
    reading: _("Games read: %(done)s", { done }),
    checking: _("Checking game %(done)s of %(total)s…", { done: done + 1, total }),
    saving: _("Saving game %(done)s of %(total)s…", { done: done + 1, total }),
  };
  const bar = el("progress", { max: total, value: total && done, "aria-label": texts[stage] });
  return el("div", { class: "panel stack" }, el("p", {}, texts[stage]), bar);
}

/** Remarks with the same reason are told once. */
function remarks(title, all, kind) {
  const places = new Map();
  for (const { where, reason } of all) {
    if (!places.has(reason)) places.set(reason, []);
    places.get(reason).push(where);
  }
  const items = [...places].slice(0, REMARKS_SHOWN).map(([reason, wheres]) => {
    const shown = [wheres.slice(0, PLACES_SHOWN).join(", "), andMore(wheres.length - PLACES_SHOWN)];
    return el("li", {}, el("b", {}, shown.filter(Boolean).join(" ")), el("br"), reason);
  });
  const more = andMore(places.size - REMARKS_SHOWN);
  const list = el("ul", { class: "remarks" }, items, more && el("li", {}, more));
  return all.length > 0 && el("div", { class: `notice ${kind}` }, el("h2", {}, title), list);
}

function totals(game) {
  const row = ({ name, total }) => [el("span", {}, name), el("b", {}, total)];
  return el("span", { class: "result-rows" }, game.players.map(row));
}

const nightOf = (game) => days.format(new Date(game.night));

function roundsOf({ rounds }) {
  return rounds.length > 0 && ngettext("%(num)s round", "%(num)s rounds", rounds.length);
}

function gameCard(game) {
  const winners = game.players.filter((player) => game.winners.includes(player.id));
  const names = listed(winners.map((player) => player.name));
  const result = winners.length
    ? ngettext("%(names)s won", "%(names)s shared the win", winners.length, { names })
    : _("No winner");
  return el(
    "div",
    { class: "panel game-link" },
    el("strong", {}, game.deleted ? _("Deleted game") : result),
    el(
      "span",
      { class: "quiet" },
      [nightOf(game), roundsOf(game), game.location].filter(Boolean).join(" · "),
    ),
    totals(game),
  );
}

/** The game that is here, above the one in the file. */
export function bothGames({ before, after }) {
  const version = (label, game) => [
    el(
      "span",
      { class: "quiet" },
      [label, nightOf(game), roundsOf(game)].filter(Boolean).join(" · "),
    ),
    totals(game),
  ];
  return el(
    "div",
    { class: "game-link correction" },
    version(_("Already here"), before),
    version(_("In the file"), after),
  );
}

export function findings(report, deletedUrl) {
  const others = report.other_games;
  const more = andMore(report.imported - report.games.length);
  const passedOver = ngettext(
    "%(num)s play of another game is passed over.",
    "%(num)s plays of other games are passed over.",
    others,
  );
  return [
    remarks(_("Skipped"), report.skipped, "error"),
    report.deleted > 0 &&
      el("a", { class: "button", href: deletedUrl }, _("See the deleted games")),
    others > 0 && el("p", { class: "quiet" }, passedOver),
    report.games.map(gameCard),
    more && el("p", { class: "quiet" }, more),
    remarks(_("Worth a look"), report.warnings, ""),
  ];
}
