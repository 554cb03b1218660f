// What a phone needs of its group to play without the server: names, habits and house rulings.
import { call } from "../../api.js";
import { namesAfter, read, store } from "../../phone-storage.js";
import { forget, forgetOldGames, gameOnServer, queueOf, remember, savedGames } from "./games.js";

const RECENT_GAMES = 20;
const pageGroup = () => document.documentElement.dataset.group;

/** `{id, name, timezone, house_rules, role, players, houseRulings}`, or null. */
export const storedGroup = (id = pageGroup() ?? read("current-group")) => read(`group:${id}`);
export const storedGroups = () => namesAfter("group:").map((id) => storedGroup(id));
export const chooseGroup = (id) => store("current-group", id);

/** Removes a group from the phone. Its waiting requests stay, in case the phone joins again. */
export function forgetGroup(id) {
  for (const game of savedGames(id)) if (!queueOf(game.id).length) forget(game.id);
  for (const part of ["group", "seen-after", "asked-to-bring"]) store(`${part}:${id}`, null);
  if (read("current-group") === id) chooseGroup(storedGroups()[0]?.id ?? null);
}

async function allItems(path, group, cursor = "") {
  const page = await call("GET", `${path}?limit=100${cursor}`, { group });
  if (!page.ok || !page.data.next) return page.ok && page.data.items;
  const later = await allItems(path, group, `&cursor=${encodeURIComponent(page.data.next)}`);
  return later && [...page.data.items, ...later];
}

/** Stores the group's latest games, or those of one night. Resolves to whether it could. */
export async function refreshGames(group, night) {
  const settled = savedGames(group).filter(({ id, deleted }) => !deleted && !queueOf(id).length);
  const query = night ? `since=${night}&until=${night}&limit=50` : `limit=${RECENT_GAMES}`;
  const answer = await call("GET", `/games?${query}`, { group });
  if (!answer.ok) return false;
  const { items, next } = answer.data;
  for (const game of items) {
    const known = gameOnServer(game.id);
    // A draft changes without a new version, and a poll may have brought a later one.
    const latest = known?.version === game.version ? { ...game, draft: known.draft } : game;
    if (JSON.stringify(latest) !== JSON.stringify(known)) remember(latest, group);
  }
  const wouldBeListed = (game) =>
    (!night || game.night === night) && (!next || game.night > items.at(-1).night);
  for (const { id } of settled.filter(wouldBeListed)) {
    const isGone = !items.some((game) => game.id === id);
    if (isGone && !queueOf(id).length && !read(`entry:${id}`)) store(`game:${id}`, null);
  }
  if (!night) store(`seen-after:${group}`, next ? items.at(-1).night : "");
  return true;
}

/** Whether the phone has all of a night's games, as far as it knew at its last visit. */
export function hasSeenWhole(group, night) {
  // A phone knows its group without any games if it left the page before they came.
  const seenAfter = read(`seen-after:${group}`);
  return seenAfter !== null && night > seenAfter;
}

/** Resolves to whether the phone now knows the page's group. */
export async function refreshGroup() {
  const answer = await call("GET", "/group");
  if (!answer.ok) return Boolean(storedGroup());
  const { id, name, timezone, house_rules, role } = answer.data;
  forgetOldGames();
  const [players, houseRulings] = await Promise.all([
    allItems("/players", id),
    allItems("/house-rulings", id),
    refreshGames(id),
  ]);
  if (!players || !houseRulings) return Boolean(storedGroup(id));
  store(`group:${id}`, { id, name, timezone, house_rules, role, players, houseRulings });
  chooseGroup(id);
  return true;
}
