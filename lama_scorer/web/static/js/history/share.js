// Shares a result as a picture: by the phone's share dialog, or as an image to press and save.
import { ask } from "../dialog.js";
import { el } from "../dom.js";
import { _, language, listed, ngettext } from "../i18n.js";
import { drawPoster } from "./poster.js";

const FILE_NAME = "llama.png";
let isSharing = false;

/** Resolves to false if the phone has no share dialog, as over plain http. Cancelling it counts as done. */
async function offerToShareDialog(canvas, title) {
  if (!navigator.canShare) return false;
  const picture = await new Promise((resolve) => canvas.toBlob(resolve));
  const files = [new File([picture], FILE_NAME, { type: picture.type })];
  if (!navigator.canShare({ files })) return false;
  return navigator.share({ files, title }).then(
    () => true,
    (error) => error.name === "AbortError",
  );
}

function showToSave(canvas, { title, honour, champions }) {
  const src = canvas.toDataURL();
  const body = [
    el("img", { class: "poster", src, alt: `${title}. ${honour}: ${champions}` }),
    el("p", { class: "quiet centred" }, _("Press and hold the picture to save or send it.")),
    el("a", { class: "button primary save-poster", href: src, download: FILE_NAME }, _("Download")),
  ];
  return ask({ title: _("Your picture"), body, dismiss: _("Close") });
}

async function sharePoster(poster) {
  if (isSharing) return;
  isSharing = true;
  try {
    const canvas = drawPoster(poster);
    if (!(await offerToShareDialog(canvas, poster.title))) await showToSave(canvas, poster);
  } finally {
    isSharing = false;
  }
}

/** Lists a player's total at the start and after each round, with null while the player was away. */
function totalsOf(player, rounds) {
  const totals = Array(rounds.length + 1).fill(null);
  rounds.forEach(({ hands }, place) => {
    const hand = hands.find(({ player_id }) => player_id === player.id);
    if (hand) totals.splice(place, 2, hand.total - hand.points + hand.returned, hand.total);
  });
  return totals;
}

function dateOf(game) {
  const day = new Date(game.night ? `${game.night}T12:00` : (game.started_at ?? Date.now()));
  return day.toLocaleDateString(language === "en" ? "en-GB" : language, { dateStyle: "long" });
}

/** Needs nothing but the finished game, so it works without the server. */
export function shareGame(game) {
  const rounds = game.rounds.filter((round) => round.counted !== false);
  const place = (player) => player.rank ?? game.players.length + 1;
  const players = game.players
    .filter((player) => player.presence !== "too_late")
    .sort((one, other) => place(one) - place(other));
  const winners = players.filter((player) => game.winners.includes(player.id));
  const lines = players
    .map((player) => [player.id, totalsOf(player, rounds)])
    .filter(([, totals]) => totals.some((total) => total !== null));
  const finish = game.house_rules.finish_at;
  return sharePoster({
    title: game.location ?? _("A game of L.A.M.A."),
    subtitle: [dateOf(game), game.minutes && _("%(minutes)s min", game)]
      .filter(Boolean)
      .join(" · "),
    honour: ngettext("The winner", "The winners", winners.length),
    champions: listed(winners.map((player) => player.name)),
    heads: [_("Points")],
    rows: players.map(({ id, rank, name, colour, total }) => ({
      id,
      place: rank,
      name: rank ? name : _("%(name)s (left early)", { name }),
      colour,
      figures: [total ?? "–"],
    })),
    footnotes: [_("Fewest points wins.")],
    course: lines.length
      ? { title: _("Totals after each round"), lines: Object.fromEntries(lines), finish }
      : null,
  });
}

// The Share button of a night or a period carries its poster.
const button = document.querySelector("[data-poster]");
button?.addEventListener("click", () => sharePoster(JSON.parse(button.dataset.poster)));
