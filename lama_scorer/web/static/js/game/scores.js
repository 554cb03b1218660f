// The screen between rounds: standings, the sheet, and the one thing to do next.
import { write } from "../api.js";
import { confirmed, tell } from "../dialog.js";
import { announce, button, el, fill } from "../dom.js";
import { _ } from "../i18n.js";
import { currentEntry, hasTaps, isForNextRound, openEntry, setEntry } from "./entry.js";
import { seatedIn } from "./lookup.js";
import { sheetRows } from "./sheet.js";
import { headline, standingsList } from "./standings.js";
import { gamePath, mayScore, pausedRound, shownGame, waitingRounds } from "./state.js";
import { starterLine, titleOf, winnersLine } from "./words.js";

const part = (id) => document.getElementById(id);

async function rematch() {
  const answer = await write("POST", `${gamePath}/rematch`);
  if (answer.ok) location.assign(`/games/${answer.data.id}`);
  else tell(_("Rematch"), answer.data.detail);
}

async function enterRound() {
  const entry = currentEntry();
  if (hasTaps(entry) && !isForNextRound(entry)) {
    const text = _(
      "This phone holds taps for round %(number)s, but the game has changed since.",
      entry,
    );
    if (!(await confirmed(_("Discard"), text))) return;
    setEntry(null);
  }
  openEntry();
}

function mainAction(game) {
  const action = (label, act) => button(label, act, "primary");
  if (game.deleted || pausedRound()) return null;
  if (game.status === "active") {
    const number = game.rounds.length + 1;
    return mayScore && action(_("Enter round %(number)s", { number }), enterRound);
  }
  if (game.rematch_id)
    return el(
      "a",
      { class: "button primary", href: `/games/${game.rematch_id}` },
      _("Go to the rematch"),
    );
  return mayScore && !waitingRounds().length && action(_("Rematch"), rematch);
}

let lastShown = shownGame();
let uncorrected = {};

/** Totals that change without a new round have been corrected, and the tokens must follow. */
function noteCorrection(game) {
  const totals = Object.fromEntries(lastShown.players.map(({ id, total }) => [id, total]));
  const isCorrected = game.players.some(({ id, total }) => (totals[id] ?? total) !== total);
  if (game.rounds.length > lastShown.rounds.length) uncorrected = {};
  else if (isCorrected) uncorrected = totals;
  lastShown = game;
}

export function showScores(game) {
  noteCorrection(game);
  fill(part("title"), titleOf(game));
  fill(part("headline"), headline(game));
  fill(part("standings"), standingsList(game, uncorrected));
  fill(part("sheet"), sheetRows(game));
  fill(part("action"), mainAction(game));
  part("rounds").hidden = !game.rounds.length;
  part("undo").hidden = !mayScore || !game.rounds.length || game.deleted || Boolean(pausedRound());
  for (const element of document.querySelectorAll("[data-unless-deleted]"))
    element.hidden = game.deleted;
  for (const element of document.querySelectorAll("[data-when-finished]")) {
    element.hidden = game.status !== "finished";
  }
}

function summary(game) {
  const last = game.rounds.at(-1);
  const status = last?.waiting
    ? _("Round %(number)s is waiting on this phone.", last)
    : last && _("Round %(number)s saved.", last);
  const totals = seatedIn(game).map(({ name, total }) => `${name} ${total}`);
  const next = game.status === "finished" ? winnersLine(game) : starterLine(game);
  return [status, `${totals.join(", ")}.`, next].filter(Boolean).join(" ");
}

let announced = summary(shownGame());

export function announceNews(game) {
  const news = summary(game);
  if (news !== announced) announce(news);
  announced = news;
}
