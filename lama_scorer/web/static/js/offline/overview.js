// The offline page's first screen: games to go on with, tonight's tally, and what waits.
import { button, byId, el, fill, llama } from "../dom.js";
import { nightOf, tallyAt } from "../game/nights.js";
import { noStorageNotice, signedOutNotice } from "../game/standings/notices.js";
import { ownIds, queueOf, waitingIds } from "../game/sync/games.js";
import { storedGroup, storedGroups } from "../game/sync/group.js";
import { gamesOnPhone } from "../game/sync/rematch.js";
import { saveGames } from "../game/sync/save-file.js";
import { addressOf, gameGroup, isAlone, mayScore, state } from "../game/sync/state.js";
import { startTime, waitingLine } from "../game/sync/waiting-list.js";
import { tallyLine, winnersLine } from "../game/words.js";
import { _ } from "../i18n.js";
import { storageNotice } from "./own-games.js";

function heading(game) {
  if (game.status === "active")
    return _("Resume at round %(number)s", { number: game.rounds.length + 1 });
  return game.status === "finished" ? winnersLine(game) : _("Abandoned");
}

export function gameLink(game) {
  const row = ({ name, total, rank }) => [
    el("span", {}, name, rank === null && el("span", { class: "quiet" }, ` (${_("has left")})`)),
    el("b", {}, total),
  ];
  return el(
    "a",
    { class: "panel game-link", href: addressOf(game.id) },
    el("strong", {}, heading(game)),
    el("span", { class: "quiet" }, startTime(game)),
    el("span", { class: "result-rows" }, game.players.map(row)),
    waitingLine(game.id) && el("span", { class: "waiting-line" }, waitingLine(game.id)),
  );
}

function section(title, games, note) {
  const links = el("div", { class: "stack" }, games.toReversed().map(gameLink));
  return (
    games.length > 0 && [el("h2", {}, title), note && el("p", { class: "tally" }, note), links]
  );
}

function statusNotice() {
  if (isAlone()) return storageNotice();
  const waits = waitingIds().length > 0;
  if (state.connection === "signed-out") return signedOutNotice();
  if (waits && state.trouble) return el("p", { class: "notice error" }, state.trouble);
  const text = `${_("No connection.")} ${_("Play on: it all will be saved later.")}`;
  return state.connection === "lost" && el("p", { class: "notice calm" }, text);
}

/** The phone's own games stand beside its groups. */
export function groupSwitch(switchTo) {
  const hasOwn = isAlone() || ownIds().length > 0;
  const groups = [...storedGroups(), ...(hasOwn ? [{ id: null, name: _("This phone") }] : [])];
  const choice = ({ id, name }) => {
    const pressed = String(id === (storedGroup()?.id ?? null));
    return el(
      "button",
      { type: "button", "aria-pressed": pressed, onclick: () => switchTo(id) },
      name,
    );
  };
  return groups.length > 1 && el("div", { class: "segments" }, groups.map(choice));
}

function invitation(group) {
  const text = group
    ? _("Games that you start here are kept on this phone until there is a connection.")
    : _(
        "You play with your own cards. After each round, tap in what is left, and the llama does the sums.",
      );
  const title = el("h2", {}, _("Shuffle the deck!"));
  return el("div", { class: "empty" }, llama("llama mascot"), title, el("p", {}, text));
}

export function showOverview(switchTo) {
  const group = storedGroup();
  const games = gamesOnPhone().filter((game) => !game.deleted || queueOf(game.id).length);
  const tonight = nightOf(new Date(), group?.timezone);
  const active = games.filter((game) => game.status === "active");
  const ended = games.filter((game) => game.status !== "active");
  const ofTonight = ended.filter((game) => game.night === tonight);
  const waiting = games.filter((game) => group && queueOf(game.id).length);
  const earlier = ended.filter((game) => game.night !== tonight && waiting.includes(game));
  const latest = games.findLast((game) => game.night === tonight && game.status !== "abandoned");
  const save = () => saveGames(gameGroup());
  fill(byId("overview-title"), group?.name ?? _("Llama Scorer"));
  fill(byId("overview-notices"), groupSwitch(switchTo), statusNotice(), noStorageNotice());
  fill(
    byId("overview-games"),
    section(_("In progress"), active),
    section(_("Tonight"), ofTonight, latest && tallyLine(tallyAt(latest, games))),
    section(_("Waiting on this phone"), earlier),
    !active.length && !ofTonight.length && !earlier.length && invitation(group),
    waiting.length > 0 &&
      el("footer", {}, button(_("Save waiting games as a file"), save, "plain")),
  );
  byId("open-setup").hidden = !mayScore();
}
