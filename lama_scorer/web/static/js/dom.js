// Building and filling elements, and keeping a double tap from acting twice.
// The end of css/40-controls.css does the rest: there, what has just appeared ignores taps for a moment.
const DOUBLE_TAP_MS = 500;
const TOAST_MS = 4000;
let shieldsGone = Promise.resolve();

export const byId = (id) => document.getElementById(id);

/** Builds an element. Strings become text, never markup; `on…` attributes become listeners. */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...shown(children));
  return element;
}

function shown(children) {
  return children
    .flat(Infinity)
    .filter((child) => child != null && child !== false && child !== "");
}

/** Replaces an element's content, and says whether it differed. Focus stays by `data-focus`. */
export function fill(element, ...children) {
  const fresh = el("div", {}, children);
  if (fresh.innerHTML === element.innerHTML) return false;
  const focused = element.contains(document.activeElement) && document.activeElement.dataset.focus;
  element.replaceChildren(...fresh.childNodes);
  if (focused) element.querySelector(`[data-focus="${focused}"]`)?.focus({ preventScroll: true });
  return true;
}

/** A button whose tap changes what is under the finger. */
export function button(label, act, kind = "") {
  const onclick = (event) => {
    shield(event.currentTarget);
    act();
  };
  return el("button", { type: "button", class: `button ${kind}`, onclick }, label);
}

/** A player's name, with a dot in their colour if they have chosen one. */
export function playerName({ name, colour }, label = name) {
  return el("span", { class: "player-name", "data-colour": colour }, label);
}

export function llama(className = "llama") {
  const namespace = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(namespace, "svg");
  picture.setAttribute("class", className);
  picture.setAttribute("aria-hidden", "true");
  picture.appendChild(document.createElementNS(namespace, "use")).setAttribute("href", "#llama");
  return picture;
}

/** Says something to screen readers. */
export function announce(text) {
  document.getElementById("announcer").textContent = text;
}

export function toast(text, kind = "") {
  document.querySelector(".toast")?.remove();
  const note = el("p", { class: `toast ${kind}`, role: "status" });
  document.body.append(note);
  note.textContent = text;
  setTimeout(() => note.remove(), TOAST_MS);
}

/** Keeps the second tap of a double tap from landing on whatever takes a button's place. */
export function shield(element) {
  const { top, left, width, height } = element.getBoundingClientRect();
  const cover = el("div", { class: "shield" });
  for (const [side, pixels] of Object.entries({ top, left, width, height })) {
    cover.style[side] = `${pixels}px`;
  }
  document.body.append(cover);
  shieldsGone = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
  shieldsGone.then(() => cover.remove());
}

/** A shield does not outlast its page, so wait for this before going to another. */
export function afterDoubleTap() {
  return shieldsGone;
}
