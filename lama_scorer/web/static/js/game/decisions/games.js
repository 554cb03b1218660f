// Explains why the server refused an offline game, and offers what the player can do about it.
import { randomKey } from "../../api.js";
import { ask } from "../../dialog.js";
import { button, el } from "../../dom.js";
import { acceptsDate } from "../../forms.js";
import { _, ngettext } from "../../i18n.js";
import { discardGame } from "../entry/corrections.js";
import { currentEntry, setEntry } from "../entry/entry.js";
import { nameKey } from "../names.js";
import { instantOf, nightOf, wallClock } from "../nights.js";
import { changeQueue, gameOnServer } from "../sync/games.js";
import { storedGroup } from "../sync/group.js";
import { retry, withPlayerIds } from "../sync/queue.js";
import { saveGames } from "../sync/save-file.js";
import { gameGroup, sendSoon, shownGame } from "../sync/state.js";
import { startTime } from "../sync/waiting-list.js";

function sendAgain(start, changes) {
  changeQueue(start.game.id, (queue) => retry(queue, start, changes));
  sendSoon();
}

async function mend(start) {
  const { game } = start;
  const timeZone = storedGroup(gameGroup())?.timezone;
  const names = game.players.map(({ name }) => el("input", { value: name, required: true }));
  const value = wallClock(new Date(game.started_at), timeZone).toISOString().slice(0, 16);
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
  const began = time.value === value ? new Date(game.started_at) : instantOf(time.value, timeZone);
  const players = game.players.map((player, seat) => ({
    ...player,
    name: names[seat].value.trim(),
  }));
  const details = {
    started_at: began.toISOString(),
    night: nightOf(began, timeZone),
    location: place.value,
  };
  // On the server an id outweighs a name, so a seat that is given to somebody else needs a new one.
  const renamed = game.players.filter(
    ({ name }, seat) => nameKey(name) !== nameKey(players[seat].name),
  );
  const newIds = Object.fromEntries(renamed.map(({ id }) => [id, randomKey()]));
  const mended = { game: { ...game, players, ...details } };
  changeQueue(game.id, (queue) => withPlayerIds(retry(queue, start, mended), newIds));
  setEntry(withPlayerIds(currentEntry(), newIds));
  sendSoon();
}

function bothGames(other) {
  const line = (label, game) => {
    const totals = game.players.map(({ name, total }) => `${name}\u00a0${total ?? "–"}`).join(", ");
    const rounds = ngettext("%(num)s round", "%(num)s rounds", game.rounds.length);
    const lines = [`${startTime(game)} · ${rounds}`, el("br"), totals];
    return el("tr", {}, el("th", { scope: "row" }, label), el("td", {}, lines));
  };
  const lines = [line(_("Saved"), other), line(_("This phone"), shownGame())];
  return el("table", { class: "comparison twins" }, el("tbody", {}, lines));
}

function keepBothButton(start, other) {
  const asAnother = { differsFrom: [...start.differsFrom, other.id], answers: {} };
  return button(_("Another game: keep both"), () => sendAgain(start, asAnother));
}

/** Asks whether two games are the same. If so, this phone's rounds are sent to the saved game one by one. */
function twinOffer(start, other) {
  // If the saved game has only final totals, this phone's rounds replace them.
  const isOnlyResult = other.status === "finished" && !other.rounds.length;
  const keep = isOnlyResult && shownGame().rounds.length ? "there" : undefined;
  const countOnce = () => sendAgain(start, { answers: { same_as: other.id, keep } });
  return {
    title: _("Is this the same game?"),
    text: _("A game like this one is saved already. Perhaps another phone kept score too."),
    body: bothGames(other),
    choices: [
      button(_("The same game: count it once"), countOnce, "primary"),
      keepBothButton(start, other),
    ],
  };
}

function differingOffer(start, other) {
  const keeping = (keep) => () => sendAgain(start, { answers: { ...start.answers, keep } });
  return {
    title: _("The two games have other players or rules"),
    body: bothGames(other),
    choices: [
      button(_("Use the saved players and rules"), keeping("here")),
      button(_("Use this phone’s players and rules"), keeping("there")),
      start.answers?.same_as && keepBothButton(start, other),
    ],
  };
}

export function offlineGameOffer(game, start) {
  const { code, game_id } = start.problem;
  const other = gameOnServer(game_id);
  if (other && code === "alike_game") return twinOffer(start, other);
  if (other && code === "copies_differ") return differingOffer(start, other);
  return {
    title: _("This game could not be saved"),
    choices: [
      button(_("Change the names or the date"), () => mend(start)),
      button(_("Try again"), () => sendAgain(start, { answers: {} })),
      button(_("Save as a file"), () => saveGames(gameGroup())),
      button(_("Delete the game"), () => discardGame(game), "danger"),
    ],
  };
}
