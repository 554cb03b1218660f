// From a form's fields to a request's body. A field's name is its dotted path there.
// "name[]" collects a list; "name[].part" a list of objects, one for each [data-item] that is not blank.
// PATCH sends only what was edited, so that it overwrites nothing that another phone has changed.
// Elsewhere, data-if-changed asks for the same.

export function isEdited(field) {
  if (field.options) {
    const given = [...field.options].findIndex((option) => option.defaultSelected);
    return field.selectedIndex !== Math.max(given, 0);
  }
  if (["checkbox", "radio"].includes(field.type)) return field.checked !== field.defaultChecked;
  return field.value !== field.defaultValue;
}

function isSent(field, method) {
  if (!field.name || field.disabled || (field.type === "radio" && !field.checked)) return false;
  const item = field.closest("[data-item]");
  if (item) return [...item.querySelectorAll("input")].some((input) => input.value.trim());
  const onlyIfEdited =
    "ifChanged" in field.dataset || (method === "PATCH" && field.type !== "hidden");
  return !onlyIfEdited || isEdited(field);
}

/** A map from paths such as "players.1.total", by which the API names faults, to fields. */
export function fieldsToSend(form, method) {
  const sent = new Map();
  for (const field of [...form.elements].filter((field) => isSent(field, method))) {
    const pathAt = (index) => field.name.replace("[]", `.${index}`);
    let index = 0;
    while (field.name.includes("[]") && sent.has(pathAt(index))) index += 1;
    sent.set(pathAt(index), field);
  }
  return sent;
}

function fieldValue(field) {
  if (field.type === "radio") return field.value || null;
  if (field.type === "checkbox") return field.checked;
  if (field.type === "number") return field.value === "" ? null : Number(field.value);
  if ("localTimezone" in field.dataset) return Intl.DateTimeFormat().resolvedOptions().timeZone;
  return field.type.startsWith("date") ? field.value || null : field.value;
}

export function bodyOf(sent) {
  const body = {};
  for (const [path, field] of sent) {
    const names = path.split(".");
    let holder = body;
    for (const [depth, name] of names.slice(0, -1).entries()) {
      holder[name] ??= /^\d+$/.test(names[depth + 1]) ? [] : {};
      holder = holder[name];
    }
    holder[names.at(-1)] = fieldValue(field);
  }
  return body;
}

/** The values that a field's `isEdited` is measured against, as text. */
const savedState = (field) =>
  [field, ...(field.options ?? [])]
    .map((part) => [part.defaultValue, part.defaultChecked, part.defaultSelected])
    .join();

function setSaved(field, value) {
  if (field.type === "checkbox") field.defaultChecked = value;
  else if (field.type === "radio") field.defaultChecked = field.value === value;
  else if (!field.options) field.defaultValue = value;
  for (const option of field.options ?? []) option.defaultSelected = option.value === value;
}

/**
 * Brings a form up to date with `saved`, the API's latest answer for the thing that it edits.
 * Edited fields keep what was typed. Returns the fields that another phone has changed.
 */
export function catchUp(form, saved) {
  const fields = [...form.elements].filter((field) => field.name in saved);
  const editedNames = fields.filter(isEdited).map((field) => field.name);
  const typed = fields
    .filter((field) => editedNames.includes(field.name))
    .map((field) => [field, { value: field.value, checked: field.checked }]);
  const before = fields.map(savedState);
  for (const field of fields) setSaved(field, saved[field.name] ?? "");
  const theirs = fields.filter((field, index) => savedState(field) !== before[index]);
  form.reset();
  for (const [field, state] of typed) Object.assign(field, state);
  return theirs;
}

/** A field's saved value in words, for example "Title: Tacos". Empty for an unchosen radio. */
export function savedInWords(field) {
  const label = field.labels[0];
  const text = [...label.childNodes].filter((node) => node !== field);
  const name = text
    .map((node) => node.textContent)
    .join("")
    .trim();
  if (field.type === "radio") return field.defaultChecked ? name : "";
  if (field.type === "checkbox") return `${field.defaultChecked ? "☑" : "☐"} ${name}`;
  const option = [...(field.options ?? [])].find((option) => option.defaultSelected);
  return `${name}: ${option?.text ?? (field.defaultValue || "–")}`;
}
