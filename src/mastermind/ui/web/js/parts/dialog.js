/** These functions open modal dialogs. */

import { button, h } from "../dom.js";

/** Opens a dialog, which leaves the page when it closes. @param {string} title @param {...import("../dom.js").Child} content */
export function openDialog(title, ...content) {
  const dialog = h("dialog", { "aria-label": title, tabindex: -1 }, h("h2", {}, title), ...content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks a question. The focus starts on no button, so that a stray Enter decides nothing.
 * @param {string} title @param {string} text @param {string} yes @returns {Promise<boolean>}
 */
export function confirmed(title, text, yes) {
  const no = button("Cancel", () => dialog.close());
  const agree = button(yes, () => dialog.close("yes"), { class: "primary" });
  const buttons = h("div", { class: "actions" }, agree, no);
  const dialog = openDialog(title, h("p", { id: "question" }, text), buttons);
  dialog.setAttribute("aria-describedby", "question");
  dialog.focus();
  return new Promise((done) =>
    dialog.addEventListener("close", () => done(dialog.returnValue === "yes")),
  );
}
