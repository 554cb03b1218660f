// The offline page. Its address says what it shows: #game=<id>, #new, #rules[=<id>], or the overview.
import { fill } from "../dom.js";
import { acceptsDate } from "../forms.js";
import { clearForm, form, offerPlayers, opening } from "../game/entry/setup.js";
import { seatedIn } from "../game/lookup.js";
import { nameKey } from "../game/names.js";
import { sendSoon } from "../game/sync/connection.js";
import { groupOf, isOffline, newGame, savedGame, startOffline } from "../game/sync/games.js";
import { chooseGroup, refreshGroup, storedGroup, storedGroups } from "../game/sync/group.js";
import { OFFLINE_PAGE, offlinePlace } from "../game/sync/offline-links.js";
import { gamesOnPhone } from "../game/sync/rematch.js";
import { changed, onChange, state } from "../game/sync/state.js";
import { installForOffline } from "../offline/install.js";
import { showOverview } from "../offline/overview.js";
import { showRules } from "../rules/pocket.js";
import { runTable } from "./table.js";

const part = (id) => document.getElementById(id);
const place = () => new URLSearchParams(location.hash.slice(1));

/** A service worker shows this page in the stead of others, whose address it then has. */
function takeOverAddress() {
  const { pathname, search, hash } = location;
  const query = new URLSearchParams(search);
  if (query.has("group") && storedGroup(query.get("group"))) chooseGroup(query.get("group"));
  const place = hash || (offlinePlace(location) ?? "");
  if (pathname !== OFFLINE_PAGE) history.replaceState(null, "", OFFLINE_PAGE + place);
}

function useGroup(id) {
  if (id) document.documentElement.dataset.group = id;
}

function switchGroup(id) {
  chooseGroup(id);
  useGroup(id);
  refreshedAfter = null;
  pollNow();
  changed();
}

function chosenId() {
  const id = place().get("game");
  useGroup(groupOf(id));
  return id;
}

function latestGame() {
  const isPast = (game) => !game.deleted && Date.parse(game.started_at) <= Date.now();
  return gamesOnPhone().findLast(isPast);
}

/** The group's players, and the new names in offline games. */
function offerKnownPlayers() {
  const offline = gamesOnPhone().filter(({ id }) => isOffline(id));
  const newcomers = offline.flatMap((game) => game.players);
  const regulars = storedGroup()?.players.filter((player) => !player.archived) ?? [];
  const byName = new Map([...newcomers, ...regulars].map((some) => [nameKey(some.name), some]));
  const players = [...byName.values()].sort((one, other) => one.name.localeCompare(other.name));
  const last = seatedIn(latestGame() ?? { players: [] }).map((player) => player.name);
  offerPlayers(players, last);
}

function prepareForm() {
  const [group, last] = [storedGroup(), latestGame()];
  fill(part("setup-group"), group?.name);
  part("setup-group").hidden = storedGroups().length < 2;
  clearForm();
  offerKnownPlayers();
  if (last) form.elements.edition.value = last.edition;
  const habits = last && isOffline(last.id) ? last.house_rules : group?.house_rules;
  for (const [name, value] of Object.entries(habits ?? {})) {
    const field = form.elements[`house_rules.${name}`];
    if (field) field[field.type === "checkbox" ? "checked" : "value"] = value;
  }
  form.dispatchEvent(new Event("input"));
}

async function startGame(event) {
  if (event.defaultPrevented) return;
  event.preventDefault();
  if (!(await acceptsDate(form.elements.started_at.value))) return;
  // After a double tap, the form has been left already.
  if (!place().has("new")) return;
  const group = storedGroup();
  location.replace(`#game=${startOffline(newGame(group, opening()), group?.id)}`);
  sendSoon();
}

function prepareRules() {
  const game = savedGame(place().get("rules"));
  const group = storedGroup();
  part("pocket-rules").querySelector(".back").href = game ? `#game=${game.id}` : "#";
  const houseRules = game?.house_rules ?? group?.house_rules;
  showRules({ edition: game?.edition, houseRules, houseRulings: group?.houseRulings });
}

let shownScreen = null;

function render() {
  const named = place().has("new") ? "setup" : place().has("rules") && "pocket-rules";
  const screen = state.id ? "table" : named || "overview";
  for (const id of ["overview", "setup", "pocket-rules"]) part(id).hidden = id !== screen;
  const [games, rules] = document.querySelectorAll(".tabs a");
  rules.href = `#rules=${state.id ?? place().get("rules") ?? ""}`;
  games.ariaCurrent = screen === "pocket-rules" ? null : "true";
  rules.ariaCurrent = screen === "pocket-rules" ? "true" : null;
  part("home-tab").hidden = state.connection === "lost";
  if (screen === "overview") showOverview(switchGroup);
  if (screen === shownScreen) return;
  if (screen === "setup") prepareForm();
  if (screen === "pocket-rules") prepareRules();
  if (shownScreen && screen !== "table") part(screen).querySelector("h1").focus();
  shownScreen = screen;
  scrollTo(0, 0);
}

let refreshedAfter = null;

/** Once each time that the server is back. */
async function afterPoll() {
  if (refreshedAfter === state.lostAt) return;
  refreshedAfter = state.lostAt;
  await refreshGroup();
  useGroup(storedGroup()?.id);
  if (shownScreen === "setup") offerKnownPlayers();
  if (shownScreen === "pocket-rules") prepareRules();
  changed();
}

takeOverAddress();
useGroup(storedGroup()?.id);
part("open-setup").addEventListener("click", () => location.assign("#new"));
form.addEventListener("submit", startGame);
const pollNow = runTable({ chosenId, afterPoll });
onChange(render);
changed();
installForOffline();
