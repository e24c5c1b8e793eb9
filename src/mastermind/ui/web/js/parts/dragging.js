/** This module lets a peg be dragged, or pressed for long, with a mouse, a pen or a finger. */

import { h } from "../dom.js";

const TAP_PIXELS = 8; // a pointer that moves no further is tapping
const LONG_PRESS_MS = 600;

/**
 * Makes an element a source of pegs to drag.
 * @param {HTMLElement} source
 * @param {() => Element | null} pickUp It draws the peg that is picked up, if any.
 * @param {(target: Element | null) => void} drop
 * @param {() => void} [longPress] It takes the place of the click.
 */
export function draggable(source, pickUp, drop, longPress) {
  /** @type {HTMLElement | null} */
  let ghost = null;
  /** @type {PointerEvent | null} */
  let start = null;
  let handled = false;
  let timer = 0;

  source.addEventListener("pointerdown", (event) => {
    handled = false;
    start = event.button === 0 && pickUp() ? event : null;
    if (!start) return;
    source.setPointerCapture(event.pointerId);
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (!start || ghost || !longPress) return;
      [start, handled] = [null, true];
      longPress();
    }, LONG_PRESS_MS);
  });
  source.addEventListener("contextmenu", (event) => (start || handled) && event.preventDefault());
  source.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (
      !start ||
      (!ghost && Math.hypot(clientX - start.clientX, clientY - start.clientY) < TAP_PIXELS)
    )
      return;
    ghost ??= document.body.appendChild(h("div", { class: "ghost" }, pickUp()));
    ghost.style.translate = `${clientX}px ${clientY}px`;
  });
  source.addEventListener("pointerup", ({ clientX, clientY }) => {
    const target = document.elementFromPoint(clientX, clientY);
    if (!ghost || source.contains(target)) return;
    handled = true;
    drop(target);
  });
  source.addEventListener("lostpointercapture", () => {
    ghost?.remove();
    ghost = start = null;
  });
  source.addEventListener(
    "click",
    (event) => handled && event.detail && event.stopImmediatePropagation(),
    true,
  );
}
