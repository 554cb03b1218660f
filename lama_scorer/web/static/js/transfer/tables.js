// The top of each table of a sheet, where the host can say what a column holds.
import { button, el } from "../dom.js";
import { _, ngettext } from "../i18n.js";

const roleNames = () => ({
  player: _("A player"),
  name: _("Names"),
  points: _("Points"),
  total: _("Sum"),
  round: _("Round"),
  game: _("Game"),
  date: _("Date"),
  time: _("Time of day"),
  edition: _("Edition"),
  location: _("Location"),
  ignore: _("Unused"),
});

function shapeOf({ shape, turned }) {
  if (shape === "long") return _("A line for each score");
  if (shape === "results") return turned ? _("A column for each game") : _("A line for each game");
  return turned ? _("A column for each round") : _("A line for each round");
}

/** The choice is in the markup, so that `fill` notices when it changes. */
export function picker(options, chosen, attributes, onPick) {
  const option = ([value, text]) => el("option", { value, selected: value === chosen }, text);
  const onchange = (event) => onPick(event.target.value);
  return el("select", { ...attributes, onchange }, options.map(option));
}

function grid({ columns }, number, choose) {
  const role = (column, place) => {
    const label = _("What column %(column)s holds", { column: column.heading || column.cell });
    const attributes = { "aria-label": label, "data-focus": `role-${number}-${place}` };
    const onPick = (value) => choose([[column.cell, value]]);
    return picker(Object.entries(roleNames()), column.role, attributes, onPick);
  };
  const line = (content) =>
    el(
      "tr",
      {},
      columns.map((column, place) => {
        const isHeading = content === heading && column.heading;
        const attributes = { "data-role": column.role, scope: isHeading && "col" };
        return el(isHeading ? "th" : "td", attributes, content(column, place));
      }),
    );
  const heading = (column) => column.heading;
  const lines = (columns[0]?.cells ?? []).map((_text, row) => line(({ cells }) => cells[row]));
  return el("table", {}, el("thead", {}, line(role), line(heading)), el("tbody", {}, lines));
}

/** The top of each table, with a role over each column. `roles` maps top cells to roles. */
export function tableChoices(report, roles, choose) {
  const shown = [...document.querySelectorAll("#tables details")];
  return report.tables.map((table, number) => {
    const { where, games, columns } = table;
    const isChanged = columns.some(({ cell }) => roles.has(cell));
    const reset = () => choose(columns.map(({ cell }) => [cell, null]));
    const reading = games
      ? `${shapeOf(table)} · ${ngettext("%(num)s game", "%(num)s games", games)}`
      : _("No games read");
    const title = _("Table %(where)s", { where });
    const scroller = { class: "scroller", tabindex: 0, role: "group", "aria-label": title };
    return el(
      "details",
      {
        class: "panel sheet-table",
        open: shown[number]?.open ?? !(report.imported || report.duplicates),
      },
      el("summary", {}, title, el("span", { class: "quiet" }, reading)),
      el("div", { ...scroller, "data-focus": `table-${number}` }, grid(table, number, choose)),
      isChanged && button(_("Take my changes back"), reset, "plain"),
    );
  });
}
