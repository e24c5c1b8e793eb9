/** Editable rows show a pencil, open at a click anywhere on them, and mark the one that is open. */

import { Rows } from "./rows.js";

export class EditableRows extends Rows {
  /**
   * @param {Api.Rules} rules @param {string} label
   * @param {string} verb It names each row's button. @param {(index: number) => void} edit
   */
  constructor(rules, label, verb, edit) {
    super(rules, label, { verb, pick: (_, at) => edit(at) });
    this.element.classList.add("editable");
    this.played.addEventListener("click", ({ target, detail }) => {
      const clicked = /** @type {Element} */ (target);
      if (detail < 2 && !clicked.closest("a, button"))
        clicked.closest("li")?.querySelector("button")?.click();
    });
  }

  /** @param {boolean} editable */
  allowEditing(editable) {
    this.element.classList.toggle("editable", editable);
    for (const each of this.played.querySelectorAll("button")) each.disabled = !editable;
  }

  /** Gives a mark to just these rows, counted from 1. @param {"editing" | "suspect"} mark @param {number[]} numbers */
  mark(mark, numbers) {
    [...this.played.children].forEach((row, at) =>
      row.classList.toggle(mark, numbers.includes(at + 1)),
    );
  }
}
