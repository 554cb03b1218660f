import { toast } from "../dom.js";
import { _ } from "../i18n.js";

const TIMEOUT_MS = 8000;

/** Where the browser would go on submitting a form, with `button` if one was pressed. */
export function addressOf(form, button) {
  const query = new URLSearchParams(new FormData(form));
  if (button?.name) query.append(button.name, button.value);
  return `${form.getAttribute("action")}?${query}`;
}

/** The page at an address. If it cannot be had, says so and resolves to null. */
export async function pageAt(address) {
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!response.ok) throw new Error(response.statusText);
    return new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    toast(_("The server cannot be reached. Check the Wi-Fi, then try again."));
    return null;
  }
}
