// One player's line in round entry. It is built once and updated in place, so no tap is missed.
import { ask } from "../dialog.js";
import { el, fill } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { bestToken, isEntered, scoreHand, wentOut } from "./lookup.js";
import { state } from "./state.js";
import { cardFace, shortName, sumBefore, tokenWords } from "./words.js";

const OUT = "out";

export function holds(hand, card) {
  return card === OUT ? wentOut(hand) : Boolean(hand.cards?.includes(card));
}

export function toggled(hand, card) {
  const { triples } = hand;
  if (card === OUT) return wentOut(hand) ? { triples } : { triples, cards: [] };
  const held = hand.cards ?? [];
  const cards = held.includes(card) ? held.filter((other) => other !== card) : [...held, card];
  return cards.length ? { triples, cards } : { triples };
}

/** Whether just one player can have this in a round. */
export function isExclusive(tables, card) {
  return card === OUT || tables.single_cards.includes(card);
}

/** Resolves to the hand as points, or as going out with a chosen token; or to null. */
function askForOtherWay(tables, { name, before }, hand) {
  const { triples } = hand;
  const best = bestToken(tables, scoreHand(tables, { triples }, before).total);
  const smaller = tables.tokens.filter(({ value }) => value < best);
  const goOut = (label, token) => ({ label, value: { triples, cards: [], return_token: token } });
  const max = Math.max(...tables.points);
  const field = el("input", { type: "number", min: 0, max, required: true, value: hand.points });
  const readPoints = () => ({ triples, points: Number(field.value) });
  return ask({
    title: name,
    body: el("div", { class: "fields" }, el("label", {}, _("Points, if already added up"), field)),
    choices: [
      { label: _("Use these points"), kind: "primary", read: readPoints },
      ...smaller.map(({ value }) =>
        goOut(_("Out, but return only %(tokens)s", { tokens: tokenWords(tables, value) }), value),
      ),
      best > 0 && goOut(_("Out, but return nothing"), 0),
    ],
  });
}

/** `seat()` gives `{name, before, hand, note}`; `change(hand)` stores a new hand. */
export function handRow(tables, seat, change) {
  const key = (card) => {
    const label = { lama: _("Llama"), pink: _("Pink") }[card];
    const onclick = () => change(toggled(seat().hand, card));
    const attributes = {
      type: "button",
      class: "card-key",
      "data-card": card,
      "aria-label": label,
    };
    return el("button", { ...attributes, onclick }, card === OUT ? _("Out") : cardFace(card));
  };
  const tool = (label, onclick) =>
    el("button", { type: "button", class: "tool", "aria-label": label, onclick });
  const addTriples = (step) => () => {
    const { hand } = seat();
    change({ ...hand, triples: Math.min((hand.triples ?? 0) + step, tables.max_triples) });
  };
  const fewer = tool(_("One triple fewer"), addTriples(-1));
  const more = tool(null, addTriples(1));
  const options = tool(_("More options"), async () => {
    const hand = await askForOtherWay(tables, seat(), seat().hand);
    if (hand) change(hand);
  });
  fewer.append("−");
  more.classList.add("triple");
  options.append("⋯");

  const name = el("span", { class: "name" });
  const sum = el("span", { class: "sum" });
  const plainCards = tables.cards.filter((card) => !tables.single_cards.includes(card));
  const extras = [tables.max_triples > 0 && [fewer, more], tables.single_cards.map(key)];
  const element = el(
    "div",
    { class: "hand", role: "group" },
    el("div", { class: "name-line" }, name, sum, extras, options),
    el("div", { class: "card-keys" }, [...plainCards, OUT].map(key)),
  );

  function update() {
    const { hand, before, note, name: playerName } = seat();
    const score = scoreHand(tables, hand, before);
    const isTapped = isEntered(hand) || hand.triples > 0;
    const typed =
      hand.points && !hand.cards && ngettext("%(num)s point", "%(num)s points", hand.points);
    const badge = typed || note;
    element.setAttribute("aria-label", playerName);
    fill(
      name,
      el("strong", {}, shortName(state.saved, playerName)),
      badge ? el("span", { class: "badge" }, badge) : null,
    );
    fill(
      sum,
      isTapped ? [el("span", {}, `${sumBefore(score)} `), el("b", {}, score.total)] : before,
    );
    fill(more, _("Triple"), hand.triples ? el("b", {}, `×${hand.triples}`) : null);
    fewer.hidden = !hand.triples;
    for (const button of element.querySelectorAll(".card-key")) {
      button.setAttribute("aria-pressed", holds(hand, button.dataset.card));
    }
  }
  return { element, update };
}
