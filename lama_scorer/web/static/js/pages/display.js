// The table display: large standings of the current game, of all tables, or of a pinned one.
import { call, pageUrl } from "../api.js";
import { byId, el, fill, playerName } from "../dom.js";
import { headline, standingsList } from "../game/standings/standings.js";
import {
  canStayAwake,
  isFromNewRelease,
  keepAwake,
  keepPolling,
  POLL_TIMEOUT_MS,
} from "../game/sync/polling.js";
import { titleOf } from "../game/words.js";
import { _, language } from "../i18n.js";

const MAX_PLACES = 16;
const MAX_COLUMNS = 4;
const [SMALLEST_TEXT_PX, LARGEST_TEXT_PX] = [9, 48];
const pinnedAt = (id) => pageUrl(`${location.pathname}?game=${id}`);
const isOver = (game) => game.status !== "active";
const known = new Map();
let pinned = new URLSearchParams(location.search).get("game");

/** The latest answer that had a body, asked for by its ETag. */
async function latest(path) {
  const etag = known.get(path)?.headers.get("ETag");
  const answer = await call("GET", path, { etag, timeout: POLL_TIMEOUT_MS });
  if (answer.ok) known.set(path, answer);
  if ((answer.ok || answer.status === 304) && isFromNewRelease(answer)) location.reload();
  return answer.status === 304 ? known.get(path) : answer;
}

function tableName(game) {
  if (game.table) return _("Table %(number)s", { number: game.table });
  return _("Table with %(name)s", game.players[0]);
}

function gameBoard(game, name) {
  const title = el("h2", {}, name, name && " · ", titleOf(game));
  return el("section", { class: "game-board" }, title, headline(game), standingsList(game));
}

function nightBoard({ standings }) {
  const decimal = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  const shown = standings.filter((line) => line.place <= MAX_PLACES);
  const rows = shown.map(({ place, name, colour, wins, average_total }) => {
    const average = average_total.value?.toLocaleString(language, decimal) ?? "–";
    const figures = [wins, average].map((figure) => el("td", {}, figure));
    const who = el("th", { scope: "row" }, `${place}. `, playerName({ name, colour }));
    return el("tr", { class: place === 1 && "honour" }, who, figures);
  });
  const heads = [_("Player"), _("Wins"), _("Average")].map((head) => el("th", {}, head));
  const table = el("table", {}, el("thead", {}, el("tr", {}, heads)), el("tbody", {}, rows));
  const title = el("h2", {}, _("Tonight’s standings"));
  return el("section", { class: "night-board" }, title, el("div", { class: "panel" }, table));
}

/** Gives the boards the largest text with which they fit: the games one size, the night its own. */
function fitToScreen() {
  const board = byId("board");
  // The night's standings have the last column to themselves.
  const nights = board.querySelectorAll(".night-board").length;
  const games = board.children.length - nights;
  const rows = Math.max(1, Math.ceil(games / (MAX_COLUMNS - nights)));
  board.style.setProperty("--rows", rows);
  board.style.setProperty("--columns", Math.ceil(games / rows) + nights);
  for (const kind of ["game", "night"]) {
    const sections = [...board.querySelectorAll(`.${kind}-board`)];
    const overflows = (section) => section.scrollHeight > section.clientHeight;
    for (let size = LARGEST_TEXT_PX; size >= SMALLEST_TEXT_PX; size -= 1) {
      board.style.setProperty(`--${kind}-text`, `${size}px`);
      if (!sections.some(overflows)) break;
    }
  }
}

/** A running game comes before an earlier one, in which a round has been entered afresh. */
function familyGame({ current_game: current }, [table]) {
  return current && isOver(current) && table && !isOver(table) ? table : current;
}

function show(tonight, pinnedGame) {
  const tables = tonight.on_the_tables.map((id) => tonight.games.find((game) => game.id === id));
  const isClub = tables.length > 1;
  const single = pinnedGame ?? (isClub ? null : familyGame(tonight, tables));
  const games = single ? [single] : tables;
  const boards = games.map((game) => {
    const name = (isClub || game.table) && tableName(game);
    return gameBoard(game, single ? name : name && el("a", { href: pinnedAt(game.id) }, name));
  });
  const isBetweenGames = games.some((game) => isOver(game) && game.night === tonight.date);
  if (isBetweenGames && tonight.finished_count > (isClub ? 0 : 1)) boards.push(nightBoard(tonight));
  byId("no-game").hidden = boards.length > 0;
  byId("all-tables").hidden = !(pinned && isClub);
  if (fill(byId("board"), boards)) fitToScreen();
}

/** A pinned display stays at its table, through a rematch or a new draw. */
function followTable(tonight, game) {
  const isNext = (other) =>
    game.table && other.table === game.table && tonight.on_the_tables.includes(other.id);
  const next = game.rematch_id ?? tonight.games.find(isNext)?.id;
  if (!isOver(game) || !next) return;
  pinned = next;
  history.replaceState(null, "", pinnedAt(next));
}

/** WebKit keeps a screen on only when it is asked after a tap. */
async function stayAwake() {
  byId("stay-awake").hidden = (await keepAwake(true)) !== false;
}

async function poll() {
  stayAwake();
  const paths = ["/tonight", pinned && `/games/${encodeURIComponent(pinned)}`].filter(Boolean);
  const answers = await Promise.all(paths.map(latest));
  const [tonight, game] = answers;
  const failed = answers.find((answer) => !answer.ok);
  const trouble = failed && (failed.unreachable ? _("No connection") : failed.data.detail);
  fill(byId("trouble"), trouble && el("p", { class: "notice" }, trouble));
  // If the pinned game has been deleted, the display shows the group's other games.
  if (tonight.ok && !failed?.unreachable) show(tonight.data, game?.ok ? game.data : null);
  if (!failed && game) followTable(tonight.data, game.data);
  return failed?.status !== 401;
}

byId("may-sleep").hidden = canStayAwake;
document.addEventListener("click", stayAwake);
new ResizeObserver(fitToScreen).observe(byId("board"));
keepPolling(poll);
