// Works out which night a game belongs to, and who has won how often that night.
import { nameKey } from "./names.js";

const DAY_TURNS_AT_HOUR = 6;

/** What a clock in `timeZone` shows at an instant, as a date in UTC. By default, the phone's zone. */
export function wallClock(instant, timeZone) {
  const units = ["year", "month", "day", "hour", "minute"];
  const numeric = Object.fromEntries(units.map((unit) => [unit, "numeric"]));
  const format = new Intl.DateTimeFormat("en", { ...numeric, hourCycle: "h23", timeZone });
  const parts = format.formatToParts(instant).map(({ type, value }) => [type, Number(value)]);
  const { year, month, day, hour, minute } = Object.fromEntries(parts);
  return new Date(Date.UTC(year, month - 1, day, hour, minute));
}

/** The instant at which a clock in `timeZone` shows `written`, such as "2026-03-06T19:00". */
export function instantOf(written, timeZone) {
  const shown = Date.parse(`${written}Z`);
  const corrected = (guess) => guess + (shown - wallClock(guess, timeZone));
  // The first correction may have used the offset from the other side of a change of the clocks.
  return new Date(corrected(corrected(shown)));
}

export function nightOf(instant, timeZone) {
  const date = wallClock(instant, timeZone);
  date.setUTCHours(date.getUTCHours() - DAY_TURNS_AT_HOUR);
  return date.toISOString().slice(0, 10);
}

export function inOrderOfPlay(one, other) {
  const apart = Date.parse(one.started_at) - Date.parse(other.started_at);
  return apart || one.id.localeCompare(other.id);
}

/** `{number, wins}`: which game of its night and table this is, and `[name, count]` up to it. */
export function tallyAt(game, games) {
  const isEarlier = (other) =>
    other.id !== game.id &&
    other.night === game.night &&
    (other.table ?? null) === (game.table ?? null) &&
    other.status !== "abandoned" &&
    !other.deleted &&
    inOrderOfPlay(other, game) < 0;
  const played = [...games.filter(isEarlier).sort(inOrderOfPlay), game];
  return { number: played.length, wins: winsIn(played) };
}

/** `[name, count]` for each winner, the most wins first. */
export function winsIn(games) {
  // Wins are counted by name, because a new player's id may differ from game to game until they are saved.
  const wins = new Map();
  for (const { players, winners } of games) {
    for (const { name } of players.filter(({ id }) => winners.includes(id)))
      wins.set(nameKey(name), [name, (wins.get(nameKey(name))?.[1] ?? 0) + 1]);
  }
  return [...wins.values()].sort((a, b) => b[1] - a[1]);
}
