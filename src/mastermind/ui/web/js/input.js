/** These listeners decide which keys and clicks are meant for the game. */

import { dialogIsOpen } from "./dom.js";

/**
 * Passes on the keys that are neither shortcuts nor typed into a field or a dialog.
 * @param {AbortSignal} signal @param {(key: string) => boolean} take It returns true if it used the key.
 */
export function onGameKey(signal, take) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const target = /** @type {Element} */ (event.target);
    const arrow = event.key.startsWith("Arrow");
    const inputs = arrow ? "input" : "input:not([type=radio], [type=checkbox])";
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (dialogIsOpen() || target.closest(`${inputs}, select, textarea`)) return;
    if (event.key === "Enter" && (event.repeat || target.closest("a, button"))) return;
    if (take(event.key)) event.preventDefault();
  };
  document.addEventListener("keydown", listener, { signal });
}

/** Makes a double click one click, wherever its second half lands. Pegs and the like count both. */
export function ignoreDoubleClicks() {
  let firstRepeats = false;
  /** @param {MouseEvent} event */
  const listener = (event) => {
    const control = /** @type {Element} */ (event.target).closest("a, button");
    const repeats = Boolean(control?.matches(".slot, .note, .lock, .repeatable"));
    if (event.detail < 2) firstRepeats = repeats;
    else if (control && !(repeats && firstRepeats)) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", listener, true);
}
