/** This dialog explains how to play. */

import { catalogue } from "../catalogue.js";
import { button, capital, h } from "../dom.js";
import { markNames, spell } from "../spelling.js";
import { remember } from "../storage.js";
import { openDialog } from "./dialog.js";
import { markLegend, marks, spokenCode } from "./pegs.js";

const EXAMPLE_COLORS = 5;
const KEYS =
  "Tap or drag pegs, or type them. `Backspace` removes, `Enter` submits, `←` `→` choose a peg, " +
  "`L` locks it for the next row, and `↑` copies an earlier row, as its number does.";

/** Explains the game in a board's own pegs and marks, with its variants. @param {Api.Rules} [rules] */
export function showHelp(rules = catalogue.presets.classic) {
  const pegs = rules.symbols.length < EXAMPLE_COLORS ? catalogue.presets.classic : rules;
  const [a, b, c, d, e] = pegs.alphabet;
  const [hit, first, second, absent] = [a, c, b, e].map((symbol) => spell(pegs, symbol));
  const { exact, near } = markNames(rules);
  const variants = [
    !rules.leading_zero && "No code and no guess starts with 0.",
    rules.blanks && "A guess may leave blanks, typed _. The code has none.",
    rules.strict && "Every guess must fit the rows before it. One that does not costs nothing.",
  ].filter(Boolean);
  const example = h(
    "div",
    { class: "example", "--pegs": 4 },
    ...[h("span", {}, "The code"), spokenCode(pegs, a + b + c + d), h("span")],
    ...[h("span", {}, "A guess"), spokenCode(pegs, a + c + b + e), marks(4, { exact: 1, near: 2 })],
  );
  const keys = KEYS.split("`").map((text, at) => (at % 2 ? h("kbd", {}, text) : text));
  const dialog = openDialog(
    "How to play",
    h("p", {}, "Find the hidden code. Fill a row with pegs, and each guess is scored:"),
    markLegend("exact", `${capital(exact)}, exact: a right peg in the right place.`),
    markLegend("near", `${capital(near)}, near: a right peg in another place.`),
    example,
    h(
      "p",
      {},
      `Here ${hit} is exact, ${first} and ${second} are near, and ${absent} is not in the code. The score does not say which is which.`,
    ),
    variants.length > 0 && h("p", { class: "callout" }, variants.join(" ")),
    h("p", { class: "quiet keys" }, ...keys),
    button("Got it", () => dialog.close(), { class: "primary" }),
  );
  dialog.addEventListener("close", () => remember("taught", true));
}
