/** Building elements. A string always becomes text, never markup. */

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, unknown>} Attributes */

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes `onclick` is a listener, and `--name` a CSS variable.
 * @param {Child[]} children
 * @returns {E}
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (name.startsWith("--")) {
      element.style.setProperty(name, String(value));
    } else if (name.startsWith("aria-") ? value != null : value !== false && value != null) {
      element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
    }
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {...Child} children */
export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Element} element @param {...Child} children */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Draw again only if `facts` have changed, so that focus and animations are left alone.
 * @param {Element} element @param {unknown} facts @param {() => Child[]} draw
 */
export function redraw(element, facts, draw) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(element) === key) return false;
  drawnFrom.set(element, key);
  fill(element, ...draw());
  return true;
}

/** @param {string} label @param {(event: MouseEvent) => unknown} onclick @param {Attributes} more */
export function button(label, onclick, more = {}) {
  return h("button", { type: "button", onclick, ...more }, label);
}

/** @param {string} label @param {string} path @param {Attributes} more */
export function link(label, path, more = {}) {
  return h("a", { href: `#${path}`, class: "button", ...more }, label);
}

/** @param {string} selector */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** Tell a screen reader. @param {string} sentence */
export function say(sentence) {
  const voice = find("#voice");
  voice.append(h("p", {}, sentence));
  if (voice.childElementCount > 20) voice.firstElementChild?.remove();
}

/** `1 guess`, `1,296 codes`. @param {number} number @param {string} noun */
export function count(number, noun) {
  const ending = number === 1 ? "" : noun.endsWith("s") ? "es" : "s";
  return `${number.toLocaleString("en")} ${noun}${ending}`;
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number} length */
export function range(length) {
  return Array.from({ length }, (_, index) => index);
}

/**
 * Keys that are meant for the game: not shortcuts, and not typed into a field or a dialog.
 * @param {AbortSignal} signal
 * @param {(key: string) => boolean} take Returns whether it used the key.
 */
export function onGameKey(signal, take) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const target = /** @type {Element} */ (event.target);
    const own = event.key === "Enter" ? "a, button, summary" : null;
    const fields = event.key.startsWith("Arrow")
      ? "input"
      : "input:not([type=radio], [type=checkbox])";
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (target.closest(`${fields}, select, textarea`) || (own && target.closest(own))) return;
    if (document.querySelector("dialog[open]") || (event.repeat && own)) return;
    if (take(event.key)) event.preventDefault();
  };
  document.addEventListener("keydown", listener, { signal });
}
