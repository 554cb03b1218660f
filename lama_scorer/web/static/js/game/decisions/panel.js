// The panel for a request that needs a decision. The queue stands still until a player has chosen.
import { confirmed } from "../../dialog.js";
import { button, el } from "../../dom.js";
import { _ } from "../../i18n.js";
import { applyChange, editHands } from "../entry/corrections.js";
import { currentEntry, setEntry } from "../entry/entry.js";
import {
  agrees,
  asEntered,
  fits,
  handIn,
  lastRoundId,
  nameIn,
  placeOf,
  roundWithId,
  seatedIn,
  tablesOf,
  withRealIds,
} from "../lookup.js";
import { changeQueue, newGame, startOffline } from "../sync/games.js";
import { storedGroup } from "../sync/group.js";
import { newRequest, retry, skip } from "../sync/queue.js";
import { addressOf, gameGroup, queue, sendSoon, state } from "../sync/state.js";
import { handPicture } from "../words.js";
import { offlineGameOffer } from "./games.js";

function decide(change) {
  changeQueue(state.id, change);
  sendSoon();
}

/** Drops a request. Later rounds and the next taps then follow the round with `roundId`. */
function drop(request, roundId = request.follows) {
  const entry = currentEntry();
  if (entry?.follows === request.id) setEntry({ ...entry, follows: roundId });
  decide((requests) => skip(requests, request, roundId));
}

async function discard(request, title) {
  if (await confirmed(title, _("Its cards are only on this phone, and will be gone.")))
    drop(request);
}

const differs = (game, hand, saved) => !agrees(tablesOf(game), hand, handIn(saved, hand.player_id));

/** A saved round beside this phone's hands, with the differing ones marked. */
function sideBySide(game, saved, hands) {
  const line = (theirs) => {
    const own = handIn({ hands }, theirs.player_id) ?? theirs;
    const isOther = differs(game, own, saved);
    const name = `${isOther ? "≠ " : ""}${nameIn(game, theirs.player_id)}`;
    const pictures = [theirs, own].map((hand) => el("td", {}, handPicture(tablesOf(game), hand)));
    return el("tr", { class: isOther && "differs" }, el("th", { scope: "row" }, name), pictures);
  };
  const headings = [_("Saved"), _("This phone")].map((text) => el("th", {}, text));
  const head = el("thead", {}, el("tr", {}, el("td"), headings));
  return el("table", { class: "comparison" }, head, el("tbody", {}, saved.hands.map(line)));
}

function handsTable(game, hands) {
  const line = (hand) => {
    const name = el("th", { scope: "row" }, nameIn(game, hand.player_id));
    return el("tr", {}, name, el("td", {}, handPicture(tablesOf(game), hand)));
  };
  return el("table", { class: "comparison" }, el("tbody", {}, hands.map(line)));
}

/** The request is a round or a correction, and `rival` is the saved round in its place. */
function twoVersions(game, request, hands, rival) {
  const correction = newRequest("correction", {
    roundId: rival.id,
    hands: hands.filter((hand) => differs(game, hand, rival)),
    before: rival.hands.map(asEntered),
  });
  const overwrite = (requests) => [correction, ...skip(requests, request, rival.id)];
  const useOwn = () => applyChange(overwrite, _("Round %(number)s corrected", rival));
  return {
    title: _("Two versions of round %(number)s", rival),
    body: sideBySide(game, rival, hands),
    choices: [
      button(_("Keep the saved cards"), () => drop(request, rival.id)),
      correction.hands.length > 0 && button(_("Use this phone’s cards"), useOwn),
    ],
  };
}

/** The waiting rounds of a deleted game go on from its totals, in a new one. */
function moveToNewGame(game, round) {
  const { edition, house_rules, status } = game;
  const seat = ({ id, name, total }) => ({
    id,
    name,
    starting_points: status === "active" ? total : 0,
  });
  const opening = { edition, house_rules, players: seatedIn(game).map(seat) };
  const id = startOffline(newGame(storedGroup(gameGroup()), opening), gameGroup());
  const withHands = (some) =>
    some.hands ? { ...some, hands: withRealIds(game, some.hands) } : some;
  changeQueue(id, (start) => [...start, ...retry(queue(), round, { follows: 0 }).map(withHands)]);
  setEntry(currentEntry(), id);
  setEntry(null);
  decide(() => []);
  location.assign(addressOf(id));
}

