/** The board picker offers the three levels, and a dialog with the other boards. */

import { get } from "../api.js";
import { LEVELS, catalogue, presetNames, queryOf } from "../catalogue.js";
import { button, capital, h } from "../dom.js";
import { openDialog } from "./dialog.js";
import { checkbox, field, form, numberInput } from "./forms.js";

/** @typedef {(query: string, rules: Api.Rules) => void} Choose */

/** @param {Api.Rules} current @param {Choose} choose */
export function boardPicker(current, choose) {
  const levels = LEVELS.map((name) =>
    button(capital(name), () => choose(`preset=${name}`, catalogue.presets[name]), {
      "aria-pressed": name === current.preset,
      title: catalogue.presets[name].description,
    }),
  );
  const other = !LEVELS.includes(current.preset ?? "");
  const label = other ? capital(current.preset ?? "custom") : "More";
  const more = button(`${label}…`, () => moreBoards(current, choose), {
    "aria-haspopup": "dialog",
    class: other && "chosen",
  });
  return h("div", { class: "segments", role: "group", "aria-label": "Board" }, ...levels, more);
}

/** @param {Api.Rules} current @param {Choose} choose */
function moreBoards(current, choose) {
  const pick = (/** @type {Api.Rules} */ rules) => {
    dialog.close();
    choose(queryOf(rules), rules);
  };
  const presets = presetNames()
    .slice(LEVELS.length)
    .map((name) => {
      const rules = catalogue.presets[name];
      const text = [
        h("strong", {}, capital(name)),
        h("span", { class: "quiet" }, rules.description),
      ];
      return h("button", { class: "choice", onclick: () => pick(rules) }, ...text);
    });
  const [pegs, colors] = [numberInput(current.pegs), numberInput(current.alphabet.length)];
  const attempts = numberInput(current.attempts ?? 10);
  const repeats = checkbox("Pegs may repeat", current.repeats);
  const submit = async () => {
    const size = `pegs=${pegs.value}&colors=${colors.value}`;
    pick(await get(`/rules?${size}&attempts=${attempts.value}&repeats=${repeats.input.checked}`));
  };
  const fields = [field("Pegs", pegs), field("Colours", colors), field("Attempts", attempts)];
  const all = h("div", { class: "fields" }, ...fields, repeats.element);
  const custom = form("Use this board", submit, h("h3", {}, "Custom"), all);
  const cancel = button("Cancel", () => dialog.close());
  const dialog = openDialog("More boards", ...presets, custom, cancel);
}
