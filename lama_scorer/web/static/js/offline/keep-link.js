import { button, el } from "../dom.js";
import { _ } from "../i18n.js";
import { read, store } from "../phone-storage.js";

// An iPad calls itself a Mac, but only Safari's kin have `standalone`, and no Mac has touch.
export const isOnIos =
  /iPhone|iPad/.test(navigator.userAgent) ||
  ("standalone" in navigator && navigator.maxTouchPoints > 0);
export const isInstalled = navigator.standalone || matchMedia("(display-mode: standalone)").matches;

/**
 * Tells a new phone on the home page. An iPhone is told on whichever page its link opened: it may
 * be in the Control Centre's scanner, which has no history and cannot be told from Safari.
 */
export function tellHowToKeepTheLink() {
  const isHome = location.pathname === "/";
  if (isInstalled || read("knows-to-keep-link")) return;
  if (!isHome && !(isOnIos && !read("copy"))) return;
  const dismiss = () => {
    store("knows-to-keep-link", true);
    hint.remove();
  };
  const words = [
    _("Bookmark this page to find your way back."),
    isOnIos && _("Scanned from Control Centre? That forgets it: scan with the Camera app."),
  ];
  const hint = el(
    "div",
    { class: "notice keep-link" },
    el("p", {}, words.filter(Boolean).join(" ")),
    button(_("Got it"), dismiss),
  );
  (document.querySelector("main .top") ?? document.getElementById("old-browser")).after(hint);
}
