// The questions above a preview, each with the given answer or else our proposal ticked.
import { el } from "../dom.js";
import { _ } from "../i18n.js";
import { bothGames } from "./report.js";
import { picker } from "./tables.js";

const QUESTIONS_SHOWN = 200;
const SPELLINGS_OFFERED = 50;
const NO_PLAYER = "";
const ORDER = [
  "roles",
  "players",
  "numbers",
  "plus",
  "unproved",
  "date_order",
  "date",
  "corrected",
];

const ticked = ({ answer, proposal }) => answer ?? proposal;

/** Open and answered ones, in an order that does not change as they are answered. */
export function allQuestions(report) {
  const place = ({ option }) => ORDER.indexOf(option);
  return [...report.questions, ...report.answered].sort(
    (one, other) =>
      place(one) - place(other) ||
      one.where.localeCompare(other.where, "en", { numeric: true }) ||
      one.id.localeCompare(other.id),
  );
}

/** Keeps the fields that are there already, so that a date being typed is not interrupted. */
export function showFields(box, fields) {
  const focused = document.activeElement;
  const old = new Map([...box.children].map((field) => [field.dataset.question, field]));
  const isTyping = (field) => focused.type === "date" && field?.contains(focused);
  const shown = fields.map((field) => {
    const same = old.get(field.dataset.question);
    return isTyping(same) || same?.isEqualNode(field) ? same : field;
  });
  for (const field of old.values()) if (!shown.includes(field)) field.remove();
  for (const [place, field] of shown.entries()) {
    if (box.children[place] !== field) box.insertBefore(field, box.children[place] ?? null);
  }
  if (focused.dataset.focus && !focused.isConnected) {
    const fields = [...box.querySelectorAll("[data-focus]")];
    fields.find(({ dataset }) => dataset.focus === focused.dataset.focus)?.focus();
  }
}

/** Who a name is: a new player, one of the group, or another spelling of a name in the file. */
function whoIs(name, chosen, spellings, extra, onPick) {
  const known = [...document.getElementById("players").content.children];
  const options = [
    [name, _("A new player")],
    ...extra,
    ...known.map(({ value, text }) => [value, text]),
    ...spellings
      .filter((other) => other !== name)
      .slice(0, SPELLINGS_OFFERED)
      .map((other) => [other, _("The same as %(name)s", { name: other })]),
  ];
  const namesake = known.find(({ text }) => text.toLowerCase() === chosen.toLowerCase());
  const select = picker(
    options,
    namesake?.value ?? chosen,
    { "aria-label": name, "data-focus": name },
    onPick,
  );
  return el("label", { class: "who", "data-question": `players:${name}` }, name, select);
}

/**
 * The names that raise no question, but that the host may want to say more about: new ones in a
 * play log, and former names. `meant` maps names to ids or names.
 */
export function nameFields(report, questions, meant, choose) {
  const asked = new Set(questions.map(({ name }) => name));
  const players = report.players.filter(
    (player) =>
      (player.new || player.remembered || meant.has(player.written)) && !asked.has(player.written),
  );
  const chosen = ({ written, remembered, id }) => meant.get(written) ?? (remembered ? id : written);
  const spellings = players.filter((one) => chosen(one) === one.written).map(chosen);
  const fields = players.map((player) => {
    // Whoever was the same as this name follows it.
    const followers = [...meant.keys()].filter((other) => meant.get(other) === player.written);
    const onPick = (value) => choose([player.written, ...followers].map((one) => [one, value]));
    return whoIs(player.written, chosen(player), spellings, [], onPick);
  });
  const hasNames = fields.length > 0 || questions.some(({ name }) => name);
  return hasNames ? [el("h3", { "data-question": "players" }, _("Who are these?")), ...fields] : [];
}

function nameQuestion(question, questions, choose) {
  const names = questions.filter(({ name }) => name);
  const spellings = names.filter((other) => ticked(other) === other.name).map(ticked);
  const followers = names.filter((other) => other === question || ticked(other) === question.name);
  const onPick = (value) => choose(followers.map(({ id }) => [id, value]));
  return whoIs(question.name, ticked(question), spellings, [[NO_PLAYER, _("No player")]], onPick);
}

function dateQuestion(question, choose) {
  const { min, max } = document.querySelector("#undated input");
  // A date changes with every digit of its year, and is no answer until it is whole.
  const onchange = ({ target }) => target.validity.valid && choose([[question.id, target.value]]);
  const field = { type: "date", required: true, min, max, value: ticked(question), onchange };
  return el("label", { "data-question": question.id }, question.reason, el("input", field));
}

function choiceQuestion(question, choose) {
  const { id, reason, choices } = question;
  const radio = ({ value, label }) => {
    const checked = value === ticked(question);
    const onchange = () => choose([[id, value]]);
    const field = { type: "radio", name: id, checked, onchange, "data-focus": `${id} ${value}` };
    return el("label", { class: "check" }, el("input", field), label);
  };
  return el(
    "fieldset",
    { "data-question": id },
    el("legend", {}, reason),
    question.before && bothGames(question),
    choices.map(radio),
  );
}

export function questionFields(questions, choose) {
  const fields = questions.slice(0, QUESTIONS_SHOWN).map((question) => {
    if (question.name) return nameQuestion(question, questions, choose);
    return (question.option === "date" ? dateQuestion : choiceQuestion)(question, choose);
  });
  const count = questions.length - fields.length;
  const more = _("For %(count)s more, our proposals are taken.", { count });
  return count ? [...fields, el("p", { class: "quiet", "data-question": "more" }, more)] : fields;
}
