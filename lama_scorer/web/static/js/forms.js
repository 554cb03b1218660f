// Sends forms to the API as JSON. On the form:
//   data-api="METHOD /path"  the call
//   method="dialog"          with every call: until this script is there, sending then does nothing,
//                            where the default would reload the page and lose what was typed
//   data-then                "reload" (the default), or an address in which {a.b} is a field of the
//                            answer; a button may have its own
//   data-confirm             a warning to accept first; works on ordinary forms too
//   data-done                a message to show afterwards. In both, {name} is what that field shows
//   data-version             the game's version, for If-Match; also asks if the winner would change,
//                            or rounds would get other numbers
//   data-etag                for If-Match, on the form or around it. If another phone was first, the
//                            form reads its own address by GET and shows what that phone wrote
import { call, pageUrl, write } from "./api.js";
import { confirmed } from "./dialog.js";
import { afterDoubleTap, el, shield, toast } from "./dom.js";
import { bodyOf, catchUp, fieldsToSend, isEdited, savedInWords } from "./form-fields.js";
import { _, language } from "./i18n.js";
import { read, store } from "./phone-storage.js";
import { acceptsOutcome, acceptsResult } from "./winner-change.js";

const DAY_MS = 24 * 60 * 60 * 1000;

function clearErrors(form) {
  for (const notice of form.querySelectorAll(".notice.error")) notice.remove();
  for (const field of form.querySelectorAll("[aria-invalid]"))
    field.removeAttribute("aria-invalid");
}

/** Shows a message beside `field` if that is visible, and otherwise by the form's button. */
export function showError(form, text, field) {
  clearErrors(form);
  const notice = el("p", { class: "notice error", role: "alert" }, text);
  if (field) {
    field.closest("details")?.setAttribute("open", "");
    field.setAttribute("aria-invalid", "true");
    (field.closest("[data-item], .segments, .row") ?? field.closest("label") ?? field).after(
      notice,
    );
    field.focus();
  } else if (form.querySelector(".thumb")) form.querySelector(".thumb").prepend(notice);
  else form.append(notice);
  notice.scrollIntoView({ block: "nearest" });
}

function showRefusal(form, problem, sent) {
  for (const [path, [reason]] of Object.entries(problem.errors ?? {})) {
    const field = sent.get(path);
    if (field && field.type !== "hidden") return showError(form, reason, field);
  }
  showError(form, problem.detail);
}

function filledIn(form, text) {
  return text.replace(/\{(\w+)\}/g, (written, name) => {
    const field = form.elements[name];
    return field?.selectedOptions?.[0].text ?? field?.value ?? written;
  });
}

/** The next page takes this one's place in the history, so Back finds no form to send again. */
async function moveOn(form, then, answer, message = form.dataset.done) {
  if (message) store("done", filledIn(form, message));
  await afterDoubleTap();
  if (then === "reload") {
    // Firefox would fill the reloaded form with what has just been saved.
    form.reset();
    history.replaceState(history.state, "", pageUrl(location.href));
    location.reload();
  } else {
    const value = (_match, path) => path.split(".").reduce((outer, name) => outer[name], answer);
    location.replace(then.replace(/(?:\{|%7B)([\w.]+)(?:\}|%7D)/g, value));
  }
}

/** A slip in the year would otherwise go unnoticed. */
export async function acceptsDate(written) {
  const start = new Date(`${written?.split("T")[0]}T12:00`);
  if (!(start - Date.now() > DAY_MS)) return true;
  const date = start.toLocaleDateString(language === "en" ? "en-GB" : language, {
    dateStyle: "long",
  });
  const question = _("%(date)s is in the future. Is that right?", { date });
  return confirmed(_("Check the date"), question, _("Yes, keep the date"));
}

/** Asks about whatever in a request may be a slip. Resolves to whether to send it. */
async function isMeant(form, method, path, options) {
  if (!(await acceptsDate(options.body.started_at))) return false;
  if (path === "/results") return acceptsResult(options.body);
  if (!form.dataset.version) return true;
  const game = await call("GET", path.match(/^\/games\/[^/]+/)[0]);
  if (!game.ok) return true;
  form.dataset.latestVersion = game.data.version;
  // Stopping or abandoning a game says what it does to the winner in its own warning.
  if (/\/(stop|abandon)$/.test(path)) return true;
  return acceptsOutcome(game.data, method, path, options, { warnOfRenumbering: true });
}

/** Shows what another phone has edited meanwhile. Resolves to whether the page is being left. */
async function settleStaleEdit(form, then, problem) {
  const [method, path] = form.dataset.api.split(" ");
  if (method === "DELETE") {
    moveOn(form, "reload", null, problem.detail);
    return true;
  }
  const latest = await call("GET", path);
  if (!latest.ok) return showError(form, latest.data.detail);
  const theirs = catchUp(form, latest.data);
  form.closest("[data-etag]").dataset.etag = latest.headers.get("ETag").match(/"(.*)"/)[1];
  // A PATCH of other fields than theirs overwrites nothing.
  const ours = fieldsToSend(form, method);
  if (!theirs.some((field) => ours.has(field.name))) return send(form, then);
  showError(form, [
    _("Not saved: another phone has written this meanwhile."),
    theirs.map((field) => el("strong", { class: "their-words" }, savedInWords(field))),
    _("What you typed is still here. Save again to use it."),
  ]);
  return false;
}

/** Resolves to whether the page is being left. */
async function send(form, then) {
  const [method, path] = form.dataset.api.split(" ");
  const sent = fieldsToSend(form, method);
  const etag = form.closest("[data-etag]")?.dataset.etag;
  const options = { body: bodyOf(sent), version: form.dataset.version ?? etag };
  if (!(await isMeant(form, method, path, options))) return false;
  const answer = await write(method, path, options);
  if (answer.ok) {
    moveOn(form, then, answer.data);
    return true;
  }
  if (answer.status === 412 && etag) return settleStaleEdit(form, then, answer.data);
  // A page may know how to go on without the server.
  const unreachable = new CustomEvent("unreachable", { cancelable: true });
  if (answer.unreachable && !form.dispatchEvent(unreachable)) return true;
  showRefusal(form, answer.data, sent);
  // Having been told that the game has moved on, the player may insist.
  if (answer.status === 412) form.dataset.version = form.dataset.latestVersion;
  return false;
}

async function submit(event) {
  const form = event.target;
  if (event.defaultPrevented || !(form.dataset.api || form.dataset.confirm)) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const pressed = event.submitter ?? form.querySelector("button");
  const { api, confirm, then = "reload" } = { ...form.dataset, ...pressed.dataset };
  if (!confirm) shield(pressed);
  if (!confirm || (await confirmed(pressed.textContent.trim(), filledIn(form, confirm)))) {
    // The form stays busy until the next page is there, or a second tap would send it again.
    if (!api || (await send(form, then))) {
      form.dispatchEvent(new Event("sent", { bubbles: true }));
      if (!api) afterDoubleTap().then(() => form.submit());
      return;
    }
  }
  form.ariaBusy = null;
}

export function hasEdits() {
  return [...document.querySelectorAll("input, select, textarea")].some(isEdited);
}

export function sendFormsToApi() {
  document.addEventListener("submit", submit);
  addEventListener("pageshow", () => {
    for (const form of document.forms) form.ariaBusy = null;
  });
  if (read("done")) toast(read("done"));
  store("done", null);
}
