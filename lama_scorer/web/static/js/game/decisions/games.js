// A kept game that could not go in: why, and the ways on.
import { ask, confirmed } from "../../dialog.js";
import { button, el } from "../../dom.js";
import { acceptsDate } from "../../forms.js";
import { _, ngettext } from "../../i18n.js";
import { nameKey } from "../names.js";
import { nightOf } from "../nights.js";
import { sendSoon } from "../sync/connection.js";
import { saveWaitingGames } from "../sync/file.js";
import { changeQueue, forget, isKept, joinGame, savedGame } from "../sync/games.js";
import { storedGroup } from "../sync/group.js";
import { isOnlyResult, retry } from "../sync/queue.js";
import { sendAsAnother } from "../sync/sending.js";
import { addressOf, gameGroup, shownGame } from "../sync/state.js";
import { startTime } from "../sync/waiting-list.js";

function sendAgain(game, changes) {
  if (isKept(game.id)) changeQueue(game.id, (queue) => retry(queue, changes));
  sendSoon();
}

/** As a datetime-local field writes it. */
function localTime(instant) {
  const date = new Date(instant);
  return new Date(date - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

async function mend(game) {
  const names = game.players.map(({ name }) => el("input", { value: name, required: true }));
  const value = localTime(game.started_at);
  const time = el("input", { type: "datetime-local", value, required: true });
  const place = el("input", { value: game.location });
  const labelled = (text, field) => el("label", {}, text, field);
  const fields = [
    names.map((field, seat) => labelled(_("Seat %(number)s", { number: seat + 1 }), field)),
    labelled(_("Date and time"), time),
    labelled(_("Place"), place),
  ];
  const isMeant = await ask({
    title: _("Change the names or the date"),
    body: el("div", { class: "fields" }, fields),
    choices: [{ label: _("Save the change"), read: () => true, kind: "primary" }],
  });
  if (!isMeant || !(await acceptsDate(time.value))) return;
  const start = new Date(time.value === value ? game.started_at : time.value);
  const players = game.players.map((player, seat) => {
    const name = names[seat].value.trim();
    return {
      ...player,
      name,
      isRenamed: player.isRenamed || nameKey(name) !== nameKey(player.name),
    };
  });
  const night = nightOf(start, storedGroup(gameGroup())?.timezone);
  const details = { started_at: start.toISOString(), night, location: place.value };
  sendAgain(game, { game: { ...game, players, ...details } });
}

async function discard(game) {
  const text = _("It is only on this phone, and will be gone.");
  if (!(await confirmed(_("Discard the game"), text))) return;
  forget(game.id);
  location.replace("#");
  sendSoon();
}

function summary(label, game) {
  const totals = game.players.map(({ name, total }) => `${name} ${total ?? "–"}`).join(", ");
  const rounds = ngettext("%(num)s round", "%(num)s rounds", game.rounds.length);
  const lines = [`${startTime(game)} · ${rounds}`, el("br"), totals];
  return el("tr", {}, el("th", { scope: "row" }, label), el("td", {}, lines));
}

function alikeOffer(game, other) {
  const join = () => {
    joinGame(game.id, other);
    location.replace(addressOf(other.id));
    sendSoon();
  };
  const keepBoth = () => {
    sendAsAnother(game.id);
    sendSoon();
  };
  const lines = [summary(_("Saved"), other), summary(_("This phone"), shownGame())];
  return {
    title: _("Is this the same game?"),
    text: _("A game like this one is saved already. Perhaps another phone kept score too."),
    body: [
      el("table", { class: "comparison twins" }, el("tbody", {}, lines)),
      isOnlyResult(other) &&
        el("p", {}, _("If it counts once, only the totals stay, without this phone’s rounds.")),
    ],
    choices: [
      button(_("The same game: count it once"), join, "primary"),
      button(_("Another game: keep both"), keepBoth),
    ],
  };
}

export function keptGameOffer(game, start) {
  const other = start.state === "alike" && savedGame(start.refusal.rival);
  if (other) return alikeOffer(game, other);
  return {
    title: _("This game could not be saved"),
    choices: [
      button(_("Change the names or the date"), () => mend(game)),
      button(_("Try again"), () => sendAgain(game)),
      button(_("Save as a file"), () => saveWaitingGames(gameGroup())),
      button(_("Discard the game"), () => discard(game), "danger"),
    ],
  };
}
