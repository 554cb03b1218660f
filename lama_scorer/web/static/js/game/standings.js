// The standings and the finish, on a phone and on the table display.
import { el, llama } from "../dom.js";
import { _ } from "../i18n.js";
import { handIn, scoreHand, tablesOf, totalBefore } from "./lookup.js";
import { correctionAdvice, pileOf, starterLine, tokenAdvice, winnersLine } from "./words.js";

const CLOSE_TO_FINISH = 0.75;
const CONFETTI_COLOURS = ["1", "4", "2", "5", "3", "6", "pink", "4", "lama", "5"];

function noteOn(game, player, before) {
  if (player.presence === "left") return _("has left");
  if (player.presence === "too_late") return _("joined after the finish");
  if (before !== undefined && game.status === "active")
    return correctionAdvice(tablesOf(game), before, player.total);
  const hand = handIn(game.rounds.at(-1), player.id);
  if (!hand || game.status !== "active") return "";
  const tables = tablesOf(game);
  return tokenAdvice(tables, hand, scoreHand(tables, hand, totalBefore(hand)));
}

function tokenPicture(game, total) {
  const tokens = pileOf(tablesOf(game), total).map(({ colour, count }) =>
    Array.from({ length: count }, () => el("span", { class: `token ${colour}` })),
  );
  return el("span", { class: "tokens", "aria-hidden": "true" }, tokens);
}

function standing(game, player, before) {
  const finish = game.house_rules.finish_at;
  const { name, total, rank } = player;
  const isPlaying = game.status === "active" && rank !== null;
  const classes = [
    "panel",
    rank === null && "away",
    game.winners.includes(player.id) && "winner",
    total >= finish * CLOSE_TO_FINISH && "close",
  ];
  const label = _("%(name)s: %(total)s of %(finish)s", { name, total, finish });
  return el(
    "li",
    { class: classes.filter(Boolean).join(" ") },
    el(
      "strong",
      { class: "name" },
      game.status === "finished" && rank ? `${rank}.\u00a0${name}` : name,
    ),
    total !== null && tokenPicture(game, total),
    el("b", { class: "total", "data-total": player.id }, total ?? "–"),
    total !== null && el("progress", { max: finish, value: total, "aria-label": label }),
    el("span", { class: "advice" }, noteOn(game, player, before)),
    isPlaying && el("span", { class: "to-go" }, _("%(points)s to go", { points: finish - total })),
  );
}

/** `uncorrected` holds the totals, by player id, that the tokens on the table still show. */
export function standingsList(game, uncorrected = {}) {
  const place = (player) => player.rank ?? game.players.length + 1;
  const players = [...game.players].sort((a, b) => place(a) - place(b));
  return el(
    "ol",
    { class: "standings" },
    players.map((player) => standing(game, player, uncorrected[player.id])),
  );
}

/** The winner's moment, or else what the table needs to know before the next round. */
export function headline(game) {
  if (game.status === "abandoned") {
    return el("p", { class: "headline" }, _("The game was abandoned, so nobody wins."));
  }
  if (game.status === "active") {
    const text = game.rounds.length
      ? starterLine(game)
      : _("Fewest points wins. The game ends at %(finish_at)s.", game.house_rules);
    return text && el("p", { class: "headline" }, text);
  }
  const confetti = CONFETTI_COLOURS.map((card) => el("i", { "data-card": card }));
  return el(
    "div",
    { class: "celebration" },
    el("span", { class: "confetti", "aria-hidden": "true" }, confetti),
    llama(),
    el("h2", {}, winnersLine(game)),
    game.ending === "stopped" && el("p", {}, _("Finished early")),
  );
}
