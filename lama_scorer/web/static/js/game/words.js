// Hands, tokens and results in words and in small pictures.
import { el, llama } from "../dom.js";
import { _, listed, ngettext } from "../i18n.js";
import { nameIn, pointsOf, wentOut } from "./lookup.js";

const ROOMY_NAME = 12;
const TOKEN_WORDS = {
  white: (count) => ngettext("%(num)s white", "%(num)s white", count),
  black: (count) => ngettext("%(num)s black", "%(num)s black", count),
  pink: (count) => ngettext("%(num)s pink", "%(num)s pink", count),
};

export function cardName(card) {
  return { lama: _("llama"), pink: _("pink llama") }[card] ?? card;
}

/** For where there is little room: the first word, or what tells it from a namesake's. */
export function shortName(game, name) {
  const firstWord = (some) => some.split(/[ -]/)[0];
  const first = firstWord(name);
  const isShared = game.players.some(
    (other) => other.name !== name && firstWord(other.name) === first,
  );
  if (name.length <= ROOMY_NAME || first === name) return name;
  return isShared ? `${[...first][0]}.${name.slice(first.length)}` : first;
}

export function cardFace(card) {
  return Number(card) ? card : llama();
}

/** The fewest tokens that make up a total, largest first. */
export function pileOf(tables, total) {
  let rest = total;
  return tables.tokens.map((token) => {
    const count = Math.floor(rest / token.value);
    rest %= token.value;
    return { ...token, count };
  });
}

export function tokenWords(tables, total) {
  const held = pileOf(tables, total).filter(({ count }) => count);
  return held.map(({ colour, count }) => TOKEN_WORDS[colour](count)).join(", ");
}

function swapsAfterTaking(tables, before, points) {
  const [held, taken] = [before, points].map((total) => pileOf(tables, total).reverse());
  const swaps = [];
  let carried = 0;
  held.slice(0, -1).forEach((token, place) => {
    const larger = held[place + 1];
    const rate = larger.value / token.value;
    carried = Math.floor((token.count + taken[place].count + carried) / rate);
    const [small, large] = [TOKEN_WORDS[token.colour](rate), TOKEN_WORDS[larger.colour](1)];
    if (carried) swaps.push(_("swap %(small)s for %(large)s", { small, large }));
  });
  return swaps;
}

/** What a player should now do at the table. */
export function tokenAdvice(tables, hand, score) {
  const steps = score.tripleTokens
    .filter(Boolean)
    .map((token) => _("triple: return %(tokens)s", { tokens: tokenWords(tables, token) }));
  if (!wentOut(hand)) {
    steps.push(_("take %(tokens)s", { tokens: tokenWords(tables, score.points) }));
    steps.push(...swapsAfterTaking(tables, score.total - score.points, score.points));
  } else if (score.outToken) {
    steps.push(_("went out: return %(tokens)s", { tokens: tokenWords(tables, score.outToken) }));
  } else {
    steps.push(_("went out: nothing to return"));
  }
  return steps.join(" · ");
}

/** What a player should do with their tokens after a correction or an undo. */
export function correctionAdvice(tables, before, total) {
  if (before === total) return "";
  const tokens = tokenWords(tables, Math.abs(total - before));
  return total > before
    ? _("was %(before)s: take %(tokens)s", { before, tokens })
    : _("was %(before)s: return %(tokens)s", { before, tokens });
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

export function starterLine(game) {
  if (!game.next_starter) return null;
  return _("%(name)s starts the next round", { name: nameIn(game, game.next_starter) });
}
