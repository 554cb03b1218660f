// What only the static site does: it chooses its language, and keeps itself up to date.
import { onChange } from "../game/sync/state.js";
import { language } from "../i18n.js";
import { read, site, storageWorks, store } from "../phone-storage.js";

const SAME_LANGUAGE = { no: "nb", nn: "nb" };

/** The site's own address is the English page, which leads on to the chosen or the phone's language. */
function chooseLanguage() {
  const links = [...document.querySelectorAll("#languages a")];
  for (const link of links) {
    link.search = `lang=${link.lang}`;
    link.addEventListener("click", () => store("language", link.lang));
  }
  const asked = new URLSearchParams(location.search).get("lang");
  const wanted = [asked, read("language"), ...navigator.languages]
    .map((tag) => tag?.split("-")[0])
    .map((code) => links.find((link) => link.lang === (SAME_LANGUAGE[code] ?? code)))
    .find(Boolean);
  if (language === "en" && wanted && wanted.lang !== "en")
    location.replace(wanted.pathname + location.hash);
}

/** A new release is fetched whenever the site is opened, and shown at the next quiet moment. */
async function keepUpToDate(isQuiet) {
  const workers = navigator.serviceWorker;
  const ownWorker = new URL("lama-worker.js", site).href;
  let isCached = workers.controller?.scriptURL === ownWorker;
  let isOutdated = false;
  const renew = () => {
    const isFree = isQuiet() && storageWorks() && !document.querySelector("dialog");
    if (isOutdated && isFree) location.reload();
  };
  workers.addEventListener("controllerchange", () => {
    [isOutdated, isCached] = [isCached, true];
    renew();
  });
  onChange(renew);
  const registration = await workers.register(ownWorker, { updateViaCache: "none" });
  const update = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", update);
  addEventListener("online", update);
  update();
}

/** `isQuiet()` says whether the page may be loaded again without getting in the way. */
export function runSite(isQuiet) {
  chooseLanguage();
  keepUpToDate(isQuiet).catch(() => {
    // Plain http and some private windows have no service worker. The site works while it is open.
  });
}
