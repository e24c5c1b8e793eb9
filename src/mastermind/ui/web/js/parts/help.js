/** This dialog explains how to play. */

import { button, h } from "../dom.js";
import { remember } from "../storage.js";
import { openDialog } from "./dialog.js";
import { markLegend, marks, spokenCode } from "./pegs.js";

const EXAMPLE =
  "Here 1 is exact, 3 and 2 are near, and 5 is not in the code. The score does not say which is which.";
const KEYS =
  "Tap or drag pegs, or type them. `Backspace` removes, `Enter` submits, `←` `→` choose a peg, " +
  "`L` locks it for the next row, and `↑` copies an earlier row, as its number does.";

export function showHelp() {
  const example = h(
    "div",
    { class: "example", "--pegs": 4 },
    ...[h("span", {}, "The code"), spokenCode("1234"), h("span")],
    ...[h("span", {}, "A guess"), spokenCode("1325"), marks(4, { exact: 1, near: 2 })],
  );
  const keys = KEYS.split("`").map((text, at) => (at % 2 ? h("kbd", {}, text) : text));
  const dialog = openDialog(
    "How to play",
    h("p", {}, "Find the hidden code. Fill a row with pegs, and each guess is scored:"),
    markLegend("exact", "Black, exact: a right peg in the right place."),
    markLegend("near", "White, near: a right peg in another place."),
    example,
    h("p", {}, EXAMPLE),
    h("p", { class: "quiet keys" }, ...keys),
    button("Got it", () => dialog.close(), { class: "primary" }),
  );
  dialog.addEventListener("close", () => remember("taught", true));
}
