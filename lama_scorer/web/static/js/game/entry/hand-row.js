// One player's line in round entry. It is built once and updated in place, so no tap is missed.
import { ask } from "../../dialog.js";
import { el, fill, playerName, toast } from "../../dom.js";
import { _, ngettext } from "../../i18n.js";
import { bestToken, isEntered, scoreHand, wentOut } from "../lookup.js";
import { cardFace, sumBefore, tokensBack, tokenWords } from "../words.js";

export const OUT = "out";

export function holds(hand, card) {
  return card === OUT ? wentOut(hand) : Boolean(hand.cards?.includes(card));
}

/**
 * A second tap on 0 brings back the hand that the first replaced. Cards of another edition, which
 * has been corrected since, fall away.
 */
function toggled(tables, { hand, previous = {} }, card) {
  if (card === OUT && !wentOut(hand)) return { cards: [] };
  if (card === OUT) return wentOut(previous) ? {} : previous;
  const inHand = (hand.cards ?? []).filter((other) => tables.cards.includes(other));
  const cards = inHand.includes(card)
    ? inHand.filter((other) => other !== card)
    : [...inHand, card];
  return cards.length ? { cards } : {};
}

const worstHand = (tables) => Math.max(...tables.points);

/** Resolves to the hand as points, or as going out with a chosen token; or to null. */
function askForOtherWay(tables, { name, before, hand }) {
  const best = bestToken(tables, scoreHand(tables, { triples: hand.triples }, before).total);
  const smaller = tables.tokens.filter(({ value }) => value < best);
  const goOut = (label, token) => ({ label, value: { cards: [], return_token: token } });
  const range = { min: 0, max: worstHand(tables) };
  const field = el("input", { type: "number", ...range, required: true, value: hand.points });
  const readPoints = () => ({ points: Number(field.value) });
  return ask({
    title: name,
    body: el("div", { class: "fields" }, el("label", {}, _("Points, if already added up"), field)),
    choices: [
      { label: _("Use these points"), kind: "primary", read: readPoints },
      ...smaller.map(({ value }) =>
        goOut(
          _("No cards, but return only %(tokens)s", { tokens: tokenWords(tables, value) }),
          value,
        ),
      ),
      best > 0 && goOut(_("No cards, but return nothing"), 0),
    ],
  });
}

function cardKey(tables, card, seat, actions) {
  const attributes = {
    type: "button",
    class: "card-key",
    "data-card": card,
    "aria-label": { [OUT]: _("No cards"), lama: _("Llama"), pink: _("Pink") }[card],
    onclick: () => actions.setCards(toggled(tables, seat(), card)),
  };
  return el("button", attributes, card === OUT ? "0" : cardFace(card));
}

/** 15 for "15" or "10+5", and NaN for anything else. A last plus has nothing to add yet. */
function sumOf(typed) {
  const terms = typed.replace(/\+$/, "").split("+");
  return terms.reduce((sum, term) => sum + (/^\s*\d+\s*$/.test(term) ? Number(term) : NaN), 0);
}

