// Points to games for which this phone still holds rounds.
import { el } from "./dom.js";
import { _, ngettext } from "./i18n.js";
import { namesAfter, read } from "./phone-storage.js";

for (const gameId of namesAfter("waiting:")) {
  const count = read(`waiting:${gameId}`)?.filter((round) => !round.undone).length;
  if (!count) continue;
  const text = ngettext(
    "%(num)s round is not saved yet.",
    "%(num)s rounds are not saved yet.",
    count,
  );
  const link = el("a", { class: "button", href: `/games/${gameId}` }, _("Open the game"));
  const notice = el("div", { class: "notice" }, el("p", {}, text), link);
  document.getElementById("waiting-elsewhere").append(notice);
}
