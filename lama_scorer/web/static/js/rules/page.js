// The referee's pages: answers while a question is typed, and an address that follows the checker.
import { announce, byId } from "../dom.js";
import { startChecker } from "./checker.js";

const PAUSE_MS = 150;
const TIMEOUT_MS = 8000;

/** Makes a reload, Back and a change of language return to what the page now shows. */
function remember(query) {
  const address = `${location.pathname}?${query}`;
  history.replaceState(null, "", address);
  document.querySelector("footer [name=back]").value = address;
}

function rememberChecker(state) {
  const query = new URLSearchParams(location.search);
  const { edition, top, card, total, triples } = state;
  const cards = state.wentOut ? "out" : state.cards.join(" ");
  const pink_adds = state.houseRules.pink_adds_to_lamas ? "yes" : "no";
  const shown = state.kind === "hand" ? { cards, total, triples, pink_adds } : { top, card };
  for (const [name, value] of Object.entries({ edition, ...shown })) query.set(name, value ?? "");
  remember(query);
}

/** The address may say what the checker holds, as in /rules/check-hand?cards=4+4+lama&total=12. */
function checkerInAddress(form) {
  const query = new URLSearchParams(location.search);
  const names = ["edition", "top", "card", "total", "triples"].filter((name) => query.has(name));
  const changes = Object.fromEntries(names.map((name) => [name, query.get(name)]));
  if (query.has("cards")) {
    changes.cards = query.get("cards").split(" ");
    changes.wentOut = query.get("cards") === "out";
  }
  if (query.has("pink_adds")) {
    const { houseRules } = JSON.parse(form.dataset.start);
    changes.houseRules = { ...houseRules, pink_adds_to_lamas: query.get("pink_adds") === "yes" };
  }
  return changes;
}

function startThePagesChecker() {
  const form = document.querySelector(".checker");
  if (form) startChecker(form, checkerInAddress(form), rememberChecker);
}

/** Resolves to null if no answer comes. */
async function resultsFor(query) {
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(`${location.pathname}?${query}`, { signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return page.getElementById("results");
  } catch {
    return null;
  }
}

function searchWhileTyping(form) {
  const results = byId("results");
  const typed = () => String(new URLSearchParams(new FormData(form)));
  let timer;

  async function search() {
    const query = typed();
    const found = await resultsFor(query);
    if (query !== typed()) return;
    const shown = found ?? byId("no-answer").content.cloneNode(true);
    results.replaceChildren(...shown.childNodes);
    results.classList.remove("outdated");
    remember(query);
    startThePagesChecker();
    announce(results.querySelector(".verdict, .nearest b")?.textContent ?? "");
  }

  function searchAfter(pause) {
    // The previous answer must not stand under a new question, however long the answer takes.
    results.classList.add("outdated");
    clearTimeout(timer);
    timer = setTimeout(search, pause);
  }

  form.addEventListener("input", () => searchAfter(PAUSE_MS));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // A phone's keyboard would cover the answer.
    if (matchMedia("(pointer: coarse)").matches) form.elements.q.blur();
    searchAfter(0);
  });
  // The question may have been typed before this script arrived.
  if (form.elements.q.value !== form.elements.q.defaultValue) searchAfter(0);
}

startThePagesChecker();
const searchForm = document.querySelector("form[role=search]");
if (searchForm) searchWhileTyping(searchForm);

const printButton = document.querySelector("[data-print]");
if (printButton) {
  printButton.hidden = false;
  printButton.addEventListener("click", () => window.print());
}