/** A field with buttons for + and Next, as a phone's number pad has neither. */
function sumField(tables, seat, actions) {
  const problem = el("p", { class: "problem", role: "alert" });
  const oninput = () => {
    const typed = field.value.trim();
    const isPossible = sumOf(typed) <= worstHand(tables);
    const isWrong = typed !== "" && !isPossible;
    field.setAttribute("aria-invalid", isWrong);
    fill(problem, isWrong && _("Type a number from 0 to %(most)s.", { most: worstHand(tables) }));
    actions.setCards(isPossible ? { points: sumOf(typed) } : {});
  };
  const field = el("input", {
    inputmode: "numeric",
    enterkeyhint: "next",
    autocomplete: "off",
    "aria-label": _("Points of %(name)s", seat()),
    oninput,
    onfocus: () => field.select(),
    onkeydown: (event) => {
      if (event.key !== "Enter") return;
      // Otherwise the same press would also reach the Save button.
      event.preventDefault();
      next.click();
    },
  });
  const onclick = () => (field.ariaInvalid === "true" ? field.focus() : actions.moveOn());
  // Taking the focus, even for a moment, would close the keyboard.
  const onmousedown = (event) => event.preventDefault();
  const next = el("button", { type: "button", class: "button", onclick, onmousedown }, _("Next"));
  const addPlus = () => {
    field.value = field.value.replace(/(\d)$/, "$1+");
    field.focus();
    field.setSelectionRange(field.value.length, field.value.length);
  };
  const plus = el(
    "button",
    { type: "button", class: "button", onclick: addPlus, onmousedown },
    "+",
  );
  // The phone's own player has a Done button instead of Next.
  next.hidden = Boolean(seat().isOwn);
  return { field, parts: [el("div", { class: "sum-keys" }, field, plus, next), problem] };
}

function tripleTools(tables, seat, actions, tool) {
  const addTriples = (step) => () => {
    const { hand, before, name, isLive } = seat();
    const triples = Math.min((hand.triples ?? 0) + step, tables.max_triples);
    const token = scoreHand(tables, { triples }, before).tripleTokens.at(-1);
    if (isLive && step > 0) toast(`${name}: ${tokensBack(tables, token)}`, "large");
    actions.setTriples(triples);
  };
  const [fewer, more] = [tool(_("One triple fewer"), addTriples(-1)), tool(null, addTriples(1))];
  fewer.append("−");
  more.classList.add("triple");
  return { fewer, more };
}

/**
 * `seat()` gives `{name, label, before, hand, previous, note, isOwn, isLive}`, and `actions` are `setCards(hand)`,
 * `setTriples(count)` and `moveOn()`. With `asSums` there is a number field instead of cards.
 */
export function handRow(tables, seat, actions, asSums) {
  const key = (card) => cardKey(tables, card, seat, actions);
  const tool = (label, onclick) =>
    el("button", { type: "button", class: "tool", "aria-label": label, onclick });
  const { fewer, more } = tripleTools(tables, seat, actions, tool);
  const options = tool(_("More options"), async () => {
    const hand = await askForOtherWay(tables, seat());
    if (hand) actions.setCards(hand);
  });
  options.append("⋯");

  const name = el("span", { class: "name" });
  const sum = el("span", { class: "sum" });
  // A row has room for eight keys, so the pink llama sits by the name unless the keys are large.
  const { isOwn } = seat();
  const byName = asSums || isOwn ? [] : tables.single_cards;
  const inRow = tables.cards.filter((card) => !byName.includes(card));
  const extras = [tables.max_triples > 0 && [fewer, more], byName.map(key)];
  const { field, parts } = asSums ? sumField(tables, seat, actions) : {};
  const element = el(
    "div",
    {
      class: ["hand", asSums && "as-sum", isOwn && "own"].filter(Boolean).join(" "),
      role: "group",
    },
    el("div", { class: "name-line" }, name, sum, extras, options),
    parts ?? el("div", { class: "card-keys" }, [OUT, ...inRow].map(key)),
  );

  function update({ hand, before, note, label, colour, name: fullName }, isInClash) {
    const score = scoreHand(tables, hand, before);
    const isTapped = isEntered(hand) || hand.triples > 0;
    const isTyped = !asSums && hand.points && !hand.cards;
    const badge = note || (isTyped && ngettext("%(num)s point", "%(num)s points", hand.points));
    element.setAttribute("aria-label", fullName);
    element.classList.toggle("clash", isInClash);
    fill(
      name,
      el("strong", {}, isInClash && "⚠ ", playerName({ name: label, colour })),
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
    if (
      field &&
      document.activeElement !== field &&
      (isEntered(hand) || field.ariaInvalid !== "true")
    )
      field.value = isEntered(hand) ? score.points : "";
  }
  return { element, field, update };
}
