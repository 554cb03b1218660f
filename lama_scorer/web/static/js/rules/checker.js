// The checker for a play or a hand. It works from the scoring tables, and sends no request.
//
// Its form's data-mode is one of:
// - "plain": the keys come first, and then the answer;
// - "case": it shows the cards of a question, so the answer comes first;
// - "unsettled": the question was not understood for certain, so there is no answer before a tap.
import { el, fill } from "../dom.js";
import { scoreHand, tablesOf } from "../game/lookup.js";
import { cardFace, cardName, markedCards } from "../game/words.js";
import { _, ngettext } from "../i18n.js";

const MOST_COPIES = 8;

/** Starts a checker with what its form holds, but for `changes`. Taps are told to `onChange`. */
export function startChecker(form, changes = {}, onChange = () => {}) {
  const state = { ...JSON.parse(form.dataset.start), ...changes };
  const isKnown = ([id]) => id === state.edition;
  if (!state.editions.some(isKnown)) [[state.edition]] = state.editions;
  state.isUnsettled = form.dataset.mode === "unsettled" && !changes.edition;
  const parts = layOut(form, state);

  function update(name, value) {
    TAPS[name]?.(state, value);
    if (name) state.isUnsettled = false;
    draw(parts, state);
    if (name) onChange(state);
  }

  form.oninput = ({ target }) => update(target.name, target.value);
  form.onsubmit = (event) => event.preventDefault();
  form.onclick = ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    update(button.name, button.value);
    // The button that was pressed may be gone, as a card that was taken away is.
    if (!form.contains(document.activeElement)) {
      form.querySelector(".card-key")?.focus({ preventScroll: true });
    }
  };
  update();
}

const TAPS = {
  edition: (state, edition) => Object.assign(state, { edition }),
  top: (state, top) => Object.assign(state, { top }),
  card: (state, card) => Object.assign(state, { card }),
  add: (state, card) => Object.assign(state, { cards: [...state.cards, card], wentOut: false }),
  remove: (state, place) => state.cards.splice(Number(place), 1),
  clear: (state) => Object.assign(state, { cards: [] }),
  out: (state) => Object.assign(state, { cards: [], wentOut: !state.wentOut }),
  total: (state, total) => Object.assign(state, { total }),
  triples: (state, triples) => Object.assign(state, { triples }),
  pinkAdds: (state) => {
    const pink_adds_to_lamas = !state.houseRules.pink_adds_to_lamas;
    state.houseRules = { ...state.houseRules, pink_adds_to_lamas };
  },
};

/** The parts stay in place, so that a field keeps its focus and the answer is read aloud. */
function layOut(form, state) {
  const parts = {
    editions: el("div", { class: "segments", role: "group", "aria-label": _("Edition") }),
    keys: el("div", { class: "fields" }),
    answer: el("div", { class: "answer", role: "status" }),
    total: numberField("total", _("Total before this hand"), state.total),
    triples: numberField("triples", _("Times you rolled three llamas"), state.triples || null),
    houseRule: el("div", { class: "segments" }),
  };
  const { editions, keys, answer, total, triples, houseRule } = parts;
  const options = state.kind === "hand" ? [total, triples, houseRule] : [];
  if (form.dataset.mode === "plain") form.replaceChildren(editions, keys, answer, ...options);
  else {
    const summary = el(
      "summary",
      {},
      state.kind === "hand" ? _("Total and edition") : _("Edition"),
    );
    const more = el("div", { class: "fields" }, options, editions);
    const open = state.wentOut || (state.isUnsettled && state.total !== null);
    form.replaceChildren(answer, keys, el("details", { open }, summary, more));
  }
  return parts;
}

function numberField(name, label, value) {
  const attributes = { type: "number", name, inputmode: "numeric", min: 0, value };
  return el("label", {}, label, el("input", attributes));
}

function draw(parts, state) {
  const tables = tablesOf({ edition: state.edition, house_rules: state.houseRules });
  keepToTheDeck(state, tables);
  fill(
    parts.editions,
    state.editions.map(([id, name]) => button("edition", id, name, id === state.edition)),
  );
  const isHand = state.kind === "hand";
  fill(parts.keys, isHand ? handKeys(state, tables) : playKeys(state, tables));
  fill(parts.answer, isHand ? handAnswer(state, tables) : playAnswer(state, tables));
  parts.triples.hidden = !tables.max_triples;
  parts.houseRule.hidden = !tables.single_cards.length;
  const label = _("House rule: plain llamas count beside the pink one");
  fill(parts.houseRule, button("pinkAdds", "", label, state.houseRules.pink_adds_to_lamas));
}

/** Drops what the edition lacks, such as the pink llama after switching from Party. */
function keepToTheDeck(state, tables) {
  const most = (card) => (tables.single_cards.includes(card) ? 1 : MOST_COPIES);
  state.cards = tables.cards.flatMap((card) =>
    state.cards.filter((other) => other === card).slice(0, most(card)),
  );
  if (!tables.cards.includes(state.top)) state.top = null;
  if (!tables.cards.includes(state.card)) state.card = null;
}

function button(name, value, content, isPressed, attributes = {}) {
  const pressed = isPressed == null ? null : String(Boolean(isPressed));
  const focus = `${name}-${value}`;
  const usual = { type: "button", name, value, "data-focus": focus, "aria-pressed": pressed };
  return el("button", { ...usual, ...attributes }, content);
}

