// Draws a result as a picture. The browser's own fonts have every name's letters. A poster is
//   { title, subtitle, honour, champions, heads, rows, footnotes, course }, where
//   a row is { id, place, name, colour, figures }, with a figure under each of `heads`, and
//   the course is null or { title, finish, lines }, with a list of values by each row's id.
import { _ } from "../i18n.js";

const WIDTH = 1080;
const MARGIN = 56;
const PADDING = 36;
const GAP = 28;
const LEFT = MARGIN + PADDING;
const RIGHT = WIDTH - LEFT;
const HEADER = 330;
const CHAMPION = 190;
const HEADS = 74;
const ROW = 78;
const COLUMN = 150;
const COURSE = 440;
const FOOTER = 84;
const NOTE = 38;
const NAMES = 54;
const NAMES_LEFT = LEFT + 144;
// A picture looks the same whichever theme the phone is in.
const PAPER = "#fbf5ea";
const PANEL = "#fffdf9";
const LINE = "#e2d5c0";
const INK = "#2a1f33";
const QUIET = "#66586c";
const PLUM = "#4d1f75";
const GOLD = "#ffd666";
const RED = "#c92f3e";
const CARDS = [RED, "#f5c531", "#0b7c88"];
const COLOURS = ["red", "orange", "yellow", "green", "teal", "blue", "purple", "pink"];
const CONFETTI = ["#f5c531", "#f79ccb", "#5fc2cc", "#f28c2b", "#b98ae6"];

const pageStyle = () => getComputedStyle(document.documentElement);
const font = (weight, pixels) => `${weight} ${pixels}px ${pageStyle().fontFamily}`;

/** Those who have not chosen a colour borrow one that nobody in the picture has. */
function withColours(rows) {
  const free = COLOURS.filter((colour) => !rows.some((row) => row.colour === colour));
  const spare = free.length ? free : COLOURS;
  const borrowers = rows.filter((row) => !row.colour);
  return rows.map((row) => {
    const colour = row.colour ?? spare[borrowers.indexOf(row) % spare.length];
    return { ...row, colour: pageStyle().getPropertyValue(`--player-${colour}`) };
  });
}

/** Breaks a text between its words, into lines that fit the room. */
function wrapped(pen, text, weight, size, room) {
  pen.font = font(weight, size);
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && pen.measureText(longer).width <= room) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** Text that is too wide gets smaller, down to `least`, and then loses its end. */
function write(pen, text, x, y, { size, least = size, room = WIDTH, ...style }) {
  const { weight = 700, colour = INK, align = "left" } = style;
  const fits = (some, pixels) => {
    pen.font = font(weight, pixels);
    return pen.measureText(some).width <= room;
  };
  let [shown, pixels] = [String(text), size];
  while (!fits(shown, pixels) && pixels > least) pixels -= 2;
  const letters = [...shown];
  while (!fits(shown, pixels) && letters.pop()) shown = `${letters.join("").trimEnd()}…`;
  Object.assign(pen, { fillStyle: colour, textAlign: align, textBaseline: "middle" });
  pen.fillText(shown, x, y);
}

function box(pen, colour, ...shape) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(...shape);
  pen.fill();
}

function dot(pen, colour, x, y, radius) {
  box(pen, colour, x - radius, y - radius, 2 * radius, 2 * radius, radius);
}

function stroke(pen, colour, width, points, dashes = []) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.lineCap = pen.lineJoin = "round";
  pen.setLineDash(dashes);
  pen.beginPath();
  points.forEach((point, step) => {
    if (point) pen[points[step - 1] ? "lineTo" : "moveTo"](...point);
  });
  pen.stroke();
}

function panel(pen, colour, height) {
  pen.save();
  Object.assign(pen, { shadowColor: "rgb(60 35 10 / 18%)", shadowBlur: 18, shadowOffsetY: 5 });
  box(pen, colour, MARGIN, 0, WIDTH - 2 * MARGIN, height, 34);
  pen.restore();
}

