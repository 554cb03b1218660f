// What every ordinary page does.
import { call, pageUrl } from "../api.js";
import { toast } from "../dom.js";
import { hasEdits, sendFormsToApi } from "../forms.js";
import { forgetGroup } from "../game/sync/group.js";
import { _ } from "../i18n.js";
import { installForOffline } from "../offline/install.js";

/** A button with data-copy="<id>" copies the text of that field. */
function copy(event) {
  const id = event.target.closest("[data-copy]")?.dataset.copy;
  if (!id) return;
  const field = document.getElementById(id);
  field.focus();
  field.setSelectionRange(0, field.value.length);
  // The clipboard API does not exist over plain http.
  toast(document.execCommand("copy") ? _("Copied.") : _("The text is selected: copy it now."));
}

/** Back shows a page as it was left, whatever has been corrected since. */
async function refreshIfRestored(event) {
  const isRestored =
    event.persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (!isRestored || !document.documentElement.dataset.group || hasEdits()) return;
  if (!(await call("GET", "/health")).ok || hasEdits()) return;
  stayWithGroup();
  location.reload();
}

/** Another tab may switch the phone to another group while this one is out of sight. */
function stayWithGroup() {
  history.replaceState(history.state, "", pageUrl(location.href));
}

/** A form that is sent by GET replaces the whole query of its address. */
function nameGroup(event) {
  const { group } = document.documentElement.dataset;
  if (group && event.target.method === "get") event.formData.set("group", group);
}

/** A form with data-forgets="<group id>" takes that group's names off the phone. */
function forget({ target }) {
  if (target.dataset.forgets) forgetGroup(target.dataset.forgets);
}

document.addEventListener("click", copy);
document.addEventListener("sent", forget);
document.addEventListener("formdata", nameGroup);
document.addEventListener("visibilitychange", stayWithGroup);
addEventListener("pageshow", refreshIfRestored);
sendFormsToApi();
installForOffline();
