// The table display: large standings that follow the group's current game.
import { call } from "../api.js";
import { el, fill } from "../dom.js";
import { _ } from "../i18n.js";
import { isFromNewRelease, keepAwake, keepPolling, POLL_TIMEOUT_MS } from "./polling.js";
import { headline, standingsList } from "./standings.js";
import { start } from "./start.js";
import { titleOf } from "./words.js";

function show(game) {
  document.getElementById("no-game").hidden = Boolean(game);
  const parts = game && [el("h2", {}, titleOf(game)), headline(game), standingsList(game)];
  fill(document.getElementById("board"), parts);
}

async function poll() {
  keepAwake(true);
  const answer = await call("GET", "/current-game", { timeout: POLL_TIMEOUT_MS });
  if (answer.ok || answer.status === 404) show(answer.ok ? answer.data : null);
  const isSignedOut = answer.status === 401;
  const trouble = isSignedOut ? answer.data.detail : answer.unreachable && _("No connection");
  fill(document.getElementById("trouble"), trouble && el("p", { class: "notice" }, trouble));
  if (answer.ok && isFromNewRelease(answer)) location.reload();
  return !isSignedOut;
}

show(start.game);
keepPolling(poll);
