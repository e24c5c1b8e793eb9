/** These helpers build elements. A string always becomes text, never markup. */

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, unknown>} Attributes */

/**
 * Gives an element its attributes and children.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {Child[]} children
 * @param {Attributes} attributes `onclick` is a listener, and `--name` a CSS variable.
 */
function populate(element, attributes, children) {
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
 * Builds an HTML element.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {...Child} children */
export function svg(tag, attributes = {}, ...children) {
  return populate(
    document.createElementNS("http://www.w3.org/2000/svg", tag),
    attributes,
    children,
  );
}

/** @param {Element} element @param {...Child} children */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Draws again only if `facts` have changed, so that focus and animations are left alone.
 * @param {Element} element @param {unknown} facts @param {() => Child[]} draw
 */
export function redraw(element, facts, draw) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  fill(element, ...draw());
}

/** @param {string} label @param {(event: MouseEvent) => unknown} onclick @param {Attributes} more */
export function button(label, onclick, more = {}) {
  return h("button", { type: "button", onclick, ...more }, label);
}

/** @param {string} label @param {string} path @param {Attributes} more */
export function link(label, path, more = {}) {
  return h("a", { href: `#${path}`, class: "button", ...more }, label);
}

/** Builds a paragraph of secondary text. @param {string} text */
export function quiet(text, extraClass = "") {
  return h("p", { class: `quiet ${extraClass}` }, text);
}

/** @param {string} title @param {...Child} content */
export function section(title, ...content) {
  return h("section", { class: "panel stack" }, h("h2", {}, title), ...content);
}

/**
 * Builds a line of a list of games, with a link to `#/route/id`.
 * @param {string} title @param {string} detail @param {string} verb @param {string} route @param {number} id
 */
export function listItem(title, detail, verb, route, id) {
  const text = h("div", {}, h("strong", {}, title), quiet(detail));
  return h("li", {}, text, link(verb, `/${route}/${id}`, { "aria-label": `${verb} game ${id}` }));
}

export function dialogIsOpen() {
  return document.querySelector("dialog[open]") !== null;
}

/** @param {string} selector */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** Tells a screen reader. @param {string} sentence */
export function say(sentence) {
  const voice = find("#voice");
  voice.append(h("p", {}, sentence));
  if (voice.childElementCount > 20) voice.firstElementChild?.remove();
}

/** Counts in words: `1 guess`, `1,296 codes`. @param {number} number @param {string} noun */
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
