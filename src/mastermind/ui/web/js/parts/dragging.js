/** This module lets a peg be dragged with a mouse, a pen or a finger. */

import { h } from "../dom.js";
import { peg } from "./pegs.js";

const TAP_PIXELS = 8; // a pointer that moves no further is tapping

/**
 * Makes an element a source of pegs to drag.
 * @param {HTMLElement} source
 * @param {() => string} symbolOf It gives the peg that is picked up, if any.
 * @param {(target: Element | null) => void} drop
 */
export function draggable(source, symbolOf, drop) {
  /** @type {HTMLElement | null} */
  let ghost = null;
  /** @type {PointerEvent | null} */
  let start = null;
  let dropped = false;

  source.addEventListener("pointerdown", (event) => {
    dropped = false;
    start = event.button === 0 && symbolOf() ? event : null;
    if (start) source.setPointerCapture(event.pointerId);
  });
  source.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (
      !start ||
      (!ghost && Math.hypot(clientX - start.clientX, clientY - start.clientY) < TAP_PIXELS)
    )
      return;
    ghost ??= document.body.appendChild(h("div", { class: "ghost" }, peg(symbolOf())));
    ghost.style.translate = `${clientX}px ${clientY}px`;
  });
  source.addEventListener("pointerup", ({ clientX, clientY }) => {
    const target = document.elementFromPoint(clientX, clientY);
    dropped = ghost !== null && !source.contains(target);
    if (dropped) drop(target);
  });
  source.addEventListener("lostpointercapture", () => {
    ghost?.remove();
    ghost = start = null;
  });
  source.addEventListener(
    "click",
    (event) => dropped && event.detail && event.stopImmediatePropagation(),
    true,
  );
}
