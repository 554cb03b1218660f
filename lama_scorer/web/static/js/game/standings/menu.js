// Shows the menu behind ⋯, which has the actions that are seldom needed.

import { ask, confirmed } from "../../dialog.js";
import { el, toast } from "../../dom.js";
import { _ } from "../../i18n.js";
import { discardGame } from "../entry/corrections.js";
import { goWithoutServer } from "../entry/leaving.js";
import { changeSeats } from "../entry/seat-order.js";
import { lastRoundId, seatedIn } from "../lookup.js";
import { changeQueue, isOwn } from "../sync/games.js";
import { newRequest } from "../sync/queue.js";
import {
  adoptAnswer,
  changed,
  gamePath,
  isOfflinePage,
  isOnServer,
  mayScore,
  pausedRequest,
  queue,
  sendSoon,
  shownGame,
  state,
} from "../sync/state.js";
import { linkList } from "./scores.js";

function serverLinks(game) {
  const isOver = game.status !== "active";
  const here = gamePath();
  return linkList([
    mayScore() && [_("Players and game options"), `${here}/options`],
    mayScore() && [_("Choose colours"), `${here}/options#colours`],
    mayScore() && isOver && [_("Another edition, or other players"), "/games/new?again"],
    [_("Changes"), `${here}/changes`],
    isOver && [_("Invite"), `${here}/invite`],
    [_("Table display"), game.table ? `/display?game=${game.id}` : "/display"],
  ]);
}

async function end(ending, label, text) {
  const [{ id }, follows] = [state, lastRoundId(shownGame())];
  if (!(await confirmed(label, text)) || state.id !== id || shownGame().ending) return;
  const request = newRequest("ending", { ending, follows, played_at: new Date().toISOString() });
  changeQueue(id, (requests) => [...requests, request]);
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

async function reorderSeats() {
  const answer = await changeSeats(state.id, seatedIn(shownGame()));
  if (!answer) return;
  adoptAnswer(answer);
  changed();
  toast(_("Seats changed"));
}

export async function showMenu() {
  const game = shownGame();
  const mayEnd = mayScore() && game.status === "active" && !pausedRequest();
  const endsHere = mayEnd && (isOfflinePage || !isOnServer() || queue().length > 0);
  const newGame = () => goWithoutServer("#new");
  const act = await ask({
    title: _("Game options"),
    body: isOnServer()
      ? serverLinks(game)
      : !isOwn(game.id) &&
        el("p", {}, _("Players and rules can be changed once the connection is back.")),
    choices: [
      mayEnd && !endsHere && { label: _("Change seats"), value: reorderSeats },
      ...(endsHere ? endings(game) : []),
      mayScore() && !isOnServer() && { label: _("New game"), value: newGame },
      isOwn(game.id) && {
        label: _("Delete the game"),
        kind: "danger",
        value: () => discardGame(game),
      },
    ],
    dismiss: _("Close"),
  });
  act?.();
}
