// What every ordinary page does.
import { toast } from "./dom.js";
import { sendFormsToApi } from "./forms.js";
import { _ } from "./i18n.js";
import { installForOffline } from "./install.js";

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

document.addEventListener("click", copy);
sendFormsToApi();
installForOffline();
