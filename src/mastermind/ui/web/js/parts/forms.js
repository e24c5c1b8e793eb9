/** These functions build forms, their labelled fields, and the buttons that copy from one. */

import { button, h, say } from "../dom.js";
import { Notice } from "./notice.js";

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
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
