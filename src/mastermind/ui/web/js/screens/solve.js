/** This screen helps with a real board. The address holds the rows, so Back undoes a change. */

import { post } from "../api.js";
import { queryOf, rulesOf } from "../catalogue.js";
import { button, h, quiet, say } from "../dom.js";
import { boardPicker } from "../parts/boards.js";
import { Entry } from "../parts/entry.js";
import { Notice } from "../parts/notice.js";
import { Grader } from "../parts/grader.js";
import { scoreWords } from "../parts/pegs.js";
import { Rows } from "../parts/rows.js";

const TITLE = "Solve a real board";
const ABOUT = "Play this guess, or change it, and enter its score. A row’s number edits it.";

/** @typedef {{guess: string, exact: number, near: number}} Typed */

/** @param {import("../screen.js").Screen} screen */
export async function solve(screen) {
  const rules = await rulesOf(screen.query);
  const typed = screen.query.getAll("row").map((text) => {
    const [guess, exact, near] = text.split("-");
    return { guess, exact: Number(exact), near: Number(near) };
  });
  const found = /** @type {Api.Solution} */ (await post("/solve", { rules, rows: typed }));
  const solved = found.remaining > 0 && typed.at(-1)?.exact === rules.pegs;
  const [notice, grader] = [new Notice(), new Grader(rules.pegs)];
  const entry = new Entry(rules, screen.signal, { label: "The guess that you played", submit });
  const rows = new Rows(rules, "Your rows", { verb: "Edit", pick: (_, at) => edit(at) });
  const save = button("Add this row", submit, { class: "primary" });
  const drop = button("Delete this row", () => change(typed.toSpliced(editing, 1)), {
    hidden: true,
  });
  const buttons = h("div", { class: "actions" }, entry.eraser, drop, save);
  const adding = h("div", { class: "stack" }, entry.palette, grader.element, buttons);
  const shown = typed.map((row, at) => ({
    ...row,
    sentence: `Row ${at + 1}: ${[...row.guess].join(" ")}. ${scoreWords(row)}.`,
  }));
  let editing = typed.length;

  /** Puts new rows into the address, once the server has checked them. @param {Typed[]} next */
  function change(next) {
    notice.attempt(async () => {
      await post("/solve", { rules, rows: next });
      screen.go(
        `/solve?${queryOf(rules)}${next.map((row) => `&row=${row.guess}-${row.exact}-${row.near}`).join("")}`,
      );
    });
  }

  function submit() {
    const [guess, score] = [entry.code, grader.score];
    if (guess && score) change(typed.toSpliced(editing, 1, { guess, ...score }));
    else notice.tell("Fill the row, and choose how many black and white pegs it got.", "bad");
  }

  /** @param {number} at */
  function edit(at) {
    editing = at;
    entry.set(typed[at].guess);
    grader.set(typed[at]);
    save.textContent = `Save row ${at + 1}`;
    adding.hidden = drop.hidden = false;
    entry.enabled = true;
    rows.show(shown, entry.row, 0);
    rows.current.querySelector(".number")?.replaceChildren(String(at + 1));
    entry.focus();
  }

  const corrected = (/** @type {Api.Change[]} */ changes) =>
    typed.map((old, at) => {
      const { exact, near } = changes.find(({ row }) => row === at + 1) ?? old;
      return { guess: old.guess, exact, near };
    });
  const offers = found.offers.map((text, at) =>
    button(text, () => change(corrected(found.corrections[at]))),
  );
  const listed = found.codes.length > 1 ? ` Codes left: ${found.codes.join(", ")}.` : "";
  const advice = solved ? `Broken: the code is ${typed.at(-1)?.guess}.` : found.sentence + listed;
  entry.suggest(found.guess ?? "");
  entry.enabled = !(adding.hidden = solved || !found.remaining);
  rows.secret.hidden = true;
  rows.show(shown, adding.hidden ? null : entry.row, 0);
  for (const row of [...found.suspects, ...found.together])
    rows.played.children[row - 1].classList.add("suspect");

  const about = quiet(ABOUT, "about");
  const restart = typed.length > 0 && button("Start over", () => change([]), { class: "small" });
  const told = h("p", { class: "notice", "data-tone": found.remaining ? "good" : "bad" }, advice);
  const corrections = h("div", { class: "stack offers" }, ...offers);
  const panel = h(
    "div",
    { class: "game solving panel" },
    h("div", { class: "head" }, h("h1", {}, TITLE), restart, about),
    rows.element,
    h("div", { class: "dock" }, told, corrections, notice.element, adding),
  );
  const picker = boardPicker(rules, (to) => to === queryOf(rules) || screen.go(`/solve?${to}`));
  screen.show(TITLE, h("div", { class: "stage" }, picker, panel));
  if (!screen.signal.aborted) say(advice);
}