/** Runs `draw` with the origin moved to (x, y), and turned. */
function at(pen, x, y, degrees, draw) {
  pen.save();
  pen.translate(x, y);
  pen.rotate((degrees * Math.PI) / 180);
  draw();
  pen.restore();
}

function drawLlama(pen, size, colour) {
  pen.translate(-size / 2, -size / 2);
  pen.scale(size / 64, size / 64);
  pen.fillStyle = colour;
  pen.fill(new Path2D(document.querySelector("#llama path").getAttribute("d")), "evenodd");
}

function drawHeader(pen, { title, subtitle }) {
  box(pen, PLUM, 0, 0, WIDTH, HEADER + CHAMPION / 2, 0);
  for (let piece = 0; piece < 14; piece++) {
    const colour = CONFETTI[piece % CONFETTI.length];
    at(pen, 34 + piece * 78, 22 + ((piece * 29) % 46), piece * 47, () =>
      box(pen, colour, -6, -11, 12, 22, 3),
    );
  }
  CARDS.forEach((colour, place) => {
    at(pen, 850 + place * 22, 322, place * 15 - 19, () => {
      box(pen, "#fff", -78, -232, 156, 216, 22);
      box(pen, colour, -70, -224, 140, 200, 16);
      if (colour === CARDS.at(-1)) at(pen, 0, -122, 0, () => drawLlama(pen, 136, "#fff"));
    });
  });
  const room = 620;
  write(pen, title, MARGIN, 168, { size: 76, least: 38, room, weight: 800, colour: "#fff" });
  write(pen, subtitle, MARGIN, 246, { size: 36, least: 26, room, weight: 500, colour: "#e6d3f7" });
}

const championHeight = ({ championLines }) => CHAMPION + (championLines.length - 1) * NAMES;

function drawChampion(pen, poster) {
  const { honour, championLines } = poster;
  panel(pen, GOLD, championHeight(poster));
  at(pen, LEFT, 50, 0, () => {
    pen.fillStyle = PLUM;
    pen.fill(new Path2D("M0 14 28 42 54 0 80 42 108 14 97 74H11zM12 81h84v12H12z"));
  });
  const [x, room] = [NAMES_LEFT, RIGHT - NAMES_LEFT];
  write(pen, honour, x, 54, { size: 32, least: 24, room, colour: PLUM });
  const size = championLines.length > 1 ? 44 : 84;
  championLines.forEach((line, number) => {
    write(pen, line, x, 122 + number * NAMES, { size, least: 20, room, weight: 800 });
  });
}

function standingsHeight({ rows, noteLines }) {
  return HEADS + rows.length * ROW + noteLines.length * NOTE + 20;
}

function drawStandings(pen, poster) {
  const { heads, rows, noteLines } = poster;
  const columnAt = (column) => RIGHT - (heads.length - 1 - column) * COLUMN;
  const small = { size: 26, least: 18, weight: 600, colour: QUIET };
  panel(pen, PANEL, standingsHeight(poster));
  heads.forEach((head, column) => {
    write(pen, head, columnAt(column), 44, { ...small, room: COLUMN - 12, align: "right" });
  });
  rows.forEach(({ place, name, colour, figures }, row) => {
    const y = HEADS + (row + 0.5) * ROW;
    const weight = place === 1 ? 800 : 600;
    box(pen, LINE, LEFT, y - ROW / 2, RIGHT - LEFT, 2, 0);
    dot(pen, colour, LEFT + 26, y, 26);
    write(pen, place ?? "–", LEFT + 26, y + 1, { size: 28, colour: "#fff", align: "center" });
    const room = columnAt(0) - COLUMN * 0.7 - LEFT - 74;
    write(pen, name, LEFT + 74, y, { size: 42, least: 16, room, weight });
    figures.forEach((figure, column) => {
      const look = column ? { size: 34, weight: 500, colour: QUIET } : { size: 46, weight: 800 };
      write(pen, figure, columnAt(column), y, { ...look, least: 24, room: 104, align: "right" });
    });
  });
  const below = HEADS + rows.length * ROW + 22;
  noteLines.forEach((line, number) => {
    write(pen, line, LEFT, below + number * NOTE, { ...small, weight: 500, room: RIGHT - LEFT });
  });
}

