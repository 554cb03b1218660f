// Describes hands and results in words and in small pictures.
import { el, llama } from "../dom.js";
import { _, listed, ngettext } from "../i18n.js";
import { nameIn, pointsOf, seatedIn, tablesOf, wentOut } from "./lookup.js";

export function cardName(card) {
  return { lama: _("llama"), pink: _("pink llama") }[card] ?? card;
}

export function cardFace(card) {
  return Number(card) ? card : llama();
}

const COLOUR_WORDS = {
  white: (count) => ngettext("%(num)s white", "%(num)s white", count),
  black: (count) => ngettext("%(num)s black", "%(num)s black", count),
  pink: (count) => ngettext("%(num)s pink", "%(num)s pink", count),
};

/** The fewest tokens that make up a total, largest first. Players may swap tokens at any time. */
export function pileOf(tables, total) {
  let rest = total;
  return tables.tokens.map((token) => {
    const count = Math.floor(rest / token.value);
    rest %= token.value;
    return { ...token, count };
  });
}

/** "1 black, 2 white" */
export function tokenWords(tables, total) {
  const some = pileOf(tables, total).filter(({ count }) => count > 0);
  return some.map(({ colour, count }) => COLOUR_WORDS[colour](count)).join(", ");
}

/** "1 black back", for a token that is returned. */
export function tokensBack(tables, value) {
  return value
    ? _("%(tokens)s back", { tokens: tokenWords(tables, value) })
    : _("nothing to return");
}

/** "12 − 10 + 5 =", to stand before the new total. */
export function sumBefore({ before, returned, points }) {
  const terms = [before, returned && `− ${returned}`, (points || !returned) && `+ ${points}`];
  return `${terms.filter((term, place) => term || place === 0).join(" ")} =`;
}

/** The cards in order. One is free if the hand would cost the same without it. */
export function markedCards(tables, cards) {
  const sorted = [...cards].sort((a, b) => tables.cards.indexOf(a) - tables.cards.indexOf(b));
  const without = (card) =>
    pointsOf(
      tables,
      cards.filter((other) => other !== card),
    );
  return sorted.map((card, place) => ({
    card,
    free: sorted.indexOf(card) < place || without(card) === pointsOf(tables, cards),
  }));
}

export function handPicture(tables, hand) {
  if (!hand) return el("span", { class: "quiet" }, "–");
  const pictures = markedCards(tables, hand.cards ?? []).map(({ card, free }) => {
    const attributes = { class: free ? "card free" : "card", "data-card": card };
    return el("span", { ...attributes, role: "img", "aria-label": cardName(card) }, cardFace(card));
  });
  const token = hand.return_token;
  const words = [
    wentOut(hand) && (token == null ? _("went out") : _("went out: %(token)s back", { token })),
    !hand.cards && hand.points && ngettext("%(num)s point", "%(num)s points", hand.points),
    hand.triples && _("triples: %(count)s", { count: hand.triples }),
  ];
  return el("span", { class: "cards" }, pictures, words.filter(Boolean).join("; "));
}

export function titleOf(game) {
  if (game.status === "abandoned") return _("Abandoned");
  if (game.status === "finished") return _("Game over");
  if (!game.rounds.length) return _("Ready to play");
  return _("After round %(number)s", { number: game.rounds.length });
}

export function winnersLine(game) {
  const names = listed(game.winners.map((id) => nameIn(game, id)));
  return ngettext("%(names)s wins!", "%(names)s share the win!", game.winners.length, { names });
}

/** Names who starts the next round. If the rules and the hands do not tell, it says how to find out. */
export function starterLine(game) {
  if (game.next_starter)
    return _("%(name)s starts the next round", { name: nameIn(game, game.next_starter) });
  const last = game.rounds.at(-1);
  const isKnown = tablesOf(game).starter_is_known;
  if (isKnown && !last && !seatedIn(game).some((player) => player.starting_points))
    return _("The youngest begins");
  if (isKnown && !last?.hands.some(wentOut)) return _("Whoever last played a card begins");
  return _("Agree on who begins");
}

/** The id of the player who saved a round, if it is the latest change and their phone said. */
export function saverOf({ last_change: change }, round) {
  return change?.kind === "round_added" && change.round_number === round.number ? change.by : null;
}

export function savedByLine(game, round) {
  const details = { name: nameIn(game, saverOf(game, round)), number: round.number };
  return saverOf(game, round)
    ? _("%(name)s saved round %(number)s.", details)
    : _("Round %(number)s was saved on another phone.", details);
}

/** "Game 3 · wins so far: Anna 2, Bjørn 1" */
export function tallyLine({ number, wins }) {
  const counts = wins.map(([name, count]) => `${name}\u00a0${count}`).join(", ");
  return counts
    ? _("Game %(number)s · wins so far: %(counts)s", { number, counts })
    : _("Game %(number)s", { number });
}
