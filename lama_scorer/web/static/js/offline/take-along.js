// Says on the home page whether this phone could do without the server.
import { _ } from "../i18n.js";
import { storageWorks } from "../phone-storage.js";
import { copyIsDue, copyIsWhole, renewCopy } from "./copy.js";
import { catchUp } from "./install.js";

/** A browser may drop a page whose renewal is cut short, so a good copy is left alone. */
async function renewIfNeeded() {
  if (copyIsDue() || !(await copyIsWhole())) await renewCopy();
}

async function showReadiness() {
  const [knowsGroup] = await Promise.all([catchUp(), renewIfNeeded()]);
  const isReady = knowsGroup && storageWorks() && (await copyIsWhole());
  document.getElementById("readiness").textContent = isReady
    ? _("This phone is ready")
    : _("This phone is not ready");
  document.getElementById("why-not-ready").hidden = isReady;
}

showReadiness();
