// Importing: choose a file, look at the preview, answer its questions, import, perhaps undo.
import { randomKey, write } from "../api.js";
import { confirmed, tell } from "../dialog.js";
import { announce, button, el, fill, llama } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { findings, nameChoices, progressBar, tally } from "./report.js";
import { upload } from "./upload.js";

const GAMES_LISTED = 20;
const UNDO_TIMEOUT_MS = 60_000;
const SHEET_FORMATS = ["csv", "tsv", "xlsx"];
const part = (id) => document.getElementById(id);
const questions = () => document.querySelectorAll("[data-question]");

const meant = new Map();
let file = null;
const isPasted = () => !(file instanceof File);
let request = new AbortController();

function showPreview(isShown) {
  part("preview").hidden = part("actions").hidden = !isShown;
  for (const other of document.querySelectorAll("[data-beside-import]")) other.hidden = isShown;
}

function showOnly(outcome) {
  fill(part("outcome"), outcome);
  part("findings").replaceChildren();
  part("names").replaceChildren();
  part("choices").hidden = part("names").hidden = true;
}

function offer(...buttons) {
  part("actions").replaceChildren(el("div", { class: "row" }, buttons));
}

function cancel() {
  request.abort();
  showPreview(false);
  (isPasted() ? part("paste").elements.sheet : part("file")).focus();
}

/** Pasted text that gave no game is still in its box, to be put right. */
function wayBack(label, hasFailed) {
  return button(hasFailed && isPasted() ? _("Edit the sheet") : label, cancel, "plain");
}

/** Resolves to the answer, or to null if a newer request has taken its place. */
async function send(extras, key) {
  request.abort();
  request = new AbortController();
  const { signal } = request;
  const chosen = [...new FormData(part("choices"))].filter(([, value]) => value);
  const players = JSON.stringify(Object.fromEntries(meant));
  const options = { ...Object.fromEntries(chosen), players, ...extras };
  const onProgress = (progress) => fill(part("outcome"), progressBar(progress));
  onProgress({ stage: "sending" });
  const answer = await upload(file, options, { key, signal, onProgress });
  return signal.aborted ? null : answer;
}

function showProblem(detail, retry) {
  fill(part("outcome"), el("p", { class: "notice error", role: "alert" }, detail));
  offer(wayBack(_("Back"), !retry), retry && button(_("Try again"), retry, "primary"));
}

function choosePlayer(written, id) {
  if (id) meant.set(written, id);
  else meant.delete(written);
  preview();
}

async function preview() {
  offer(button(_("Cancel"), cancel, "plain"));
  const answer = await send({ dry_run: true, listed: GAMES_LISTED });
  if (!answer) return;
  const { report, problem } = answer;
  if (problem) return showProblem(problem.detail, !(problem.status < 500) && preview);
  fill(part("outcome"), tally(report));
  // biome-ignore lint/performance/useDomNodeTextContent: textContent would run the lines together
  announce(part("outcome").innerText);
  part("choices").hidden = false;
  part("undated").hidden = !report.undated;
  part("sheet-rules").hidden = !SHEET_FORMATS.includes(report.format);
  for (const question of questions()) {
    if (report.questions.some(({ option }) => option === question.dataset.question)) {
      question.hidden = false;
    }
  }
  const names = nameChoices(report, meant, choosePlayer);
  fill(part("names"), names);
  part("names").hidden = !names.length;
  fill(part("findings"), findings(report));
  const label = ngettext("Import %(num)s game", "Import %(num)s games", report.imported);
  const key = randomKey();
  offer(
    wayBack(_("Cancel"), report.imported === 0),
    report.imported > 0 && button(label, () => carryOut(key), "primary"),
  );
}

async function carryOut(key) {
  offer();
  showOnly(null);
  part("outcome").focus();
  const { report, problem } = await send({ listed: 0 }, key);
  if (problem) return showProblem(problem.detail, () => carryOut(key));
  const title = ngettext("%(num)s game imported", "%(num)s games imported", report.imported);
  fill(part("outcome"), el("div", { class: "empty" }, llama("llama mascot"), el("h2", {}, title)));
  announce(title);
  offer(
    report.id && button(_("Undo import"), () => undo(report.id), "plain"),
    el("a", { class: "button primary", href: "/nights" }, _("See the history")),
  );
}

function begin(chosen) {
  file = chosen;
  meant.clear();
  part("choices").reset();
  for (const question of questions()) question.hidden = true;
  showOnly(null);
  showPreview(true);
  part("outcome").focus();
  const maxBytes = Number(part("file").dataset.maxBytes);
  if (file.size <= maxBytes) return preview();
  const megabytes = maxBytes / 2 ** 20;
  showProblem(
    _("The file is larger than %(megabytes)s MB. Split it, and import the parts.", { megabytes }),
  );
}

async function undo(id) {
  const title = _("Undo import");
  const warning = _("Its games and new players are removed. Games corrected since are kept.");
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

part("file").addEventListener("change", takeChosenFile);
takeChosenFile(); // one may have been chosen before this script arrived
part("paste").addEventListener("submit", (event) => {
  event.preventDefault();
  begin(new Blob([event.target.elements.sheet.value]));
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
