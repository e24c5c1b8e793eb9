/** Editable rows show a pencil, open at a click anywhere on them, and mark the one that is open. */

import { Rows } from "./rows.js";

export class EditableRows extends Rows {
  #restore = () => {};

  /**
   * @param {Api.Rules} rules @param {string} label
   * @param {string} verb It names each row's button. @param {(index: number) => void} edit
   */
  constructor(rules, label, verb, edit) {
    super(rules, label, { verb, pick: (_, at) => edit(at) });
    this.element.classList.add("editable");
    this.played.addEventListener("click", ({ target, detail }) => {
      const clicked = /** @type {Element} */ (target);
      if (detail < 2 && !clicked.closest("a, button, .entry"))
        clicked.closest("li")?.querySelector("button")?.click();
    });
  }

  /** @param {boolean} editable */
  allowEditing(editable) {
    this.element.classList.toggle("editable", editable);
    for (const each of this.played.querySelectorAll("button")) each.disabled = !editable;
  }

  /** Puts pegs that can be changed in the place of one row's, if there is such a row. @param {number} at @param {Element} pegs */
  standIn(at, pegs) {
    this.#restore();
    const own = this.played.children[at]?.querySelector(".code");
    own?.replaceWith(pegs);
    this.#restore = () => own && pegs.replaceWith(own);
  }

  /** Gives a mark to just these rows, counted from 1. @param {"editing" | "suspect"} mark @param {number[]} numbers */
  mark(mark, numbers) {
    [...this.played.children].forEach((row, at) =>
      row.classList.toggle(mark, numbers.includes(at + 1)),
    );
  }
}
