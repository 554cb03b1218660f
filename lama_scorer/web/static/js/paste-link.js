import { el } from "./dom.js";
import { _ } from "./i18n.js";

/** Builds a field for pasting the group's link, as an installed app cannot scan. It returns to the game. */
export function linkField(gameId = location.pathname.match(/^\/games\/(\w+)/)?.[1]) {
  const input = el("input", {
    name: "link",
    required: true,
    autocomplete: "off",
    autocapitalize: "off",
    inputmode: "url",
  });
  return el(
    "form",
    { class: "fields", method: "post", action: "/join" },
    el("input", { type: "hidden", name: "game", value: gameId ?? "" }),
    el("label", {}, _("Paste your group’s link"), input),
    el("button", { class: "button primary" }, _("Open")),
  );
}