function cardKey(name, card, tables, isPressed) {
  const face = [cardFace(card), tables.single_cards.includes(card) && el("small", {}, _("pink"))];
  const label = capitalised(cardName(card));
  const attributes = { class: "card-key", "data-card": card, "aria-label": label };
  return button(name, card, face, isPressed, attributes);
}

function keyRow(legend, keys) {
  return el("fieldset", {}, el("legend", {}, legend), el("div", { class: "keys" }, keys));
}

function picture(card, isFree = false) {
  const attributes = { class: isFree ? "card free" : "card", "data-card": card };
  return el("span", { ...attributes, role: "img", "aria-label": cardName(card) }, cardFace(card));
}

const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const line = (text, kind) => el("p", { class: kind }, text);

function question(isComplete) {
  return [
    line(_("I am not sure that I understood. Tap the cards to put them right.")),
    isComplete && button("confirm", "", _("These are the cards"), null, { class: "button" }),
  ];
}

function playKeys(state, tables) {
  const row = (name, legend) =>
    keyRow(
      legend,
      tables.cards.map((card) => cardKey(name, card, tables, card === state[name])),
    );
  if (!hasDiscardPile(tables)) return null;
  return [row("top", _("On top of the discard pile")), row("card", _("The card to play"))];
}

const hasDiscardPile = (tables) => Object.keys(tables.playable).length > 0;

function playAnswer({ top, card, isUnsettled }, tables) {
  if (!hasDiscardPile(tables)) {
    return line(_("In Dice no card goes on another: you shed a card when a die shows its value."));
  }
  if (isUnsettled) return question(Boolean(top && card));
  if (!top) return line(_("Tap one card in each row."));
  const playable = tables.playable[top];
  const arrow = el("span", { "aria-hidden": "true" }, "→");
  const shown = (card ? [card] : playable).map((each) => picture(each));
  const cards = el("p", { class: "cards" }, picture(top), arrow, shown);
  if (!card) return [line(whatFits(top, playable), "verdict"), cards];
  const names = { card: capitalised(cardName(card)), top: cardName(top) };
  if (playable.includes(card)) {
    const condition = _("One card, on your own turn, if you have not quit or just drawn.");
    const verdict = line(_("%(card)s goes on %(top)s.", names), "verdict allowed");
    return [verdict, cards, line(condition, "reason")];
  }
  const verdict = line(_("%(card)s does not go on %(top)s.", names), "verdict forbidden");
  return [verdict, cards, line(whatFits(top, playable), "reason")];
}

function whatFits(top, [same, following, wild]) {
  const names = { top: cardName(top), same: cardName(same), following: cardName(following) };
  return wild && wild !== top
    ? _("On %(top)s, only %(same)s, %(following)s or the pink llama fits.", names)
    : _("On %(top)s, only %(same)s or %(following)s fits.", names);
}

function handKeys(state, tables) {
  const attributes = { class: "card-key", "data-card": "out", "aria-label": _("No cards") };
  const out = button("out", "", "0", state.wentOut, attributes);
  const cards = tables.cards.map((card) => cardKey("add", card, tables));
  return keyRow(_("Tap each card in the hand"), [out, cards]);
}

function handAnswer(state, tables) {
  const marked = markedCards(tables, state.cards);
  const inHand = marked.map(({ card, free }, place) => {
    const label = _("Take away %(card)s", { card: cardName(card) });
    return button("remove", place, picture(card, free), null, { "aria-label": label });
  });
  const clear = button("clear", "", "✕", null, { "aria-label": _("Clear the hand") });
  const cards = inHand.length > 0 && el("p", { class: "cards in-hand" }, inHand, clear);
  if (state.isUnsettled && !state.wentOut) return [cards, question(inHand.length > 0)];
  if (!cards && !state.wentOut) return null;
  const before = wholeNumber(state.total, state.maxTotal);
  if (state.wentOut && before === null) {
    return line(_("What you return depends on your total. Type it below."));
  }
  const triples = wholeNumber(state.triples, tables.max_triples);
  const score = scoreHand(tables, { cards: state.cards, triples }, before ?? 0);
  const endsGame = before !== null && score.total >= state.houseRules.finish_at;
  return [
    line(handHeadline(score), "verdict"),
    cards,
    line(cards ? sumOf(marked, score.points) : _("No cards left: you went out."), "reason"),
    before > 0 && line(_("New total: %(sum)s", { sum: newTotal(score) }), "reason"),
    endsGame && line(el("b", {}, _("That total ends the game."))),
  ];
}

function handHeadline({ points, returned }) {
  if (points) return ngettext("%(num)s point.", "%(num)s points.", points);
  if (!returned) return _("Nothing to return.");
  return ngettext("Return %(num)s point.", "Return %(num)s points.", returned);
}

function sumOf(marked, points) {
  const counting = marked.filter(({ free }) => !free).map(({ card }) => cardName(card));
  const terms = counting.join(" + ");
  const sum = terms === String(points) ? terms : `${terms} = ${points}`;
  return counting.length < marked.length ? _("%(sum)s; the pale cards are free", { sum }) : sum;
}

function newTotal({ before, returned, points, total }) {
  const terms = [before, returned && `− ${returned}`, points && `+ ${points}`];
  return `${terms.filter(Boolean).join(" ")} = ${total}`;
}

function wholeNumber(typed, highest) {
  const number = Number.parseInt(typed, 10);
  return Number.isNaN(number) ? null : Math.min(Math.max(number, 0), highest);
}
