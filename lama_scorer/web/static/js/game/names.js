// Matches, splits and shortens players' names.
const ROOMY = 12;

/** Names that differ only in case, spacing or Unicode form get the same key, as on the server. */
export function nameKey(name) {
  const folded = name.normalize("NFKC").toUpperCase().toLowerCase();
  return tidied(folded.replace(/\p{Cf}/gu, ""));
}

const tidied = (text) => text.trim().replace(/\s+/g, " ");

/** The names in "Anna, Bjørn; Clara". A known name stays whole, even with a comma in it. */
export function namesIn(typed, known = []) {
  const isKnown = known.some((name) => nameKey(name) === nameKey(typed));
  return (isKnown ? [typed] : typed.split(/[,;，、\n]/)).map(tidied).filter(nameKey);
}

const lettersOf = (text) => text.match(/\P{M}\p{M}*/gu) ?? [];

function cut(letters, room) {
  return letters.length > room
    ? `${letters
        .slice(0, room - 1)
        .join("")
        .trim()}…`
    : letters.join("");
}

/** Shortens a name to its start and the part in which it differs from the most similar names. */
function distinguished(name, rivals, room) {
  const letters = lettersOf(name);
  const differsAt = (rival) => {
    const place = letters.findIndex((letter, at) => letter !== lettersOf(rival)[at]);
    return place < 0 ? letters.length : place;
  };
  const place = Math.max(...rivals.map(differsAt));
  if (place < room - 1) return cut(letters, room);
  const tail = Math.ceil((room - 1) / 2);
  const from = Math.min(place, letters.length - tail);
  const parts = [letters.slice(0, room - 1 - tail), letters.slice(from, from + tail)];
  return parts.map((part) => part.join("").trim()).join("…");
}

/** Shortens each name to `room` letters, unless only the whole name tells it from another. */
export function shortNames(names, room = ROOMY) {
  const alike = (labels, place) =>
    names.filter((_name, other) => other !== place && labels[other] === labels[place]);
  const firstWords = names.map((name) => cut(lettersOf(name.split(/(?!^)[ -]/)[0]), room));
  const apart = names.map((name, place) => {
    if (lettersOf(name).length <= room) return name;
    const rivals = alike(firstWords, place);
    return rivals.length ? distinguished(name, rivals, room) : firstWords[place];
  });
  return names.map((name, place) => (alike(apart, place).length ? name : apart[place]));
}

export function shortName(game, name) {
  const names = game.players.map((player) => player.name);
  return shortNames(names)[names.indexOf(name)] ?? name;
}
