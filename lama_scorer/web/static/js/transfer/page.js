// Importing: choose a file, look at the preview, answer its questions, import, perhaps undo.
import { pageUrl, randomKey, write } from "../api.js";
import { confirmed, tell } from "../dialog.js";
import { announce, button, el, fill, llama } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { allQuestions, nameFields, questionFields, showFields } from "./questions.js";
import { findings, progressBar, tally } from "./report.js";
import { tableChoices } from "./tables.js";
import { packed, upload } from "./upload.js";

const GAMES_LISTED = 20;
const UNDO_TIMEOUT_MS = 60_000;
const SHEET_FORMATS = ["csv", "tsv", "xlsx"];
const TYPED = "lama.typed-sheet";
const part = (id) => document.getElementById(id);
const typed = part("paste").elements.sheet;

// What the host has said: by the id of a question, by a name in a log, and by a column's top cell.
const answers = new Map();
const meant = new Map();
const roles = new Map();
let bytes = null;
let isPasted = false;
let stage = "choosing"; // then "previewing", "importing" and "done"
let request = new AbortController();

function enter(next) {
  stage = next;
  const isChoosing = stage === "choosing";
  part("preview").hidden = part("actions").hidden = isChoosing;
  for (const other of document.querySelectorAll("[data-beside-import]")) other.hidden = !isChoosing;
}

function showOnly(outcome) {
  fill(part("outcome"), outcome);
  for (const id of ["tables", "asked", "findings"]) part(id).replaceChildren();
  part("choices").hidden = part("questions").hidden = true;
}

function offer(...buttons) {
  part("actions").replaceChildren(el("div", { class: "row" }, buttons));
}

/** The preview is a step in the browser's history, so that Back leads to the typed sheet. */
function cancel() {
  history.back();
}

function leavePreview() {
  if (stage === "done") return location.reload();
  if (stage !== "previewing") return;
  request.abort();
  enter("choosing");
  (isPasted ? typed : part("file")).focus();
}

async function goBack(event) {
  const { href } = event.currentTarget;
  if (stage === "previewing") {
    event.preventDefault();
    cancel();
  } else if (stage === "choosing" && typed.value.trim()) {
    event.preventDefault();
    const warning = _("The sheet that you typed has not been imported, and will be lost.");
    if (!(await confirmed(_("Leave this page?"), warning, _("Leave the page")))) return;
    keepTyped("");
    location.assign(href);
  }
}

/** Pasted text that gave no game is still in its box, to be put right. */
function wayBack(label, hasFailed) {
  return button(hasFailed && isPasted ? _("Edit the sheet") : label, cancel, "plain");
}

function withOptions(listed, given = answers) {
  const chosen = [...new FormData(part("choices"))].filter(([, value]) => value);
  const asJson = (map) => JSON.stringify(Object.fromEntries(map));
  const said = { answers: asJson(given), players: asJson(meant), roles: asJson(roles) };
  return packed(bytes, { ...Object.fromEntries(chosen), ...said, listed });
}

/** Resolves to the answer, or to null if a newer request has taken its place. */
async function send(body, key) {
  request.abort();
  request = new AbortController();
  const { signal } = request;
  // While a preview is redrawn, its questions must stay where they are under the finger.
  const isRedrawn = !part("questions").hidden;
  const onProgress = (progress) => isRedrawn || fill(part("outcome"), progressBar(progress));
  onProgress({ stage: "sending" });
  const answer = await upload(body, { isPreview: !key, key, signal, onProgress });
  return signal.aborted ? null : answer;
}

function showProblem({ detail }, retry) {
  fill(part("outcome"), el("p", { class: "notice error", role: "alert" }, detail));
  offer(wayBack(_("Back"), !retry), retry && button(_("Try again"), retry, "primary"));
}

/** Takes pairs for the map. A value of null takes an earlier choice back. */
const choosing = (map) => (pairs) => {
  for (const [key, value] of pairs) {
    if (value === null) map.delete(key);
    else map.set(key, value);
  }
  preview();
};

async function preview() {
  offer(button(_("Cancel"), cancel, "plain"));
  const answer = await send(withOptions(GAMES_LISTED));
  if (!answer) return;
  const { report, problem } = answer;
  if (problem) return showProblem(problem, !(problem.status < 500) && preview);
  fill(part("outcome"), tally(report));
  // biome-ignore lint/performance/useDomNodeTextContent: textContent would run the lines together
  announce(part("outcome").innerText);
  showChoices(report);
  fill(part("findings"), findings(report, part("findings").dataset.deletedUrl));
  const label = report.imported
    ? ngettext("Import %(num)s game", "Import %(num)s games", report.imported)
    : _("Import the rest");
  // Importing says yes to what the preview shows ticked, and to nothing else.
  const ticked = new Map([...report.questions.map((one) => [one.id, one.proposal]), ...answers]);
  const start = () => carryOut(withOptions(0, ticked), randomKey());
  offer(
    wayBack(_("Cancel"), !report.changes_something),
    report.changes_something && button(label, start, "primary"),
  );
}

