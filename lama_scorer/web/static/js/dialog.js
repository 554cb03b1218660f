import { button, el } from "./dom.js";
import { _ } from "./i18n.js";

/**
 * Shows a dialog with one button per choice, `{label, value, kind}`, and one that closes it.
 * Resolves to the chosen value, or to null. A choice may give a `read()` instead of a value;
 * it is taken only when the inputs in `body` are valid.
 */
export function ask({ title, body = [], choices = [], dismiss = _("Cancel") }) {
  return new Promise((resolve) => {
    // The close event comes a frame late, and until then the page would still count as busy.
    const finish = (answer) => {
      dialog.close();
      dialog.remove();
      resolve(answer);
    };
    const choose = (choice) => () => {
      const inputs = [...dialog.querySelectorAll("input")];
      if (choice.read && !inputs.every((input) => input.reportValidity())) return;
      finish(choice.read ? choice.read() : choice.value);
    };
    const all = [...choices.filter(Boolean), { label: dismiss, value: null, kind: "plain" }];
    const buttons = all.map((choice) => button(choice.label, choose(choice), choice.kind));
    const dialog = el(
      "dialog",
      { "aria-label": title },
      el("h2", { tabindex: -1, autofocus: true }, title),
      body,
      el("div", { class: "stack" }, buttons),
    );
    dialog.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !event.target.matches("input")) return;
      event.preventDefault();
      buttons[0].click();
    });
    dialog.addEventListener("close", () => finish(null));
    document.body.append(dialog);
    dialog.showModal();
  });
}

export function confirmed(title, text, label = title) {
  const choices = [{ label, value: true, kind: "primary" }];
  return ask({ title, body: el("p", {}, text), choices });
}

export function tell(title, text) {
  return ask({ title, body: el("p", {}, text), dismiss: _("Close") });
}
