// A club night: tick who is here, draw the tables, and start a game at each.
import { call, pageUrl, write } from "../api.js";
import { confirmed } from "../dialog.js";
import { afterDoubleTap, byId, el, fill } from "../dom.js";
import { showError } from "../forms.js";
import { _, listed } from "../i18n.js";
import { read, store } from "../phone-storage.js";

const [attendance, drawn, newcomers] = ["attendance", "drawn", "newcomers"].map(byId);
const boxes = () => [...attendance.querySelectorAll("[name=players]")];
const ticked = () => boxes().filter((box) => box.checked);
const folded = (name) => name.normalize("NFKC").toLowerCase();
let unstarted = [];
let hasBegunStarting = false;

function countTicks() {
  const count = ticked().length;
  byId("draw").textContent = count ? _("Draw tables for %(count)s", { count }) : _("Draw tables");
}

function tick(written) {
  const names = written.map((name) => name.trim().replace(/\s+/g, " "));
  for (const name of names.filter(Boolean)) {
    const known = boxes().find((box) => folded(box.value) === folded(name));
    const box = known ?? el("input", { type: "checkbox", name: "players", value: name });
    if (!known) byId("people").append(el("label", {}, box, el("span", {}, name)));
    box.checked = true;
  }
  countTicks();
}

function tickNewcomers() {
  // In a list of lines, "Hansen, Kari" is one name.
  const typed = newcomers.value.trim();
  tick(typed.split(typed.includes("\n") ? "\n" : ","));
  newcomers.value = "";
}

/** Offers the sizes that the edition allows, and chooses the one that this phone drew with last. */
function offerTableSizes() {
  const most = Number(attendance.querySelector("[name=edition]:checked").dataset.most);
  const sizes = attendance.elements.table_size;
  for (const size of sizes) size.parentNode.hidden = Number(size.value) > most;
  sizes.value = Math.min(read("table-size") ?? most, most);
}

function noteChoice({ target }) {
  if (target.name === "table_size") store("table-size", Number(target.value));
  offerTableSizes();
  countTicks();
}

/** The address may hold names from the new-game page, which must not be ticked a second time. */
async function startAfresh() {
  await afterDoubleTap();
  location.replace(pageUrl(location.pathname));
}

function showOnly(form) {
  for (const other of [attendance, drawn]) other.hidden = other !== form;
  scrollTo(0, 0);
}

function tableCard({ table, players }) {
  const nameOf = (name) =>
    boxes()
      .find((box) => box.value === name)
      ?.parentNode.querySelector(".player-name");
  const seats = players.map((name) => el("li", {}, nameOf(name)?.cloneNode(true) ?? name));
  const title = el("h3", {}, _("Table %(number)s", { number: table }));
  return el("section", { class: "panel" }, title, el("ol", {}, seats));
}

async function draw(form) {
  tickNewcomers();
  const players = ticked().map((box) => box.value);
  const { edition, table_size: size } = attendance.elements;
  const body = { players, edition: edition.value, table_size: Number(size.value) };
  const answer = await call("POST", "/tonight/draw", { body });
  if (!answer.ok) return showError(form, answer.data.detail);
  unstarted = answer.data.items;
  fill(byId("tables"), unstarted.map(tableCard));
  for (const notice of document.querySelectorAll("form .notice.error")) notice.remove();
  showOnly(drawn);
  drawn.querySelector("h2").focus();
}

/** Another phone may have started tables since this page was opened. */
async function acceptsThoseStillPlaying() {
  const answer = await call("GET", "/tonight");
  if (!answer.ok) return true;
  const { games, next_tables: seatedAt } = answer.data;
  const wanted = unstarted.flatMap((table) => table.players.map(folded));
  const playing = games
    .flatMap((game) => game.players.filter((player) => seatedAt[player.id] === game.id))
    .filter((player) => wanted.includes(folded(player.name)));
  if (!playing.length) return true;
  const names = listed(playing.map((player) => player.name));
  const text = _("Still in a game that has not ended: %(names)s.", { names });
  return confirmed(_("Start the games"), text, _("Start all the same"));
}

/** After a lost answer, another tap starts just the tables that are missing. */
async function start(form) {
  if (!hasBegunStarting && !(await acceptsThoseStillPlaying())) return;
  hasBegunStarting = byId("draw-again").disabled = true;
  while (unstarted.length) {
    const body = { ...unstarted[0], edition: attendance.elements.edition.value };
    const answer = await write("POST", "/games", { body });
    if (!answer.ok) return showError(form, answer.data.detail);
    unstarted.shift();
  }
  await startAfresh();
}

/** Runs only one action at a time, so that a double tap acts once. */
function whenIdle(form, act) {
  return async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    await act(form);
    form.ariaBusy = null;
  };
}

attendance.addEventListener("submit", whenIdle(attendance, draw));
attendance.addEventListener("change", noteChoice);
drawn.addEventListener("submit", whenIdle(drawn, start));
byId("draw-again").addEventListener("click", whenIdle(drawn, draw));
byId("change-people").addEventListener("click", () =>
  hasBegunStarting ? startAfresh() : showOnly(attendance),
);
byId("add-newcomers").addEventListener("click", tickNewcomers);
byId("tick-all")?.addEventListener("click", () => {
  for (const box of boxes()) box.checked ||= !box.parentNode.querySelector(".badge");
  countTicks();
});
tick(new URLSearchParams(location.search).getAll("name"));
offerTableSizes();
byId("draw").disabled = false;
