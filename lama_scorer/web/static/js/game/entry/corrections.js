// Changing what has been entered: correcting, undoing and removing, saved or waiting.
import { randomKey } from "../../api.js";
import { ask, confirmed, tell } from "../../dialog.js";
import { el, toast } from "../../dom.js";
import { _ } from "../../i18n.js";
import { acceptsChange, acceptsOutcome } from "../../winner-change.js";
import {
  agrees,
  asEntered,
  handIn,
  isSameHand,
  nameIn,
  roundWithId,
  tablesOf,
  totalBefore,
} from "../lookup.js";
import { withQueue } from "../replay.js";
import {
  changeGame,
  sendPatiently,
  sendSoon,
  tellFailure,
  whereSaved,
} from "../sync/connection.js";
import { changeQueue } from "../sync/games.js";
import { add, correct, isTakenBack, removeSaved, retry, takeBack } from "../sync/queue.js";
import { rematchOf } from "../sync/rematch.js";
import {
  changed,
  gamePath,
  isOnServer,
  keepingTokens,
  mayScore,
  pausedStep,
  queue,
  shownGame,
  state,
} from "../sync/state.js";
import { handPicture } from "../words.js";
import { topButton } from "./editor.js";

/** A kept game that the server has refused may be mended; any other pause comes first. */
export function mayRevise() {
  const paused = pausedStep();
  return mayScore() && !state.saved.deleted && (!paused || Boolean(paused.game));
}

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
    setCards: (id, hand) => (edited[id] = { ...hand, triples: edited[id]?.triples }),
    setTriples: (id, triples) => (edited[id] = { ...edited[id], triples }),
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
  if (!(await acceptsOutcome(game, method, gamePath() + path, options))) return null;
  return changeGame(method, path, options);
}

/** Without the server, or behind steps that wait for it, a correction waits too. */
async function queueCorrection({ version }, { id, number }, hands) {
  const corrected = (steps) =>
    add(steps, { key: randomKey(), corrects: id, number, hands, version });
  if (await acceptsWaitingChange(corrected)) finishRevising(corrected);
}

async function saveCorrection(game, round, hands) {
  if (!isOnServer() || queue().length) return queueCorrection(game, round, hands);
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

/** An ending, or a round that another tab has sent, if nothing has followed it. */
function asLatest({ ending, number, hands }) {
  const game = state.saved;
  if (ending) return game.ending === ending && { game, round: { ending } };
  const round = game.rounds.at(-1);
  const isSame = (hand, seat) => isSameHand(hand, hands[seat]);
  return round?.number === number && round.hands.every(isSame) && { game, round };
}

/** For a step that stopped waiting while a player was deciding about it. */
function onceSaved(shown, act) {
  const saved = whereSaved(shown) ?? asLatest(shown);
  if (saved) return act(saved);
  return tell(
    _("Not saved"),
    _("Another phone has changed this game meanwhile. Look at it, then try again."),
  );
}

const stillWaits = ({ key }) => queue().some((step) => step.key === key && !isTakenBack(step));

function changeWaiting(change) {
  const mended = (steps) => (pausedStep()?.game ? retry(steps) : steps);
  keepingTokens(() => changeQueue(state.id, (steps) => mended(change(steps))));
}

function acceptsWaitingChange(change) {
  return acceptsChange(shownGame(), withQueue(state.saved, change(queue())));
}

function finishRevising(change) {
  changeWaiting(change);
  state.revision = null;
  sendSoon();
}

async function replaceWaitingRound(shown, hands) {
  const corrected = (steps) => correct(steps, shown.key, { key: randomKey(), hands });
  if (!(await acceptsWaitingChange(corrected))) return;
  if (stillWaits(shown)) finishRevising(corrected);
  else onceSaved(shown, ({ game, round }) => saveCorrection(game, round, hands));
}

export async function removeRound(game, round) {
  const text = _("Later rounds move up. You can bring it back under “Changes”.");
  if (!(await confirmed(_("Remove round %(number)s", round), text))) return;
  const answer = await changeRound(game, "DELETE", round.number);
  if (answer?.ok) toast(_("Round %(number)s removed", round));
  else if (answer) tellFailure(answer);
}

function undoQuestion(game) {
  if (game.ending === "stopped") return [_("Undo finishing?"), _("Play on")];
  if (game.ending) return [_("Undo abandoning?"), _("Undo abandoning")];
  const round = game.rounds.at(-1);
  const text = round.waiting
    ? _("It has not been saved yet, so its cards will be gone.")
    : _("You can bring it back under “Changes”.");
  return [_("Undo round %(number)s?", round), _("Undo round %(number)s", round), text];
}

const isOwnEnding = (step) => step.ending && !isTakenBack(step);

function removeFromServer(game, last) {
  changeQueue(state.id, (steps) => removeSaved(steps, randomKey(), game, last));
  return sendPatiently();
}

/** Takes back the latest thing that happened: the ending, if there is one, or the last round. */
export async function undo() {
  const game = shownGame();
  const ending = game.ending && (queue().findLast(isOwnEnding) ?? { ending: game.ending });
  const last = ending || game.rounds.at(-1);
  const [title, label, text = _("No round is removed.")] = undoQuestion(game);
  const warning =
    game.status !== "active" &&
    rematchOf(game) &&
    _("A rematch has started. It stays, so two games will be running.");
  if (!(await confirmed(title, [text, warning].filter(Boolean).join(" "), label))) return;
  if (!last.key) return removeFromServer(game, last);
  if (!stillWaits(last))
    return onceSaved(last, (saved) => removeFromServer(saved.game, saved.round));
  changeWaiting((steps) => takeBack(steps, last.key));
  sendSoon();
}
