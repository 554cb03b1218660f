// A step that could not go in: the queue stands still until a player decides.
import { randomKey, write } from "../../api.js";
import { confirmed } from "../../dialog.js";
import { button, el } from "../../dom.js";
import { _ } from "../../i18n.js";
import { changeRound, revise, sideBySide } from "../entry/corrections.js";
import { currentEntry, isForNextRound, setEntry } from "../entry/entry.js";
import { agrees, fits, handIn, nameIn, roundWithId, seatedIn, tablesOf } from "../lookup.js";
import { adoptAnswer, sendSoon, tellFailure } from "../sync/connection.js";
import { changeQueue } from "../sync/games.js";
import * as steps from "../sync/queue.js";
import { addressOf, changed, gamePath, pausedStep, queue, state } from "../sync/state.js";
import { handPicture } from "../words.js";
import { keptGameOffer } from "./games.js";

function drop({ key }) {
  changeQueue(state.id, (waiting) => steps.drop(waiting, key));
  sendSoon();
}

async function discard(round) {
  const text = _("Its cards are only on this phone, and will be gone.");
  if (await confirmed(_("Discard round %(number)s", round), text)) drop(round);
}

async function changeRival(round, method, rival, body) {
  const answer = await changeRound(state.saved, method, rival.number, body);
  if (answer?.ok) drop(round);
  else if (answer) tellFailure(answer);
}

/** Makes the waiting rounds the next ones of `game`, which may be another game. */
function appendWaitingRounds(game, waiting = queue()) {
  const played = steps.roundsOf(waiting).filter((round) => !steps.staysBehind(round));
  const entry = currentEntry();
  // Taps for the round after them go along.
  if (entry && entry.number === played.at(-1)?.number + 1) {
    setEntry(null);
    const number = game.rounds.length + played.length + 1;
    setEntry({ ...entry, number, follows: undefined, version: game.version }, game.id);
  }
  changeQueue(state.id, () => waiting.filter(steps.staysBehind));
  changeQueue(game.id, (there) => [...steps.appendedTo(game, waiting, randomKey), ...there]);
  if (game.id === state.id) sendSoon();
  else location.assign(addressOf(game.id));
}

/** Edits a refused round for the players who are seated now. */
function edit(round) {
  const game = state.saved;
  const players = seatedIn(game).map(({ id, name, total }) => ({ id, name, before: total }));
  const number = game.rounds.length + 1;
  revise(_("Round %(number)s", { number }), players, round.hands, (hands) => {
    state.revision = null;
    if (pausedStep()?.key !== round.key) return changed();
    const edited = [
      { ...round, hands, state: "refused", corrects: undefined },
      ...queue().slice(1),
    ];
    const isUnchanged = state.saved.version === game.version;
    if (isUnchanged && isForNextRound({ number }, state.saved))
      return appendWaitingRounds(game, edited);
    changeQueue(state.id, () => edited);
    changed();
  });
}

/** Where a round can still go: `[label, a function that resolves to the game's answer]`. */
function destination(game) {
  const post = (path, body) => () => write("POST", path, { body });
  if (game.deleted) {
    const { edition, house_rules } = game;
    const players = seatedIn(game);
    const body = { edition, house_rules, players: players.map((player) => player.name) };
    if (game.status === "active") body.starting_points = players.map((player) => player.total);
    return [_("Add it to a new game"), post("/games", body)];
  }
  if (game.status === "active") {
    const number = game.rounds.length + 1;
    return [_("Add it as round %(number)s", { number }), () => ({ ok: true, data: state.saved })];
  }
  if (game.ending) return [_("Reopen the game and add it"), post(`${gamePath()}/reopen`)];
  return [_("Add it to a rematch"), post(`${gamePath()}/rematch`)];
}

function appendButton(game, round) {
  const [label, findGame] = destination(game);
  return button(label, async () => {
    const answer = await findGame();
    if (!answer.ok) return tellFailure(answer);
    if (pausedStep()?.key !== round.key) return;
    adoptAnswer(answer);
    appendWaitingRounds(answer.data);
  });
}

function ownHands(game, round) {
  const line = (hand) => {
    const name = el("th", { scope: "row" }, nameIn(game, hand.player_id));
    return el("tr", {}, name, el("td", {}, handPicture(tablesOf(game), hand)));
  };
  return el("table", { class: "comparison" }, el("tbody", {}, round.hands.map(line)));
}

function roundOffer(game, round) {
  const rival = !game.deleted && roundWithId(game, round.refusal.rival);
  const seated = seatedIn(game).map((player) => player.id);
  const mayAppend = !steps.staysBehind(round) && fits(game, round.hands, seated);
  const append = mayAppend && appendButton(game, round);
  if (round.state === "stuck") {
    const remove = () => changeRival(round, "DELETE", rival);
    return {
      title: _("Round %(number)s could not be undone", round),
      body: ownHands(game, round),
      choices: [
        button(_("Keep it"), () => drop(round)),
        rival && button(_("Remove round %(number)s", rival), remove, "danger"),
      ],
    };
  }
  if (rival) {
    const overwrite = () => changeRival(round, "PUT", rival, { hands: round.hands });
    return {
      title: _("Two versions of round %(number)s", rival),
      body: sideBySide(rival, round.hands),
      choices: [
        button(_("Keep the saved cards"), () => drop(round)),
        button(_("Use this phone’s cards"), overwrite),
        append,
      ],
    };
  }
  const isSame = (saved) =>
    round.hands.every((hand) => agrees(tablesOf(game), hand, handIn(saved, hand.player_id)));
  const twin = game.rounds.slice(Math.max(round.number - 2, 0)).find(isSame);
  return {
    title: _("Round %(number)s could not be saved", round),
    body: [
      ownHands(game, round),
      twin && el("p", {}, _("Round %(number)s has the same points. Is it the same round?", twin)),
    ],
    choices: [
      append,
      button(_("Edit the cards"), () => edit(round)),
      button(_("Discard"), () => discard(round), "danger"),
    ],
  };
}

function endingOffer(game, step) {
  const leave = button(_("Leave the game as it is"), () => drop(step));
  if (step.state === "stuck")
    return { title: _("The ending could not be undone"), choices: [leave] };
  const label = step.ending === "stopped" ? _("Finish now") : _("Abandon");
  const mayEnd = game.status === "active" && !game.deleted;
  const end = mayEnd && button(label, () => appendWaitingRounds(game));
  return { title: _("The game could not be ended"), choices: [leave, end] };
}

export function refusalPanel(step) {
  const game = state.saved;
  const offer = step.game ? keptGameOffer : step.ending ? endingOffer : roundOffer;
  const { title, text = step.refusal.detail, body, choices } = offer(game, step);
  // The attribute makes each new step and version redraw the panel, and so its buttons' targets.
  return el(
    "section",
    { class: "panel refusal", role: "alert", "data-about": `${step.key} ${game.version}` },
    el("h2", {}, title),
    el("p", {}, text),
    body,
    el("div", { class: "stack" }, choices),
  );
}
