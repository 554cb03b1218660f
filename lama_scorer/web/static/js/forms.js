// Sends forms to the API as JSON. On the form:
//   data-api="METHOD /path"  the call
//   method="dialog"          with every call: until this script is there, sending then does nothing,
//                            where the default would reload the page and lose what was typed
//   data-then                "reload" (the default), or an address in which {a.b} is a field of the answer
//   data-confirm             a warning to accept first; works on ordinary forms too
//   data-done                a message to show after the reload
//   data-version             the game's version, for If-Match; also asks if the winner would change
// A field's name is its dotted path in the body, and a name ending in [] collects a list.
// A field with data-if-changed is sent only if it was edited.
import { call, write } from "./api.js";
import { confirmed } from "./dialog.js";
import { el, toast } from "./dom.js";
import { acceptsOutcome } from "./winner-change.js";

const DONE_MARK = "#done";

function fieldValue(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.type === "number") return field.value === "" ? undefined : Number(field.value);
  if ("localTimezone" in field.dataset) return Intl.DateTimeFormat().resolvedOptions().timeZone;
  return field.value;
}

function isSent(field) {
  if (!field.name || field.disabled || (field.type === "radio" && !field.checked)) return false;
  return !("ifChanged" in field.dataset && field.value === field.defaultValue);
}

function bodyOf(form) {
  const body = {};
  for (const field of [...form.elements].filter(isSent)) {
    const path = field.name.replace("[]", "").split(".");
    const last = path.pop();
    let holder = body;
    for (const name of path) {
      holder[name] ??= {};
      holder = holder[name];
    }
    const value = fieldValue(field);
    holder[last] = field.name.endsWith("[]") ? [...(holder[last] ?? []), value] : value;
  }
  return body;
}

export function showError(form, text) {
  form.querySelector(".notice.error")?.remove();
  const notice = el("p", { class: "notice error", role: "alert" }, text);
  const actions = form.querySelector(".thumb");
  if (actions) actions.prepend(notice);
  else form.append(notice);
  notice.scrollIntoView({ block: "nearest" });
}

function moveOn(form, answer) {
  const then = form.dataset.then ?? "reload";
  if (then !== "reload") {
    const read = (_match, path) => path.split(".").reduce((outer, name) => outer[name], answer);
    location.assign(then.replace(/\{([\w.]+)\}/g, read));
    return;
  }
  if (form.dataset.done) history.replaceState(null, "", DONE_MARK);
  location.reload();
}

async function send(form) {
  const [method, path] = form.dataset.api.split(" ");
  const options = { body: bodyOf(form), version: form.dataset.version };
  if (options.version) {
    const game = await call("GET", path.match(/^\/games\/[^/]+/)[0]);
    // Stopping or abandoning a game says what it does to the winner in its own warning.
    const mayAsk = game.ok && !/\/(stop|abandon)$/.test(path);
    if (mayAsk && !(await acceptsOutcome(game.data, method, path, options))) return;
    if (game.ok) form.dataset.latestVersion = game.data.version;
  }
  const answer = await write(method, path, options);
  if (answer.ok) return moveOn(form, answer.data);
  showError(form, answer.data.detail);
  // Having been told that the game has moved on, the player may insist.
  if (answer.status === 412) form.dataset.version = form.dataset.latestVersion;
}

async function submit(event) {
  const form = event.target;
  if (event.defaultPrevented || !(form.dataset.api || form.dataset.confirm)) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const label = (event.submitter ?? form.querySelector("button")).textContent.trim();
  if (!form.dataset.confirm || (await confirmed(label, form.dataset.confirm))) {
    if (form.dataset.api) await send(form);
    else form.submit();
  }
  form.ariaBusy = null;
}

export function sendFormsToApi() {
  document.addEventListener("submit", submit);
  if (location.hash !== DONE_MARK) return;
  history.replaceState(null, "", location.pathname + location.search);
  const form = document.querySelector("[data-done]");
  if (form) toast(form.dataset.done);
}
