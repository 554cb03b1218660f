// What a phone keeps. If the browser refuses storage, values last as long as the page does.
const PREFIX = "lama:1:"; // the number is the format's; later releases must go on reading it
const unstored = new Map();

export function read(name) {
  if (unstored.has(name)) return unstored.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name));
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

/** The rest of every stored name that starts with `start`. */
export function namesAfter(start) {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX + start));
    return names.map((name) => name.slice((PREFIX + start).length));
  } catch {
    return [];
  }
}

store("probe", true);
