// The rules on the offline page: rulings that are filtered as you type, and the checkers.
import { byId, el, fill } from "../dom.js";
import { _, language } from "../i18n.js";
import { startChecker } from "./checker.js";

const MOST_FOUND = 8;
// Comparing only the start of a word finds "drawing" for "draws", in any of the languages.
const STEM_LENGTH = 4;

const part = (name) => byId(`rules-${name}`);
const checkers = () => document.querySelectorAll("#offline-rules .checker");
let shownRules;
// Each ruling that the filter has found leaves a marker in its place under its topic.
let markers = new Map();

/** Call it whenever the rules are opened. `edition` and `houseRules` are the game's, if any. */
export function showRules({ edition, houseRules, houseRulings, timeZone } = {}) {
  putFoundBack();
  fill(
    part("house"),
    (houseRulings ?? []).map((each) => houseRuling(each, timeZone)),
  );
  part("house").closest("details").hidden = !houseRulings?.length;
  part("filter").oninput = filter;
  filter();
  // The cards in a checker stay until the edition or the house rules change.
  const rules = JSON.stringify([edition, houseRules]);
  if (rules === shownRules) return;
  shownRules = rules;
  const usual = JSON.parse(checkers()[0].dataset.start).houseRules;
  const own = { ...usual, ...houseRules };
  noteDifferences(edition, own, usual);
  for (const form of checkers()) startChecker(form, { edition, houseRules: own });
}

function houseRuling({ question, decision, decided_at }, timeZone) {
  const locale = language === "en" ? "en-GB" : language;
  const date = new Date(decided_at).toLocaleDateString(locale, { dateStyle: "medium", timeZone });
  return el(
    "article",
    { class: "panel house-ruling" },
    el("p", { class: "quiet" }, _("Your table decided, %(date)s", { date })),
    " ",
    el("p", {}, question, " ", el("b", { class: "decision" }, decision)),
  );
}

/** The rulings are written for the usual rules, so the page says where this game's differ. */
function noteDifferences(edition, own, usual) {
  for (const note of document.querySelectorAll("#offline-rules [data-note]")) {
    note.hidden = note.dataset.note !== edition;
  }
  const finish = own.finish_at;
  const differences = [
    finish !== usual.finish_at && _("Your table plays to %(finish)s.", { finish }),
    own.pink_adds_to_lamas && _("Plain llamas count beside the pink one."),
  ];
  const text = differences.filter(Boolean).join(" ");
  fill(part("differences"), text && el("p", { class: "notice" }, text));
}

function filter() {
  putFoundBack();
  const typed = wordsOf(part("filter").value);
  part("found").hidden = !typed.length;
  part("topics").hidden = typed.length > 0;
  const isKadabra = typed.includes("kadabra");
  const found = isKadabra ? [] : bestMatches(typed);
  for (const ruling of found) {
    markers.set(ruling, document.createComment(""));
    ruling.replaceWith(markers.get(ruling));
  }
  const nothing = isKadabra
    ? _("L.A.M.A. Kadabra has other cards and rules, and I do not know them. Look in its rulebook.")
    : _("No ruling has those words. Try others.");
  part("found").replaceChildren(...(found.length ? found : [el("p", {}, nothing)]));
}

function putFoundBack() {
  for (const [ruling, marker] of markers) marker.replaceWith(ruling);
  markers = new Map();
}

/** A word counts for more if few rulings have it, and twice in a ruling's question or statement. */
function bestMatches(typed) {
  const rulings = [...part("topics").querySelectorAll("[data-ruling], .house-ruling")].map(
    (element) => ({
      element,
      words: wordsOf(element.textContent),
      heading: wordsOf((element.querySelector("summary") ?? element).textContent),
      score: 0,
    }),
  );
  for (const word of new Set(typed)) {
    const stem = word.slice(0, Math.max(STEM_LENGTH, word.length - 3));
    // A longer word may be part of a compound, as "Stapel" is of "Nachziehstapel".
    const isAlike = (other) =>
      other.startsWith(stem) || (word.length > STEM_LENGTH && other.includes(word));
    const matching = rulings.filter(({ words }) => words.some(isAlike));
    const rarity = Math.log(1 + rulings.length / matching.length);
    for (const each of matching) each.score += each.heading.some(isAlike) ? 2 * rarity : rarity;
  }
  const best = Math.max(...rulings.map(({ score }) => score));
  return rulings
    .filter(({ score }) => score > 0 && score >= best / 2)
    .sort((one, other) => other.score - one.score)
    .slice(0, MOST_FOUND)
    .map(({ element }) => element);
}

function wordsOf(text) {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.replaceAll("llama", "lama").match(/[\p{L}\p{N}]+/gu) ?? [];
}
