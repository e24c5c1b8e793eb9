/** These controls take what a form asks for, and can come back as they were left. */

import { h } from "../dom.js";
import { recall, remember } from "../storage.js";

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
