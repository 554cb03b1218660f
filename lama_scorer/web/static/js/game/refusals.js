// A waiting round that the server refused: the queue stands still until a player decides.
import { write } from "../api.js";
import { confirmed, tell } from "../dialog.js";
import { button, el } from "../dom.js";
import { _ } from "../i18n.js";
import { fits, nameIn, seatedIn, tablesOf } from "./lookup.js";
import { appendWaitingRounds, changeRound, editRefusedRound, sideBySide } from "./revising.js";
import { changed, changeWaitingRound, gamePath, pausedRound, state } from "./state.js";
import { sendWaitingRounds } from "./sync.js";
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

async function overwrite(round) {
  const answer = await changeRound(state.saved, "PUT", round.number, { hands: round.hands });
  if (answer?.ok) drop(round);
  else if (answer) tell(_("Not saved"), answer.data.detail);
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

function appendButton(game) {
  const [label, findGame] = destination(game);
  return button(label, async () => {
    const answer = await findGame();
    if (!answer.ok) return tell(_("Not saved"), answer.data.detail);
    if (!pausedRound()) return;
    if (answer.data.id === game.id) state.saved = answer.data;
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

export function refusalPanel(round) {
  const game = state.saved;
  const rival =
    round.refusal.code === "round_taken" && !game.deleted && game.rounds[round.number - 1];
  const mayAppend = fits(
    game,
    round.hands,
    seatedIn(game).map((player) => player.id),
  );
  const choices = rival
    ? [
        button(_("Keep the saved cards"), () => drop(round)),
        button(_("Use this phone’s cards"), () => overwrite(round)),
        mayAppend && !round.onlyTapped && appendButton(game),
      ]
    : [
        mayAppend && appendButton(game),
        button(_("Edit the cards"), () => editRefusedRound(round)),
        button(_("Discard"), () => discard(round), "danger"),
      ];
  const title = rival
    ? _("Two versions of round %(number)s", round)
    : _("Round %(number)s could not be saved", round);
  // The attribute makes each new round and version redraw the panel, and so its buttons' targets.
  return el(
    "section",
    { class: "panel refusal", role: "alert", "data-about": `${round.key} ${game.version}` },
    el("h2", {}, title),
    el("p", {}, round.refusal.detail),
    rival ? sideBySide(rival, round.hands) : ownHands(game, round),
    el("div", { class: "stack" }, choices),
  );
}
