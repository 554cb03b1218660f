// Changing rounds that have been entered: correcting, undoing and removing, saved or waiting.
import { randomKey } from "../api.js";
import { ask, confirmed, tell } from "../dialog.js";
import { el, toast } from "../dom.js";
import { _ } from "../i18n.js";
import { acceptsOutcome } from "../winner-change.js";
import { topButton } from "./editor.js";
import { agrees, asEntered, handIn, nameIn, roundWithId, tablesOf, totalBefore } from "./lookup.js";
import {
  changed,
  changeWaitingRound,
  gamePath,
  setWaitingRounds,
  shownGame,
  state,
  unsavedRounds,
  waitingRounds,
} from "./state.js";
import { changeGame, sendWaitingRounds, tellFailure, whereSaved } from "./sync.js";
import { handPicture } from "./words.js";

export function stopRevising() {
  state.revision = null;
  changed();
}

export function revise(title, players, hands, save) {
  const edited = Object.fromEntries(hands.map((hand) => [hand.player_id, hand]));
  state.revision = {
    id: randomKey(),
    title,
    saveLabel: _("Save the change"),
    tools: [topButton(_("Cancel"), stopRevising)],
    seats: () => players.map((player) => ({ ...player, hand: edited[player.id] ?? {} })),
    setHand: (id, hand) => (edited[id] = hand),
    save,
  };
  changed();
}

/** Saved hands beside this phone's, with the differing ones marked. */
export function sideBySide(saved, hands) {
  const tables = tablesOf(state.saved);
  const line = (theirs) => {
    const own = handIn({ hands }, theirs.player_id);
    const differs = !own || !agrees(tables, own, theirs);
    const name = `${differs ? "≠ " : ""}${nameIn(state.saved, theirs.player_id)}`;
    const pictures = [theirs, own].map((hand) => el("td", {}, handPicture(tables, hand)));
    return el("tr", { class: differs && "differs" }, el("th", { scope: "row" }, name), pictures);
  };
  const headings = [_("Saved"), _("This phone")].map((text) => el("th", {}, text));
  const head = el("thead", {}, el("tr", {}, el("td"), headings));
  return el("table", { class: "comparison" }, head, el("tbody", {}, saved.hands.map(line)));
}

/** Changes a saved round as it stood in `game`. Resolves to the answer, or to null if called off. */
export async function changeRound(game, method, number, body) {
  const [path, options] = [`/rounds/${number}`, { body, version: game.version }];
  if (!(await acceptsOutcome(game, method, gamePath + path, options))) return null;
  return changeGame(method, path, options);
}

async function saveCorrection(game, round, hands) {
  const answer = await changeRound(game, "PUT", round.number, { hands });
  if (!answer) return;
  if (answer.ok) {
    stopRevising();
    return toast(_("Round %(number)s corrected", round));
  }
  const latest = state.saved;
  const standing = roundWithId(latest, round.id);
  if (answer.status !== 412 || !standing) return tellFailure(answer);
  const isMeant = await ask({
    title: _("Not saved"),
    body: [el("p", {}, answer.data.detail), sideBySide(standing, hands)],
    choices: [{ label: _("Use this phone’s cards"), value: true, kind: "primary" }],
  });
  if (isMeant) await saveCorrection(latest, standing, hands);
}

/** `game` is the one in which the player saw the round, so a later change is not overwritten. */
export function correctRound(game, round) {
  const players = round.hands.map((hand) => ({
    id: hand.player_id,
    name: nameIn(game, hand.player_id),
    before: round.counted ? totalBefore(hand) : hand.total,
  }));
  const save = round.waiting
    ? (hands) => replaceWaitingRound(round, hands)
    : (hands) => saveCorrection(game, round, hands);
  revise(_("Correct round %(number)s", round), players, round.hands.map(asEntered), save);
}

/** A round that may have arrived is kept as undone, so that sync.js can take it back. */
function withdraw(round) {
  changeWaitingRound(round.key, round.sent && !round.refusal ? { undone: true } : null);
}

/** For a round that stopped waiting while a player was deciding about it. */
function onceSaved(shown, act) {
  const saved = whereSaved(shown);
  if (saved) return act(saved);
  return tell(
    _("Not saved"),
    _("Another phone has changed this game meanwhile. Look at it, then try again."),
  );
}

const stillWaiting = (shown) => unsavedRounds().find(({ key }) => key === shown.key);

function replaceWaitingRound(shown, hands) {
  const old = stillWaiting(shown);
  if (!old) return onceSaved(shown, ({ game, round }) => saveCorrection(game, round, hands));
  const fresh = { key: randomKey(), number: old.number, follows: old.follows, hands };
  setWaitingRounds(
    waitingRounds().flatMap((round) => (round.key === old.key ? [round, fresh] : round)),
  );
  withdraw(old);
  stopRevising();
  sendWaitingRounds();
}

async function removeSavedRound(game, number, isUndo) {
  // An undo is expected to reopen a finished game, and asks no second question.
  const answer = await (isUndo
    ? changeGame("DELETE", `/rounds/${number}`, { version: game.version })
    : changeRound(game, "DELETE", number));
  if (answer?.ok) toast(_("Round %(number)s removed", { number }));
  else if (answer) tellFailure(answer);
}

export async function removeRound(game, round) {
  const text = _("Later rounds move up. You can bring it back under “Changes”.");
  if (await confirmed(_("Remove round %(number)s", round), text)) {
    await removeSavedRound(game, round.number, false);
  }
}

export async function undoLastRound() {
  const game = state.saved;
  const round = shownGame().rounds.at(-1);
  const text = round.waiting
    ? _("It has not been saved yet, so its cards will be gone.")
    : _("You can bring it back under “Changes”.");
  if (
    !(await confirmed(_("Undo round %(number)s?", round), text, _("Undo round %(number)s", round)))
  )
    return;
  if (!round.waiting) return removeSavedRound(game, round.number, true);
  const waiting = stillWaiting(round);
  if (!waiting)
    return onceSaved(round, (saved) => removeSavedRound(saved.game, round.number, true));
  withdraw(waiting);
  changed();
}
