// Questions before a save that may be a slip: it changes the winner, gives rounds other numbers,
// or adds a finished game in which nobody reached the finish.
import { call } from "./api.js";
import { ask, confirmed, tell } from "./dialog.js";
import { el, playerName } from "./dom.js";
import { _, listed } from "./i18n.js";

function verdict(game) {
  if (game.status === "active") return _("Still being played");
  const winners = game.players.filter((player) => game.winners.includes(player.id));
  return winners.length ? listed(winners.map((player) => player.name)) : _("Nobody");
}

function comparison(before, after) {
  const totalIn = (game, id) => game.players.find((player) => player.id === id)?.total ?? "–";
  const players = new Map([...before.players, ...after.players].map((one) => [one.id, one]));
  const line = (label, was, becomes) =>
    el("tr", {}, el("th", { scope: "row" }, label), el("td", {}, was), el("td", {}, becomes));
  const headings = [_("Now"), _("After the change")].map((text) => el("th", {}, text));
  return el(
    "table",
    { class: "comparison" },
    el("thead", {}, el("tr", {}, el("td"), headings)),
    el(
      "tbody",
      {},
      line(_("Winner"), verdict(before), el("strong", {}, verdict(after))),
      [...players].map(([id, one]) =>
        line(playerName(one), totalIn(before, id), totalIn(after, id)),
      ),
    ),
  );
}

/** The number of the first round that a change takes out or puts in before later ones. */
function firstRenumbered(before, after) {
  const hasMoved = ({ id, number }) =>
    after.rounds.some((round) => round.id === id && round.number !== number);
  const moved = before.rounds.find(hasMoved);
  return moved && moved.number - (after.rounds.length < before.rounds.length ? 1 : 0);
}

function acceptsRenumbering(game, changed, number) {
  const text =
    changed.rounds.length < game.rounds.length
      ? _("Round %(number)s is taken out, and the later rounds move up.", { number })
      : _("A round comes back as round %(number)s, and the later rounds move down.", { number });
  return ask({
    title: _("The rounds get new numbers"),
    body: [el("p", {}, text), comparison(game, changed)],
    choices: [{ label: _("Save the change"), value: true, kind: "primary" }],
  });
}

/**
 * Tries a change to a game without saving it, and asks first if it would change who wins.
 * Resolves to whether to go on. If the trial is refused, so is the change,
 * which then says why.
 */
export async function acceptsOutcome(game, method, path, options, { warnOfRenumbering } = {}) {
  const trial = await call(method, `${path}?dry_run=true`, options);
  if (trial.unreachable) return tell(_("Not saved"), trial.data.detail);
  if (!trial.ok) return true;
  const number = warnOfRenumbering && firstRenumbered(game, trial.data);
  return number ? acceptsRenumbering(game, trial.data, number) : acceptsChange(game, trial.data);
}

/** Resolves to whether a game may become `changed`, and asks if that changes who wins. */
export async function acceptsChange(game, changed) {
  if (verdict(changed) === verdict(game)) return true;
  const uncounted = changed.rounds.find((round) => !round.counted);
  const note =
    uncounted && _("From round %(number)s on, rounds are kept but no longer count.", uncounted);
  return ask({
    title: _("This changes the winner"),
    body: [comparison(game, changed), note && el("p", {}, note)],
    choices: [{ label: _("Save the change"), value: true, kind: "primary" }],
  });
}

/** Resolves to whether to add a finished game. A 4 typed for a 44 would crown the wrong player. */
export async function acceptsResult(body) {
  const trial = await call("POST", "/results?dry_run=true", { body });
  if (trial.unreachable) return tell(_("Not saved"), trial.data.detail);
  if (!trial.ok) return true;
  const finish = trial.data.house_rules.finish_at;
  const highest = Math.max(...trial.data.players.map((player) => player.total));
  if (highest >= finish) return true;
  const text = _("A game ends at %(finish)s points, but the highest total here is %(highest)s.", {
    finish,
    highest,
  });
  return confirmed(_("Nobody reached the finish"), text, _("Yes, we stopped early"));
}
