/** A notice is the line that shows what a request found out, or why it was refused. */

import { Refusal } from "../api.js";
import { dialogIsOpen, h } from "../dom.js";

const SLOW = "Thinking…";

export class Notice {
  element = h("p", { class: "notice", role: "status" });
  #pending = new Set();
  #queue = Promise.resolve();

  /** @param {string} text @param {"" | "bad" | "good"} tone */
  tell(text, tone = "") {
    this.element.textContent = text;
    this.element.dataset.tone = tone;
  }

  /**
   * Runs tasks one at a time, in order. A task is dropped while another of its `name` is pending.
   * @param {() => Promise<unknown>} task
   */
  attempt(task, name = "") {
    if (!this.#pending.has(name)) {
      this.#pending.add(name);
      this.#queue = this.#queue.then(() => this.#run(task, name));
    }
    return this.#queue;
  }

  /** @param {() => Promise<unknown>} task @param {string} name */
  async #run(task, name) {
    this.tell("");
    const slow = setTimeout(() => dialogIsOpen() || this.tell(SLOW), 700);
    try {
      await task();
    } catch (error) {
      if (error instanceof Refusal) this.tell(error.message, "bad");
      else reportError(error);
    }
    clearTimeout(slow);
    if (this.element.textContent === SLOW) this.tell("");
    this.#pending.delete(name);
  }
}
