/** These are the fields and buttons that forms are made of. */

import { button, h, say } from "../dom.js";
import { recall, remember } from "../storage.js";
import { Notice } from "./notice.js";

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/** @param {string} label */
export function checkbox(label, checked = false) {
  const input = h("input", { type: "checkbox", checked });
  return { input, element: h("label", { class: "check" }, input, label) };
}

/** Builds a field for a count, which is optional if it starts empty. @param {number | string} value @param {number} [max] */
export function numberInput(value, max) {
  return h("input", {
    type: "number",
    inputmode: "numeric",
    value,
    min: 1,
    max,
    required: !!value,
  });
}

export function nameInput(key = "name", value = "") {
  const input = h("input", { value, required: true, maxlength: 128, autocomplete: "nickname" });
  return remembered(input, key);
}

/**
 * Makes a control start with the value that it last had in this browser.
 * @template {HTMLInputElement | HTMLSelectElement} C @param {C} control @param {string} key
 */
export function remembered(control, key) {
  const usual = control.value;
  const numeric = ["number", "range"].includes(control.type);
  control.value = String(recall(key, numeric ? Number(usual) : usual));
  control.value ||= usual;
  control.addEventListener("input", () => {
    if (control.validity.valid) remember(key, numeric ? Number(control.value) : control.value);
  });
  return control;
}

/** @type {Map<string, unknown>} */
const entered = new Map();

/**
 * Makes a control come back as the player left it, for as long as the page stays open.
 * @template {HTMLInputElement | HTMLSelectElement} C @param {C} control @param {string} key
 */
export function kept(control, key) {
  const property = control.type === "checkbox" ? "checked" : "value";
  if (entered.has(key)) Object.assign(control, { [property]: entered.get(key) });
  control.addEventListener("input", () => entered.set(key, Reflect.get(control, property)));
  return control;
}

/** @param {string} label @param {() => Promise<unknown>} submit @param {...import("../dom.js").Child} fields */
export function form(label, submit, ...fields) {
  const notice = new Notice();
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    notice.attempt(submit);
  };
  const send = h("button", { class: "primary" }, label);
  return h("form", { class: "stack", onsubmit }, ...fields, notice.element, send);
}

/** @param {string} label @param {HTMLInputElement | HTMLTextAreaElement} source */
export function copyButton(label, source) {
  const copy = button(label, async () => {
    source.select();
    // The clipboard API is missing over plain HTTP, as on a home network.
    const done = await navigator.clipboard?.writeText(source.value).then(
      () => true,
      () => false,
    );
    copy.textContent = done || document.execCommand("copy") ? "Copied" : "Selected: copy it now";
    say(copy.textContent);
    setTimeout(() => (copy.textContent = label), 2000);
  });
  return copy;
}

/** Tells whether a link leads only to this computer. @param {string} address */
export function isOwnComputer(address) {
  const { protocol, hostname } = new URL(address);
  return protocol === "file:" || /^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname);
}
