// A group starts in its machine's time zone, which on a rented machine is usually UTC.
import { _ } from "./i18n.js";
import { read, store } from "./phone-storage.js";

const HALF_A_YEAR_MS = 182 * 24 * 60 * 60 * 1000;

/** Oslo and Berlin, or two names of one zone, agree in both summer and winter. */
function clocksAgree(one, other) {
  return [Date.now(), Date.now() + HALF_A_YEAR_MS].every((instant) => {
    const shownIn = (timeZone) => new Date(instant).toLocaleString("en", { timeZone });
    return shownIn(one) === shownIn(other);
  });
}

const form = document.getElementById("time-zone-offer");
const groupZone = form.dataset.zone;
const phoneZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const declined = `declined-zone:${document.documentElement.dataset.group}`;
const offer = `${groupZone} ${phoneZone}`;

if (read(declined) !== offer && !clocksAgree(groupZone, phoneZone)) {
  form.querySelector("p").textContent = _(
    "The group’s times and nights follow %(group)s, but this phone is on %(phone)s.",
    { group: groupZone.replaceAll("_", " "), phone: phoneZone.replaceAll("_", " ") },
  );
  form.elements.timezone.value = phoneZone;
  form.querySelector("[type=button]").addEventListener("click", () => {
    store(declined, offer);
    form.hidden = true;
  });
  form.hidden = false;
}
