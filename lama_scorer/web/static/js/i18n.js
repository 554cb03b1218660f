// Messages are written in English; the server sends the translations of those that it finds here.
const messages = globalThis.messages ?? {};
export const language = document.documentElement.lang;

function fill(template, details) {
  return template.replace(/%\((\w+)\)s/g, (_match, name) => details[name]);
}

export function _(message, details = {}) {
  return fill(messages[message] ?? message, details);
}

/** The count fills `%(num)s`. */
export function ngettext(singular, plural, count, details = {}) {
  const forms = messages[singular] ?? [singular, plural];
  return fill(forms[count === 1 ? 0 : 1], { num: count, ...details });
}

export function listed(words) {
  return new Intl.ListFormat(language === "en" ? "en-GB" : language).format(words);
}
