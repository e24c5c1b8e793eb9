/** Fields, and the line on which a refusal is shown. */

import { Refusal } from "../api.js";
import { catalogue } from "../catalogue.js";
import { button, h, say } from "../dom.js";
import { recall, remember } from "../memory.js";

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/** @param {string} label @param {boolean} checked */
export function checkbox(label, checked = false) {
  const input = h("input", { type: "checkbox", checked });
  return { input, element: h("label", { class: "check" }, input, label) };
}

/** @param {string[][]} options Values and labels. @param {string} chosen */
export function select(options, chosen) {
  return h(
    "select",
    {},
    ...options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}

/** @param {string} chosen @param {string[][]} first */
export function solverSelect(chosen, first = []) {
  return select([...first, ...catalogue.solvers.map((name) => [name, name])], chosen);
}

/** @param {number | null} value @param {number} min @param {number} [max] */
export function numberInput(value, min, max) {
  return h("input", {
    type: "number",
    inputmode: "numeric",
    value,
    min,
    max,
    required: value !== null,
  });
}

/** A name that is remembered as it is typed. */
export function nameInput(key = "name", otherwise = "") {
  const input = h("input", {
    value: recall(key, "") || otherwise,
    required: true,
    maxlength: 128,
    autocomplete: "nickname",
  });
  input.addEventListener("input", () => remember(key, input.value));
  return input;
}

export class Notice {
  element = h("p", { class: "notice", role: "status" });
  busy = false;
  /** It settles when the work in hand is done. */
  idle = Promise.resolve();

  /** @param {string} text @param {"" | "bad" | "good"} tone */
  tell(text, tone = "") {
    this.element.textContent = text;
    this.element.dataset.tone = tone;
  }

  /** Do one thing at a time, and show why it was refused. @param {() => Promise<unknown>} work */
  async attempt(work) {
    if (!this.busy) await (this.idle = this.#run(work));
  }

  /** @param {() => Promise<unknown>} work */
  async #run(work) {
    this.busy = true;
    this.tell("");
    const slow = setTimeout(
      () => document.querySelector("dialog[open]") || this.tell("Thinking…"),
      700,
    );
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.tell(error.message, "bad");
    } finally {
      clearTimeout(slow);
      if (this.element.textContent === "Thinking…") this.tell("");
      this.busy = false;
    }
  }
}

/** @param {string} action @param {() => Promise<unknown>} submit @param {...import("../dom.js").Child} fields */
export function form(action, submit, ...fields) {
  const notice = new Notice();
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    notice.attempt(submit);
  };
  return h(
    "form",
    { class: "stack", onsubmit },
    ...fields,
    notice.element,
    h("button", { class: "primary" }, action),
  );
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
