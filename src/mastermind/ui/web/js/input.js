/** These listeners decide which keys and clicks are meant for the game. */

import { dialogIsOpen } from "./dom.js";

const DOUBLE_PRESS_MS = 400;
const REPEATABLE = ".slot, .note, .lock, .swatch, .repeatable";

/** These keys were typed while the screen was loading. @type {string[]} */
let earlyKeys = [];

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
    if (event.key === "Enter" && target.closest("a, button")) return;
    if (take(event.key)) event.preventDefault();
  };
  document.addEventListener("keydown", listener, { signal });
}

/** Keeps the keys that are typed until `loading` aborts, for a board to take. @param {AbortSignal} loading */
export function keepEarlyKeys(loading) {
  earlyKeys = [];
  onGameKey(loading, (key) => {
    earlyKeys.push(key);
    return false;
  });
}

export function takeEarlyKeys() {
  return earlyKeys.splice(0);
}

/**
 * Makes a double click, a doubled Enter or Space, and a held one, each a single press, whatever has
 * appeared under the pointer or taken the focus in between. Pegs and the like count every press.
 */
export function ignoreDoublePresses() {
  /** @type {Element | null} */
  let first = null;
  let last = { key: "", at: 0, ignored: false };

  /** @param {Event} event */
  const controlOf = (event) => {
    const target = /** @type {Element} */ (event.target);
    return target.closest("a, button, label") ?? target.closest("input, select, summary");
  };
  /** @param {Element | null} control */
  const repeats = (control) => control?.matches(REPEATABLE) && first?.matches(REPEATABLE);
  /** @param {Event} event */
  const ignore = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };

  /** @param {MouseEvent} event */
  const onMouse = (event) => {
    const control = controlOf(event);
    if (event.detail === 1) first = control;
    if (event.detail < 2 || !control || repeats(control)) return;
    const sameField = control === first && !control.matches("a, button, summary");
    if (!sameField) ignore(event);
  };

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const [{ key, timeStamp: at }, control] = [event, controlOf(event)];
    const presses = key === "Enter" || (key === " " && control?.matches("button, summary"));
    const again = event.repeat || (key === last.key && at - last.at < DOUBLE_PRESS_MS);
    const ignored = Boolean(presses && again && !repeats(control));
    if (ignored) ignore(event);
    else first = control;
    // Only a press that counted starts the wait, so someone who keeps pressing gets through.
    last = { key, at: ignored ? last.at : at, ignored };
  };

  addEventListener("mousedown", onMouse, true);
  addEventListener("click", onMouse, true);
  addEventListener("keydown", onKey, true);
  addEventListener("keyup", (event) => last.ignored && ignore(event), true); // Space clicks here
  for (const type of ["pointerdown", "input"]) addEventListener(type, () => (last.key = ""), true);
}
