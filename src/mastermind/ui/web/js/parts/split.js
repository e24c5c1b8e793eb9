/** A split shows the parts into which a guess divides the codes left, as a bar for each score. */

import { count, h } from "../dom.js";
import { scoreWords } from "../spelling.js";
import { marks } from "./pegs.js";

/**
 * Draws a line for each part, in the order given. A part of no codes is an empty line.
 * @param {Api.Part[]} parts
 * @param {object} options
 * @param {Api.Rules} options.rules
 * @param {number} options.largest A part of this many codes fills the bar.
 * @param {(part: Api.Part) => string | null} [options.link] Gives a part's path, such as `/solve`.
 */
export function split(parts, { rules, largest, link }) {
  const { pegs } = rules;
  /** @param {Api.Part} part */
  function line(part) {
    if (!part.count) return h("li", { "aria-hidden": true });
    const [words, path] = [
      `${scoreWords(rules, part)}: ${count(part.count, "code")}`,
      link?.(part),
    ];
    const drawn = [
      marks(pegs, part),
      h("b", { "aria-hidden": true }, part.count.toLocaleString("en")),
      h("i", { class: "share", "--share": part.count / largest }),
      h("span", { class: "unseen" }, words),
    ];
    return h("li", { title: words }, h(path ? "a" : "div", { href: path && `#${path}` }, ...drawn));
  }
  const sizes = {
    "--mark-columns": pegs > 5 ? Math.ceil(pegs / 2) : pegs,
    "--figure": largest.toLocaleString("en").length,
  };
  return h("ul", { class: "split", ...sizes }, ...parts.map(line));
}
