// The screen between rounds: the standings, and the one thing to do next.
import { pageUrl } from "../../api.js";
import { ask, confirmed } from "../../dialog.js";
import { afterDoubleTap, announce, button, byId, el, fill, playerName } from "../../dom.js";
import { _ } from "../../i18n.js";
import {
  currentEntry,
  hasTaps,
  isForNextRound,
  openEntry,
  setEntry,
  whoIsMe,
  withOwnTriples,
} from "../entry/entry.js";
import { goWithoutServer } from "../entry/leaving.js";
import { seatedIn } from "../lookup.js";
import { tallyAt } from "../nights.js";
import { isOwn, waitingIds } from "../sync/games.js";
import { storedGroup, storedGroups } from "../sync/group.js";
import { gamesOnPhone, nextTables, rematchOf, startRematch } from "../sync/rematch.js";
import {
  addressOf,
  gameGroup,
  gamePath,
  isOfflinePage,
  isOnServer,
  mayScore,
  pausedRequest,
  queue,
  shownGame,
  state,
} from "../sync/state.js";
import { waitingList } from "../sync/waiting-list.js";
import { starterLine, tallyLine, titleOf, winnersLine } from "../words.js";
import { headline, standingsList } from "./standings.js";

async function enterRound() {
  const entry = currentEntry();
  // An undone round is entered again. The taps of the running one wait until that is done.
  if (hasTaps(entry) && entry.number > shownGame().rounds.length + 1)
    setEntry({ hands: {}, later: entry });
  else if (hasTaps(entry) && !isForNextRound(entry)) {
    const text = _(
      "This phone has cards for round %(number)s, but the game has changed since.",
      entry,
    );
    if (!(await confirmed(_("Discard"), text))) return;
    setEntry(null);
  }
  openEntry();
}

const tableName = ({ table }) => (table ? _("Table %(number)s", { number: table }) : _("New game"));

async function askForNextTable(moves) {
  const choice = ({ player, next }) => ({
    label: [playerName(player), ` · ${tableName(next)}`],
    value: next.id,
  });
  const id = await ask({ title: _("Your next table"), choices: moves.map(choice) });
  if (!id) return;
  await afterDoubleTap();
  location.assign(addressOf(id));
}

/** Leads to the player's table after a new draw. A phone without a player lists everybody's table. */
function nextTableAction(game) {
  const moves = nextTables(game).filter(({ player }) => [null, player.id].includes(whoIsMe()));
  if (!moves.length) return null;
  if (!whoIsMe())
    return button(_("Your next table"), () => askForNextTable(nextTables(game)), "primary");
  const { id, table } = moves[0].next;
  const label = [_("Your next table"), table].filter(Boolean).join(": ");
  return el("a", { class: "button primary", href: addressOf(id) }, label);
}

function mainAction(game) {
  const action = (label, act) => mayScore() && button(label, act, "primary");
  if (game.deleted || pausedRequest()) return null;
  if (game.status === "active")
    return action(_("Enter round %(number)s", { number: game.rounds.length + 1 }), enterRound);
  const [rematch, nextTable] = [rematchOf(game), nextTableAction(game)];
  const isAnybodyFree = !whoIsMe() && nextTables(game).length < seatedIn(game).length;
  if (nextTable && (rematch || !isAnybodyFree || !mayScore())) return nextTable;
  if (nextTable) return [button(_("Rematch"), () => startRematch(shownGame())), nextTable];
  if (rematch)
    return el("a", { class: "button primary", href: addressOf(rematch) }, _("Go to the rematch"));
  const again = action(_("Rematch"), () => startRematch(shownGame()));
  const mayStartHere = mayScore() && (isOfflinePage || !isOnServer());
  return [mayStartHere && button(_("New game"), () => goWithoutServer("#new")), again];
}

function occasion(game) {
  const tally = game.status !== "abandoned" && tallyAt(game, gamesOnPhone());
  const isTelling = tally.number > 1 || game.status === "finished";
  const parts = [
    isOfflinePage && storedGroups().length > 1 && storedGroup(gameGroup())?.name,
    game.table && _("Table %(number)s", { number: game.table }),
    isTelling && tallyLine(tally),
  ];
  return parts.filter(Boolean).join(" · ");
}

const isWon = (game) => game.status === "finished" && !game.deleted;

/** `links` are `[label, path]`, or false. */
export function linkList(links, kind = "menu") {
  const item = ([label, path]) => el("li", {}, el("a", { href: pageUrl(path) }, label));
  return el("ul", { class: kind }, links.filter(Boolean).map(item));
}

function afterwards(game) {
  if (!isWon(game) || !isOnServer() || queue().length) return null;
  const links = [
    [_("The standings of the night"), `/nights/${game.night}`],
    game.rounds.length > 0 && [_("The story of the game"), `${gamePath()}/story`],
  ];
  return linkList(links, "menu panel");
}

export function showScores(game) {
  fill(byId("title"), titleOf(game));
  fill(byId("headline"), headline(game));
  // During a game the tally goes below the standings, so that six players fit on the screen.
  const isMidGame = game.status === "active" && game.rounds.length > 0;
  const [above, below] = document.querySelectorAll("#scores .tally");
  fill(isMidGame ? below : above, occasion(game));
  fill(isMidGame ? above : below);
  fill(byId("standings"), standingsList(withOwnTriples(game)));
  fill(byId("afterwards"), afterwards(game));
  fill(byId("action"), mainAction(game));
  const others = waitingIds().filter((id) => id !== state.id);
  fill(byId("other-games"), others.length > 0 && waitingList(waitingIds(), addressOf));
  byId("invite").hidden = game.deleted || game.status !== "active" || !isOnServer();
  byId("invite").href = `${gamePath()}/invite`;
  byId("share").hidden = !isWon(game);
  byId("more").hidden = game.deleted;
}

function summary(game) {
  const last = game.rounds.at(-1);
  const status =
    last?.waiting && !isOwn(game.id)
      ? _("Round %(number)s is waiting on this phone.", last)
      : last && _("Round %(number)s saved.", last);
  const totals = seatedIn(game).map(({ name, total }) => `${name} ${total}`);
  const next = { finished: winnersLine, active: starterLine }[game.status]?.(game);
  return [status, `${totals.join(", ")}.`, next].filter(Boolean).join(" ");
}

let announced = null;

export function announceNews(game) {
  const news = summary(game);
  if (announced && news !== announced) announce(news);
  announced = news;
}