function showChoices(report) {
  part("choices").hidden = false;
  const isSheet = SHEET_FORMATS.includes(report.format);
  const questions = allQuestions(report);
  const asksWhen = questions.some(({ option }) => option === "date");
  part("undated").hidden = !part("choices").elements.date.value && (asksWhen || !report.undated);
  part("sheet-rules").hidden = !isSheet;
  const fields = [
    ...nameFields(report, questions, meant, choosing(meant)),
    ...questionFields(questions, choosing(answers)),
  ];
  showFields(part("asked"), fields);
  part("questions").hidden = !fields.length;
  fill(part("tables"), tableChoices(report, roles, choosing(roles)));
}

async function carryOut(body, key) {
  enter("importing");
  offer();
  showOnly(null);
  part("outcome").focus();
  const { report, problem } = await send(body, key);
  enter(problem ? "previewing" : "done");
  // Another phone may have added a game since the preview, which raises a new question.
  if (problem?.code === "open_questions") return preview();
  if (problem) return showProblem(problem, () => carryOut(body, key));
  if (isPasted) keepTyped("");
  const title = ngettext("%(num)s game imported", "%(num)s games imported", report.imported);
  fill(part("outcome"), el("div", { class: "empty" }, llama("llama mascot"), el("h2", {}, title)));
  announce(title);
  offer(
    report.id && button(_("Undo import"), () => undo(report.id), "plain"),
    el("a", { class: "button primary", href: pageUrl("/nights") }, _("See the history")),
  );
}

async function begin(file) {
  isPasted = !(file instanceof File);
  for (const map of [answers, meant, roles]) map.clear();
  part("choices").reset();
  showOnly(null);
  offer();
  if (!history.state?.preview) history.pushState({ preview: true }, "");
  history.replaceState({ preview: true, isPasted }, "");
  enter("previewing");
  part("outcome").focus();
  const { maxBytes, tooLarge } = part("file").dataset;
  if (file.size > Number(maxBytes)) return showProblem({ detail: tooLarge });
  try {
    // A copy, so that what is imported is what was previewed, even if the file is edited.
    bytes = new Blob([await file.arrayBuffer()]);
  } catch {
    return showProblem({ detail: _("The file could not be opened. Choose it again.") });
  }
  if (stage === "previewing") preview();
}

async function undo(id) {
  const title = _("Undo import");
  const warning = _(
    "Its games and new players are removed. Games changed or sent by a phone since are kept.",
  );
  if (!(await confirmed(title, warning))) return;
  const { ok, data } = await write("DELETE", `/imports/${id}`, { timeout: UNDO_TIMEOUT_MS });
  if (!ok) return tell(title, data.detail);
  const counts = { removed: data.removed_games, kept: data.spared_games };
  await tell(_("The import is undone"), _("Games removed: %(removed)s. Kept: %(kept)s.", counts));
  location.reload();
}

function takeChosenFile() {
  const picker = part("file");
  if (picker.files.length) begin(picker.files[0]);
  picker.value = ""; // so that the same file, put right, can be chosen again
}

/** The typed sheet outlasts a reload of this tab, where the browser allows storage. */
function keepTyped(text) {
  if (typed.value !== text) typed.value = text;
  try {
    sessionStorage.setItem(TYPED, text);
  } catch {
    // It then lasts only as long as the page.
  }
}

function restoreTyped() {
  try {
    typed.value ||= sessionStorage.getItem(TYPED) ?? "";
  } catch {
    // Nothing can have been kept.
  }
  if (typed.value) typed.closest("details").open = true;
  if (typed.value && history.state?.isPasted) begin(new Blob([typed.value]));
  else history.replaceState(null, ""); // A chosen file does not outlast a reload.
}

restoreTyped();
typed.addEventListener("input", () => keepTyped(typed.value));
addEventListener("popstate", leavePreview);
document.querySelector(".top .back").addEventListener("click", goBack);
part("file").addEventListener("change", takeChosenFile);
takeChosenFile(); // one may have been chosen before this script arrived
part("paste").addEventListener("submit", (event) => {
  event.preventDefault();
  keepTyped(typed.value);
  begin(new Blob([typed.value]));
});
part("choices").addEventListener("change", ({ target }) => {
  // A date changes with every digit of its year, and is no mistake until it is whole.
  if (target.type === "date" && !target.validity.valid) return;
  if (part("choices").reportValidity()) preview();
});
part("choices").addEventListener("submit", (event) => event.preventDefault());
for (const control of document.querySelectorAll("[data-undo]")) {
  control.addEventListener("click", () => undo(control.dataset.undo));
}
