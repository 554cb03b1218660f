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
  const figure = (count, label) =>
    el("p", { class: "panel" }, el("b", {}, count.toLocaleString(locale)), " ", label);
  return el(
    "div",
    { class: "import-tally" },
    figure(report.imported, ngettext("new game", "new games", report.imported)),
    figure(report.duplicates, _("already here")),
    figure(report.skipped.length, _("skipped")),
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

function gameCard(game) {
  const winners = game.players.filter((player) => game.winners.includes(player.id));
  const names = listed(winners.map((player) => player.name));
  const title = winners.length
    ? ngettext("%(names)s won", "%(names)s shared the win", winners.length, { names })
    : _("No winner");
  const details = [days.format(new Date(game.night)), game.location].filter(Boolean);
  const totals = game.players.map(({ name, total }) =>
    el("span", {}, `${name} `, el("b", {}, total)),
  );
  return el(
    "div",
    { class: "panel game-link" },
    el("strong", {}, title),
    el("span", { class: "quiet" }, details.join(" · ")),
    el("span", { class: "totals" }, totals),
  );
}

export function findings(report) {
  const others = report.other_games;
  const more = andMore(report.imported - report.games.length);
  const passedOver = ngettext(
    "%(num)s play of another game is passed over.",
    "%(num)s plays of other games are passed over.",
    others,
  );
  return [
    remarks(_("Skipped"), report.skipped, "error"),
    remarks(_("Worth a look"), report.warnings, ""),
    others > 0 && el("p", { class: "quiet" }, passedOver),
    report.games.map(gameCard),
    more && el("p", { class: "quiet" }, more),
  ];
}

/** A new name is a new player, unless the host says who is meant. `meant` maps names to ids. */
export function nameChoices(report, meant, onChoice) {
  const known = document.getElementById("players").content;
  const open = report.players.filter((player) => player.new || meant.has(player.written));
  if (!open.length) return [];
  const heading = el("h2", {}, _("New names"));
  if (!known.children.length) {
    return [heading, el("p", {}, listed(open.map((player) => player.name)))];
  }
  const choices = open.map(({ written }, place) => {
    const onchange = (event) => onChoice(written, event.target.value);
    const select = el("select", { onchange, "data-focus": `name-${place}` });
    select.append(el("option", { value: "" }, _("A new player")), known.cloneNode(true));
    select.value = meant.get(written) ?? "";
    return el("label", {}, written, select);
  });
  return [heading, choices];
}
