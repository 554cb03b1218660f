// The standings and the finish, on a phone and on the table display.
import { el, llama, playerName } from "../../dom.js";
import { _, ngettext } from "../../i18n.js";
import { handIn, scoreHand, tablesOf, totalBefore, wentOut } from "../lookup.js";
import { withTriples } from "../replay.js";
import { pileOf, starterLine, tokensBack, winnersLine } from "../words.js";

const CLOSE_TO_FINISH = 0.75;
const CONFETTI_COLOURS = ["1", "4", "2", "5", "3", "6", "pink", "4", "lama", "5"];

/** What the latest round did to a player, or a triple in the running one. */
function latestNews(game, { id, returnedForTriples }) {
  const tables = tablesOf(game);
  if (returnedForTriples !== undefined)
    return `${_("Triple")}: ${tokensBack(tables, returnedForTriples)}`;
  const hand = handIn(game.rounds.at(-1), id);
  if (!hand) return "";
  if (!wentOut(hand)) return `+${hand.points}`;
  const { outToken } = scoreHand(tables, hand, totalBefore(hand));
  return outToken ? `${_("went out")}: ${tokensBack(tables, outToken)}` : _("went out");
}

function absence({ presence }) {
  if (presence === "left") return _("has left");
  return presence === "too_late" && _("joined after the finish");
}

function tokenPicture(game, total) {
  const tokens = pileOf(tablesOf(game), total).map(({ colour, count }) =>
    Array.from({ length: count }, () => el("span", { class: `token ${colour}` })),
  );
  return el("span", { class: "tokens", "aria-hidden": "true" }, tokens);
}

function progressToFinish({ name, total }, finish) {
  const label = _("%(name)s: %(total)s of %(finish)s", { name, total, finish });
  return el(
    "span",
    { class: "track" },
    el("progress", { max: finish, value: total, "aria-label": label }),
    el("span", { class: "finish", "aria-hidden": "true" }, finish),
  );
}

function standing(game, player) {
  const finish = game.house_rules.finish_at;
  const { total, rank } = player;
  const isPlaying = game.status === "active" && rank !== null;
  const classes = [
    "panel",
    rank === null && "away",
    game.winners.includes(player.id) && "winner",
    total >= finish * CLOSE_TO_FINISH && "close",
  ];
  const place = game.status === "finished" && rank && `${rank}.\u00a0`;
  return el(
    "li",
    { class: classes.filter(Boolean).join(" ") },
    el("strong", { class: "name" }, place, playerName(player)),
    isPlaying && tokenPicture(game, total),
    absence(player) && el("span", { class: "badge" }, absence(player)),
    el("b", { class: "total", "data-total": player.id }, total ?? "–"),
    isPlaying && [
      el("span", { class: "latest" }, latestNews(game, player)),
      progressToFinish(player, finish),
    ],
  );
}

/** The wording depends only on the game, so that all screens say the same. */
export function standingsList(saved) {
  const game = withTriples(saved);
  const place = (player) => player.rank ?? game.players.length + 1;
  const players = game.players.toSorted((a, b) => place(a) - place(b));
  return el(
    "ol",
    { class: "standings" },
    players.map((player) => standing(game, player)),
  );
}

/** Announces the winner, or else says what the players need to know before the next round. */
export function headline(game) {
  if (game.status === "abandoned") {
    return el("p", { class: "headline" }, _("The game was abandoned, so nobody wins."));
  }
  if (game.status === "active") {
    const aim = _("Fewest points wins. The game ends at %(finish_at)s.", game.house_rules);
    const reminder = !game.rounds.length && el("span", { class: "quiet" }, aim);
    return el("p", { class: "headline" }, starterLine(game), reminder);
  }
  const remarks = [
    game.ending === "stopped" && _("Finished early"),
    game.minutes && ngettext("Played in %(num)s minute", "Played in %(num)s minutes", game.minutes),
  ].filter(Boolean);
  const confetti = CONFETTI_COLOURS.map((card) => el("i", { "data-card": card }));
  return el(
    "div",
    { class: "celebration" },
    el("span", { class: "confetti", "aria-hidden": "true" }, confetti),
    llama(),
    el("h2", {}, winnersLine(game)),
    remarks.length > 0 && el("p", {}, remarks.join(" · ")),
  );
}
