// A waiting round that the server refused: the queue stands still until a player decides.
import { randomKey, write } from "../api.js";
import { confirmed } from "../dialog.js";
import { button, el } from "../dom.js";
import { _ } from "../i18n.js";
import { currentEntry, isForNextRound, setEntry } from "./entry.js";
import { agrees, fits, handIn, nameIn, roundWithId, seatedIn, tablesOf } from "./lookup.js";
import { changeRound, revise, sideBySide } from "./revising.js";
import {
  changed,
  changeWaitingRound,
  gamePath,
  lastRoundId,
  pausedRound,
  setWaitingRounds,
  state,
  unsavedRounds,
  waitingRounds,
} from "./state.js";
import { adoptAnswer, sendWaitingRounds, tellFailure } from "./sync.js";
import { handPicture } from "./words.js";

function drop(round) {
  changeWaitingRound(round.key, null);
  changed();
  sendWaitingRounds();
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
function appendWaitingRounds(game) {
  const played = unsavedRounds().filter((round) => !round.onlyTapped);
  const conflicts = unsavedRounds().filter((round) => round.onlyTapped);
  const moved = played.map(({ hands }, place) => ({
    key: randomKey(),
    number: game.rounds.length + 1 + place,
    follows: place === 0 ? lastRoundId(game) : undefined,
    hands,
  }));
  const entry = currentEntry();
  // Taps for the round after them go along.
  if (entry && entry.number === played.at(-1).number + 1) {
    setEntry(null);
    const place = { number: moved.at(-1).number + 1, follows: undefined, version: game.version };
    setEntry({ ...entry, ...place }, game.id);
  }
  setWaitingRounds(conflicts);
  setWaitingRounds([...moved, ...waitingRounds(game.id)], game.id);
  if (game.id !== state.saved.id) return location.assign(`/games/${game.id}`);
  changed();
  sendWaitingRounds();
}

/** Edits a refused round for the players who are seated now. */
function edit(round) {
  const game = state.saved;
  const players = seatedIn(game).map(({ id, name, total }) => ({ id, name, before: total }));
  const number = game.rounds.length + 1;
  revise(_("Round %(number)s", { number }), players, round.hands, (hands) => {
    changeWaitingRound(round.key, { hands, onlyTapped: false });
    state.revision = null;
    const isUnchanged = state.saved.version === game.version && pausedRound()?.key === round.key;
    if (isUnchanged && isForNextRound({ number }, state.saved)) appendWaitingRounds(game);
    else changed();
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
  if (game.ending) return [_("Reopen the game and add it"), post(`${gamePath}/reopen`)];
  return [_("Add it to a rematch"), post(`${gamePath}/rematch`)];
}

function appendButton(game, round) {
  const [label, findGame] = destination(game);
  return button(label, async () => {
    const answer = await findGame();
    if (!answer.ok) return tellFailure(answer);
    if (pausedRound()?.key !== round.key) return;
    if (answer.data.id === game.id) adoptAnswer(answer);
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

/** The panel's `{title, hands, choices}` for a round, and the saved one in its place, if any. */
function offer(game, round, rival) {
  const seated = seatedIn(game).map((player) => player.id);
  const append = !round.onlyTapped && fits(game, round.hands, seated) && appendButton(game, round);
  if (round.undone) {
    const remove = () => changeRival(round, "DELETE", rival);
    return {
      title: _("Round %(number)s could not be undone", round),
      hands: ownHands(game, round),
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
      hands: sideBySide(rival, round.hands),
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
    hands: [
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

export function refusalPanel(round) {
  const game = state.saved;
  const rival = !game.deleted && roundWithId(game, round.refusal.rival);
  const { title, hands, choices } = offer(game, round, rival);
  // The attribute makes each new round and version redraw the panel, and so its buttons' targets.
  return el(
    "section",
    { class: "panel refusal", role: "alert", "data-about": `${round.key} ${game.version}` },
    el("h2", {}, title),
    el("p", {}, round.refusal.detail),
    hands,
    el("div", { class: "stack" }, choices),
  );
}
