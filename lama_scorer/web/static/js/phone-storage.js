// Stores values in the browser. If the browser refuses storage, values last as long as the page does.

/** On the static site, the address of its folder, which is three levels above this script. */
export const site =
  "site" in document.documentElement.dataset && new URL("../../..", import.meta.url);
// The number is the format's, and later releases must go on reading it. Sites may share an origin.
const PREFIX = site ? `lama-site:${site.pathname}:1:` : "lama:1:";
// Safari has the least room: 5 MB for the whole origin, at up to two bytes a character.
const ROOM_IN_CHARACTERS = 2_500_000;
const NEARLY_FULL = 0.8;
const unstored = new Map();
const parsed = new Map();

export function read(name) {
  if (unstored.has(name)) return unstored.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

/** As `read`, but the same object for as long as the value stays. It must not be changed. */
export function readShared(name) {
  if (unstored.has(name)) return unstored.get(name);
  try {
    const text = localStorage.getItem(PREFIX + name);
    if (parsed.get(name)?.text !== text) parsed.set(name, { text, value: JSON.parse(text) });
    return parsed.get(name).value;
  } catch {
    return null;
  }
}

/** Null removes the value. */
export function store(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}

export function storageWorks() {
  return unstored.size === 0;
}

/** What other sites of this origin have stored takes from the same room. */
export function isNearlyFull() {
  try {
    const sizes = Object.entries(localStorage).map(([name, text]) => name.length + text.length);
    return sizes.reduce((sum, size) => sum + size, 0) > ROOM_IN_CHARACTERS * NEARLY_FULL;
  } catch {
    return false;
  }
}

/** Tries again to store what did not fit. Call it after making room. */
export function storeAgain() {
  for (const [name, value] of [...unstored]) store(name, value);
}

/** This works only over https. Firefox puts the question to the player, so do not ask at every visit. */
export function askForLastingStorage() {
  navigator.storage?.persist?.().catch(() => {});
}

function storedNames() {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
    return names.map((name) => name.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** Lists the stored names that begin with `start`, without that beginning. */
export function namesAfter(start) {
  const names = [...new Set([...storedNames(), ...unstored.keys()])];
  return names
    .filter((name) => name.startsWith(start) && unstored.get(name) !== null)
    .map((name) => name.slice(start.length));
}

store("probe", true);
