// Corrects, inserts, removes and undoes what has been entered. A change of a round is a request
// in the game's queue, whether or not the server is there.
import { confirmed } from "../../dialog.js";
import { el, toast } from "../../dom.js";
import { _ } from "../../i18n.js";
import { storeAgain } from "../../phone-storage.js";
import { acceptsChange } from "../../winner-change.js";
import { asEntered, handIn, isSameHand, nameIn, totalBefore } from "../lookup.js";
import { withQueue } from "../replay.js";
import { changeQueue, forget, isOwn } from "../sync/games.js";
import { correct, newId, newRequest, remove, reopen } from "../sync/queue.js";
import { rematchOf } from "../sync/rematch.js";
import {
  changed,
  mayScore,
  pausedRequest,
  queue,
  sendPatiently,
  shownGame,
  state,
} from "../sync/state.js";
import { prepareForUndo } from "./entry.js";

export const mayCorrect = () => mayScore() && !state.saved.deleted && !pausedRequest();

export function stopCorrecting() {
  state.correction = null;
  changed();
}

/** Opens the editor on `hands`, for `players`, who are `{id, name, before}`. */
export function editHands(title, players, hands, save) {
  const edited = Object.fromEntries(hands.map((hand) => [hand.player_id, hand]));
  const previous = {};
  state.correction = {
    id: newId(),
    title,
    saveLabel: _("Save the change"),
    tools: [el("button", { type: "button", onclick: stopCorrecting }, _("Cancel"))],
    seats: () =>
      players.map((player) => ({
        ...player,
        hand: edited[player.id] ?? {},
        previous: previous[player.id],
      })),
    setCards: (id, hand) => {
      previous[id] = edited[id];
      edited[id] = { ...hand, triples: edited[id]?.triples };
    },
    setTriples: (id, triples) => (edited[id] = { ...edited[id], triples }),
    save,
  };
  changed();
}

/** Changes the queue and sends it. A change of the winner is asked about first. */
export async function applyChange(change, doneMessage) {
  const { id } = state;
  const changedGame = withQueue(state.saved, change(queue()));
  if (!(await acceptsChange(shownGame(), changedGame)) || state.id !== id) return;
  changeQueue(id, change);
  state.correction = null;
  await sendPatiently();
  if (doneMessage && !pausedRequest()) toast(doneMessage);
}

function playersOf(game, round) {
  return round.hands.map((hand) => ({
    id: hand.player_id,
    name: nameIn(game, hand.player_id),
    before: round.counted ? totalBefore(hand) : hand.total,
  }));
}

/** Only the hands that the player changes are sent, so another phone may correct the others. */
export function correctRound(game, round) {
  const shown = { hands: round.hands.map(asEntered) };
  editHands(_("Correct round %(number)s", round), playersOf(game, round), shown.hands, (edited) => {
    const hands = edited.filter((hand) => !isSameHand(hand, handIn(shown, hand.player_id)));
    if (!hands.length) return stopCorrecting();
    const before = hands.map((hand) => handIn(shown, hand.player_id));
    const done = _("Round %(number)s corrected", round);
    applyChange((requests) => correct(requests, state.saved, round.id, hands, before), done);
  });
}

/** A forgotten round goes in before `round`, and has the same players. */
export function insertRound(game, round) {
  const { number } = round;
  const follows = game.rounds[number - 2]?.id ?? 0;
  editHands(_("Forgotten round %(number)s", round), playersOf(game, round), [], (hands) => {
    const request = newRequest("round", { number, follows, hands, insert: true });
    applyChange((requests) => [...requests, request], _("Round %(number)s saved.", round));
  });
}

const removing = (round) => (requests) => remove(requests, round.id, round.hands.map(asEntered));

function whatIsLost(round) {
  if (isOwn(state.id)) return _("Its cards will be gone.");
  return round.waiting
    ? _("It has not been saved yet, so its cards will be gone.")
    : _("You can bring it back under “Changes”.");
}

export async function removeRound(_game, round) {
  const text = `${_("Later rounds move up.")} ${whatIsLost(round)}`;
  if (await confirmed(_("Remove round %(number)s", round), text))
    applyChange(removing(round), _("Round %(number)s removed", round));
}

function undoQuestion(game) {
  if (game.ending === "stopped") return [_("Undo finishing?"), _("Play on")];
  if (game.ending) return [_("Undo abandoning?"), _("Undo abandoning")];
  const round = game.rounds.at(-1);
  return [_("Undo round %(number)s?", round), _("Undo round %(number)s", round), whatIsLost(round)];
}

/** Takes back the latest thing that happened: the ending, if there is one, or the last round. */
export async function undo() {
  const game = shownGame();
  const [title, label, text = _("No round is removed.")] = undoQuestion(game);
  const warning =
    game.status !== "active" &&
    rematchOf(game) &&
    _("A rematch has started. It stays, so two games will be running.");
  if (!(await confirmed(title, [text, warning].filter(Boolean).join(" "), label))) return;
  if (game.ending) changeQueue(state.id, (requests) => reopen(requests, game.ending_id ?? 0));
  else {
    prepareForUndo(game);
    changeQueue(state.id, removing(game.rounds.at(-1)));
  }
  sendPatiently();
}

/** Deletes a game that is only on this phone. */
export async function discardGame(game) {
  const text = _("It is only on this phone, and will be gone.");
  if (!(await confirmed(_("Delete the game"), text))) return;
  forget(game.id);
  storeAgain();
  location.replace("#");
  changed();
}
