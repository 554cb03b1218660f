// Bringing the phone's own games into a group. They go only when a player has said so.
import { randomKey } from "../api.js";
import { ask } from "../dialog.js";
import { el } from "../dom.js";
import { nameKey } from "../game/names.js";
import { nightOf } from "../game/nights.js";
import { changeQueue, isOwn, savedGames } from "../game/sync/games.js";
import { withPlayerIds } from "../game/sync/queue.js";
import { sendWaiting } from "../game/sync/sending.js";
import { _, ngettext } from "../i18n.js";
import { read, store } from "../phone-storage.js";

/** Somebody who is new to the group needs a name that nobody there has. */
function freeName(name, taken) {
  const isTaken = (some) => taken.some((other) => nameKey(other) === nameKey(some));
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${name} ${number}`;
  return free;
}

/** For each name in the games, a list of who it may be, and `chosen()`, which is `{id, name}`. */
function questionsAbout(games, group) {
  const players = games.flatMap((game) => game.players);
  const names = new Map(players.map(({ name }) => [nameKey(name), name]));
  const members = group.players.map((player) => player.name);
  const question = ([key, name]) => {
    const namesake = group.players.findIndex((player) => nameKey(player.name) === key);
    const newName = namesake < 0 ? name : freeName(name, [...members, ...names.values()]);
    const people = [{ id: randomKey(), name: newName }, ...group.players];
    const labels = [_("New player: %(name)s", { name: newName }), ...members];
    const list = el(
      "select",
      {},
      labels.map((label) => el("option", {}, label)),
    );
    list.selectedIndex = namesake + 1;
    return [key, { name, list, chosen: () => people[list.selectedIndex] }];
  };
  return new Map([...names].map(question));
}

function moveIntoGroup({ id, players }, group, whoIs) {
  const newIds = Object.fromEntries(players.map((player) => [player.id, whoIs(player).id]));
  changeQueue(id, ([start, ...rest]) => {
    const game = {
      ...start.game,
      night: nightOf(new Date(start.game.started_at), group.timezone),
      players: start.game.players.map((player) => ({ ...player, name: whoIs(player).name })),
    };
    return withPlayerIds([{ ...start, game, group: group.id }, ...rest], newIds);
  });
  store(`entry:${id}`, withPlayerIds(read(`entry:${id}`), newIds));
}

/** Resolves to whether the games are now waiting for the group. */
export async function bringOwnGames(group) {
  const games = savedGames(null);
  const questions = questionsAbout(games, group);
  const whoIs = ({ name }) => questions.get(nameKey(name)).chosen();
  const seatsOneTwice = ({ players }) => new Set(players.map(whoIs)).size < players.length;
  const fields = [...questions.values()].map(({ name, list }) =>
    el("label", {}, _("Who is %(name)s in the group?", { name }), list),
  );
  const text = ngettext(
    "This phone has %(num)s game of its own. Everybody in the group will see it.",
    "This phone has %(num)s games of its own. Everybody in the group will see them.",
    games.length,
  );
  const clash = _("Two who played in the same game cannot be the same player.");
  do {
    const isAgreed = await ask({
      title: _("Bring your games to %(group)s?", { group: group.name }),
      body: [
        el("p", {}, text),
        games.some(seatsOneTwice) && el("p", { class: "notice error", role: "alert" }, clash),
        group.players.length > 0 && el("div", { class: "fields" }, fields),
      ],
      choices: [{ label: _("Bring the games"), value: true, kind: "primary" }],
      dismiss: _("No, keep them on this phone"),
    });
    if (!isAgreed) return false;
  } while (games.some(seatsOneTwice));
  // Another tab may have brought or deleted some meanwhile.
  for (const game of games) if (isOwn(game.id)) moveIntoGroup(game, group, whoIs);
  sendWaiting();
  return true;
}

let isAsking = false;

/** Asks once for each group that the phone may score in. Later there is a button for it. */
export async function offerToBring(group) {
  const mayBring = group && group.role !== "viewer" && !read(`asked-to-bring:${group.id}`);
  if (isAsking || !mayBring || !savedGames(null).length) return;
  isAsking = true;
  await bringOwnGames(group);
  store(`asked-to-bring:${group.id}`, true);
  isAsking = false;
}
