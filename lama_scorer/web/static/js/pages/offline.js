// The offline page, which is also the static site. Its address says what it shows: #game=<id>, #new,
// #rules[=<id>], #history[=<how many nights>], or the overview, for which #own chooses the own games.
import { byId, fill } from "../dom.js";
import { acceptsDate } from "../forms.js";
import { clearForm, form, gameFromForm, offerPlayers } from "../game/entry/setup.js";
import { seatedIn } from "../game/lookup.js";
import { nameKey } from "../game/names.js";
import {
  groupOf,
  isOffline,
  isOwn,
  newGame,
  ownIds,
  savedGame,
  startOffline,
} from "../game/sync/games.js";
import { chooseGroup, refreshGroup, storedGroup, storedGroups } from "../game/sync/group.js";
import { OFFLINE_PAGE, offlinePlace } from "../game/sync/offline-links.js";
import { gamesOnPhone } from "../game/sync/rematch.js";
import { changed, isAlone, onChange, sendSoon, state } from "../game/sync/state.js";
import { offerToBring } from "../offline/bringing.js";
import { showHistory } from "../offline/history.js";
import { installForOffline } from "../offline/install.js";
import { showOverview } from "../offline/overview.js";
import { showOwnGamesPanel } from "../offline/own-games.js";
import { runSite } from "../offline/site.js";
import { askForLastingStorage, site } from "../phone-storage.js";
import { showRules } from "../rules/offline.js";
import { allowEditing } from "./editing.js";
import { runTable } from "./table.js";

const SCREENS = { new: "setup", rules: "offline-rules", history: "history" };
const place = () => new URLSearchParams(location.hash.slice(1));

/** A service worker shows this page in place of another, so the address must be put right. */
function takeOverAddress() {
  const { pathname, search, hash } = location;
  const query = new URLSearchParams(search);
  if (query.has("group") && storedGroup(query.get("group"))) chooseGroup(query.get("group"));
  if (hash === "#own") chooseGroup(null);
  const place = hash === "#own" ? "" : hash || (offlinePlace(location) ?? "");
  if (pathname !== OFFLINE_PAGE || place !== hash)
    history.replaceState(null, "", OFFLINE_PAGE + place);
}

function useGroup(id) {
  if (id) document.documentElement.dataset.group = id;
  else delete document.documentElement.dataset.group;
}

/** Null stands for the phone's own games. */
function switchGroup(id) {
  chooseGroup(id);
  useGroup(id);
  refreshedAfter = null;
  pollNow();
  changed();
}

function chosenId() {
  const id = place().get("game");
  if (isOwn(id)) {
    chooseGroup(null);
    useGroup(null);
  } else useGroup(groupOf(id) ?? storedGroup()?.id);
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
  fill(byId("setup-group"), group?.name);
  byId("setup-group").hidden = !group || (storedGroups().length < 2 && !ownIds().length);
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
  if (!group && !ownIds().length) askForLastingStorage();
  location.replace(`#game=${startOffline(newGame(group, gameFromForm()), group?.id)}`);
  sendSoon();
}

function prepareRules() {
  const game = savedGame(place().get("rules"));
  const group = storedGroup();
  byId("offline-rules").querySelector(".back").href = game ? `#game=${game.id}` : "#";
  const houseRules = game?.house_rules ?? group?.house_rules;
  const { houseRulings, timezone: timeZone } = group ?? {};
  showRules({ edition: game?.edition, houseRules, houseRulings, timeZone });
}

function showTabs(current) {
  for (const name of ["games", "rules", "history"])
    byId(`${name}-tab`).ariaCurrent = name === current ? "true" : null;
  byId("rules-tab").href = `#rules=${state.id ?? place().get("rules") ?? ""}`;
  if (!site) byId("home-tab").hidden = isAlone() || state.connection === "lost";
}

let shownScreen = null;

function render() {
  const named = Object.keys(SCREENS).find((name) => place().has(name));
  const screen = state.id ? "table" : (SCREENS[named] ?? "overview");
  for (const id of ["overview", ...Object.values(SCREENS)]) byId(id).hidden = id !== screen;
  showTabs(["offline-rules", "history"].includes(screen) ? named : "games");
  byId("own-games").hidden = !isAlone() || !["overview", "history"].includes(screen);
  if (!byId("own-games").hidden) showOwnGamesPanel(switchGroup);
  if (screen === "overview") showOverview(switchGroup);
  if (screen === "history") showHistory(Number(place().get("history")), switchGroup);
  if (screen === shownScreen) return;
  if (screen === "setup") prepareForm();
  if (screen === "offline-rules") prepareRules();
  if (shownScreen && screen !== "table") byId(screen).querySelector("h1").focus();
  shownScreen = screen;
  scrollTo(0, 0);
}

let refreshedAfter = null;

/** Refreshes the group once each time that the connection comes back. */
async function afterPoll() {
  if (refreshedAfter === state.lostAt) return;
  refreshedAfter = state.lostAt;
  await refreshGroup();
  useGroup(storedGroup()?.id);
  if (!state.id) offerToBring(storedGroup()).then(changed);
  if (shownScreen === "setup") offerKnownPlayers();
  if (shownScreen === "offline-rules") prepareRules();
  changed();
}

if (!site) takeOverAddress();
byId("open-setup").addEventListener("click", () => location.assign("#new"));
form.addEventListener("submit", startGame);
const pollNow = runTable({ chosenId, afterPoll });
allowEditing();
onChange(render);
changed();
if (site) runSite(() => shownScreen === "overview");
else installForOffline();
// The phone may hold a key all the same, if it has been on no other page since it joined.
if (!site && !storedGroups().length) refreshGroup().then(changed);