const atTheEnd = (game) => ({
  number: game.rounds.length + 1,
  follows: lastRoundId(game),
  insert: false,
});

function appendButton(game, round) {
  if (game.deleted) return button(_("Add it to a new game"), () => moveToNewGame(game, round));
  const reopening = game.ending ? [newRequest("reopening", { endingId: game.ending_id })] : [];
  const label = game.ending
    ? _("Reopen the game and add it")
    : _("Add it as round %(number)s", atTheEnd(game));
  return button(label, () =>
    decide((requests) => [...reopening, ...retry(requests, round, atTheEnd(game))]),
  );
}

/** Edits a refused round for the players who are seated now. */
function edit(game, round, ownHands) {
  const players = seatedIn(game).map(({ id, name, total }) => ({ id, name, before: total }));
  const isPlaced = round.insert && placeOf(game, round) >= 0;
  editHands(_("Round %(number)s", round), players, ownHands, (hands) => {
    state.correction = null;
    decide((requests) => retry(requests, round, { hands, ...(!isPlaced && atTheEnd(game)) }));
  });
}

function roundOffer(game, round) {
  const hands = withRealIds(game, round.hands);
  const place = placeOf(game, round);
  const rival = round.problem.code === "round_taken" && game.rounds[place];
  const seated = seatedIn(game).map((player) => player.id);
  const append = fits(game, hands, seated) && appendButton(game, round);
  // If one of two phones has entered a round twice, the same round stands at another number.
  const same = game.rounds
    .slice(Math.max((place < 0 ? round.number - 1 : place) - 1, 0))
    .find((saved) => !hands.some((hand) => differs(game, hand, saved)));
  const countOnce =
    same && button(_("It is the same as round %(number)s", same), () => drop(round, same.id));
  if (rival) {
    const offer = twoVersions(game, round, hands, rival);
    return { ...offer, choices: [countOnce, offer.choices, append] };
  }
  return {
    title: _("Round %(number)s could not be saved", round),
    body: handsTable(game, hands),
    choices: [
      countOnce,
      append,
      button(_("Edit the cards"), () => edit(game, round, hands)),
      button(_("Discard"), () => discard(round, _("Discard round %(number)s", round)), "danger"),
    ],
  };
}

function correctionOffer(game, correction) {
  const hands = withRealIds(game, correction.hands);
  const rival = correction.problem.code === "overtaken" && roundWithId(game, correction.roundId);
  if (rival) return twoVersions(game, correction, hands, rival);
  return {
    title: _("The correction could not be saved"),
    body: handsTable(game, hands),
    choices: [
      button(_("Try again"), () => decide((requests) => retry(requests, correction))),
      button(_("Discard"), () => discard(correction, _("Discard")), "danger"),
    ],
  };
}

function removalOffer(game, removal) {
  const round = !game.deleted && roundWithId(game, removal.roundId);
  const remove = (requests) => retry(requests, removal, { before: round.hands.map(asEntered) });
  return {
    title: _("The round could not be removed"),
    body: round && handsTable(game, round.hands),
    choices: [
      button(_("Leave the game as it is"), () => drop(removal)),
      round && button(_("Remove round %(number)s", round), () => decide(remove), "danger"),
    ],
  };
}

function endingOffer(game, request) {
  const leave = button(_("Leave the game as it is"), () => drop(request));
  if (request.kind === "reopening")
    return { title: _("The ending could not be undone"), choices: [leave] };
  const label = request.ending === "stopped" ? _("Finish now") : _("Abandon");
  const end = () => decide((requests) => retry(requests, request, { follows: lastRoundId(game) }));
  const mayEnd = game.status === "active" && !game.deleted;
  return {
    title: _("The game could not be ended"),
    choices: [leave, mayEnd && button(label, end)],
  };
}

const OFFERS = {
  start: offlineGameOffer,
  round: roundOffer,
  correction: correctionOffer,
  removal: removalOffer,
  ending: endingOffer,
  reopening: endingOffer,
};

export function decisionPanel(request) {
  const game = state.saved;
  const {
    title,
    text = request.problem.detail,
    body,
    choices,
  } = OFFERS[request.kind](game, request);
  // The attribute changes with the request and the version, so `fill` replaces buttons that are outdated.
  return el(
    "section",
    { class: "panel refusal", role: "alert", "data-about": `${request.id} ${game.version}` },
    el("h2", {}, title),
    el("p", {}, text),
    body,
    el("div", { class: "stack" }, choices),
  );
}
