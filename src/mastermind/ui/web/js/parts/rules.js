/** How to play. */

import { button, h } from "../dom.js";
import { remember } from "../memory.js";
import { openDialog } from "./dialog.js";
import { mark, marks, spokenCode } from "./pegs.js";

export function showRules() {
  const example = h(
    "div",
    { class: "example", "--pegs": 4 },
    ...[h("span", {}, "The code"), spokenCode("1234"), h("span")],
    ...[h("span", {}, "A guess"), spokenCode("1325"), marks(4, { exact: 1, near: 2 })],
  );
  const key = (/** @type {string} */ name) => h("kbd", {}, name);
  const dialog = openDialog(
    "How to play",
    h("p", {}, "Find the hidden code. Fill a row with pegs, and each guess is scored:"),
    h(
      "p",
      { class: "legend" },
      h("span", { class: "marks" }, mark("exact")),
      "Black, exact: a right peg in the right place.",
    ),
    h(
      "p",
      { class: "legend" },
      h("span", { class: "marks" }, mark("near")),
      "White, near: a right peg in another place.",
    ),
    example,
    h(
      "p",
      {},
      "Here 1 is exact, 3 and 2 are near, and 5 is not in the code. The score does not say which is which.",
    ),
    h(
      "p",
      { class: "quiet keys" },
      ...[
        "Tap or drag pegs, or type them. ",
        key("Backspace"),
        " removes, ",
        key("Enter"),
        " submits, ",
      ],
      ...[key("←"), key("→"), " choose a peg, ", key("L"), " locks it for the next row, and "],
      ...[key("↑"), " copies an earlier row, as its number does."],
    ),
    button("Got it", () => dialog.close(), { class: "primary" }),
  );
  dialog.addEventListener("close", () => remember("taught", true));
}