/** A name at the end of each line tells the lines apart without their colours. */
function drawLineNames(pen, ends, x, bottom) {
  const fromTop = ends.toSorted((one, other) => one.y - other.y);
  let above = Number.NEGATIVE_INFINITY;
  fromTop.forEach(({ name, colour, y }, place) => {
    const lowest = bottom - (fromTop.length - 1 - place) * NOTE;
    above = Math.min(Math.max(y, above + NOTE), lowest);
    dot(pen, colour, x, above, 8);
    write(pen, name, x + 16, above, { size: 26, least: 18, room: RIGHT - x - 4 });
  });
}

function drawCourse(pen, { rows, course }) {
  const { title, finish } = course;
  const lines = rows
    .filter((row) => row.id in course.lines)
    .map((row) => ({ ...row, values: course.lines[row.id] }));
  const [left, right, top, bottom] = [LEFT + 66, RIGHT - 190, 108, COURSE - 44];
  const most = Math.max(1, finish ?? 0, ...lines.flatMap((line) => line.values));
  const y = (value) => bottom - ((bottom - top) * value) / most;
  const across = (value) => [left, right].map((x) => [x, y(value)]);
  const steps = [1, 10, 100, 1000, 10000].flatMap((ten) => [ten, 2 * ten, 5 * ten]);
  const step = steps.find((size) => size * 5 >= most);
  panel(pen, PANEL, COURSE);
  write(pen, title, LEFT, 52, { size: 30, colour: QUIET });
  for (let value = 0; value <= most; value += step) {
    stroke(pen, LINE, 2, across(value));
    write(pen, value, left - 16, y(value), {
      size: 24,
      weight: 500,
      colour: QUIET,
      align: "right",
    });
  }
  if (finish) stroke(pen, RED, 3, across(finish), [12, 12]);
  // The champion's line comes last, and so lies on top.
  for (const line of [...lines].reverse()) {
    const x = (place) => left + ((right - left) * place) / (line.values.length - 1);
    // Many players have the same number of wins, so their lines would hide each other.
    const shift = finish ? 0 : (lines.indexOf(line) - lines.length / 2) * 5;
    const points = line.values.map((value, n) => value !== null && [x(n), y(value) + shift]);
    const [colour, width] = [line.colour, line === lines[0] ? 10 : 6];
    stroke(pen, colour, width, points);
    dot(pen, colour, ...points.findLast(Boolean), width + 5);
  }
  const endOf = (line) => ({ ...line, y: y(line.values.findLast((value) => value !== null)) });
  drawLineNames(pen, lines.map(endOf), right + 36, bottom);
}

function drawFooter(pen) {
  const look = { size: 28, colour: QUIET, align: "center" };
  write(pen, _("Llama Scorer"), WIDTH / 2, FOOTER / 2 - 8, look);
}

export function drawPoster(given) {
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  const poster = {
    ...given,
    rows: withColours(given.rows),
    championLines: wrapped(pen, given.champions, 800, 44, RIGHT - NAMES_LEFT),
    noteLines: given.footnotes.flatMap((note) => wrapped(pen, note, 500, 26, RIGHT - LEFT)),
  };
  const parts = [
    [drawHeader, HEADER],
    [drawChampion, championHeight(poster) + GAP],
    [drawStandings, standingsHeight(poster) + GAP],
    poster.course && [drawCourse, COURSE + GAP],
    [drawFooter, FOOTER],
  ].filter(Boolean);
  canvas.width = WIDTH;
  canvas.height = parts.reduce((sum, [, height]) => sum + height, 0);
  box(pen, PAPER, 0, 0, WIDTH, canvas.height, 0);
  for (const [draw, height] of parts) {
    draw(pen, poster);
    pen.translate(0, height);
  }
  return canvas;
}
