// What is seldom needed, behind ⋯.
import { pageUrl, randomKey } from "../../api.js";
import { ask, confirmed } from "../../dialog.js";
import { el } from "../../dom.js";
import { _ } from "../../i18n.js";
import { sendSoon } from "../sync/connection.js";
import { changeQueue } from "../sync/games.js";
import { goWithoutServer } from "../sync/leaving.js";
import { add } from "../sync/queue.js";
import {
  gamePath,
  isOnServer,
  isPocket,
  mayScore,
  pausedStep,
  queue,
  shownGame,
  state,
} from "../sync/state.js";

/** `links` are `[label, path]`, or false. */
export function linkList(links, kind = "menu") {
  const item = ([label, path]) => el("li", {}, el("a", { href: pageUrl(path) }, label));
  return el("ul", { class: kind }, links.filter(Boolean).map(item));
}

function serverLinks(game) {
  const isOver = game.status !== "active";
  const here = gamePath();
  return linkList([
    mayScore() && [_("Players and game options"), `${here}/options`],
    mayScore() && isOver && [_("Another edition, or other players"), "/games/new?again"],
    [_("Changes"), `${here}/changes`],
    isOver && [_("Invite"), `${here}/invite`],
    [_("Table display"), game.table ? `/display?game=${game.id}` : "/display"],
  ]);
}

async function end(ending, label, text) {
  const { id, version } = state.saved;
  if (!(await confirmed(label, text)) || state.id !== id || shownGame().ending) return;
  // A kept game that has gone in meanwhile has a version only now.
  const step = { key: randomKey(), ending, version: version || state.saved.version };
  changeQueue(id, (steps) => add(steps, step));
  sendSoon();
}

function endings(game) {
  const choice = (ending, label, text) => ({ label, value: () => end(ending, label, text) });
  return [
    game.rounds.length > 0 &&
      choice("stopped", _("Finish now"), _("The lowest total wins. You can undo this.")),
    choice(
      "abandoned",
      _("Abandon"),
      _("Nobody wins, and the game counts in no statistics. You can undo this."),
    ),
  ];
}

export async function showMenu() {
  const game = shownGame();
  const mayEnd = mayScore() && game.status === "active" && !pausedStep();
  const endsHere = mayEnd && (isPocket || !isOnServer() || queue().length > 0);
  const newGame = () => goWithoutServer("#new");
  const act = await ask({
    title: _("Game options"),
    body: isOnServer()
      ? serverLinks(game)
      : el("p", {}, _("Players and rules can be changed once the server is back.")),
    choices: [
      ...(endsHere ? endings(game) : []),
      mayScore() && !isOnServer() && { label: _("New game"), value: newGame },
    ],
    dismiss: _("Close"),
  });
  act?.();
}
