/** The modes, and what each asks before it starts. */

import { get, post } from "../api.js";
import { rulesOf } from "../catalogue.js";
import { button, count, h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { boardPicker } from "../parts/boards.js";
import { Entry } from "../parts/entry.js";
import { Notice, checkbox, field, form, nameInput, solverSelect } from "../parts/forms.js";
import { code } from "../parts/pegs.js";
import { sizeOf } from "../parts/rows.js";
import { gameAt } from "./playing.js";

/** @typedef {import("../screen.js").Screen} Screen */

const MODES = [
  ["new", "Break the code", "Find the hidden code, with a coach if you want one.", "13??"],
  ["daily", "Daily puzzle", "One code a day, the same for everyone. Keep a streak.", "35?3"],
  ["maker", "Code maker", "You hold the code, and score the computer’s guesses.", "4920"],
  ["race", "Solver race", "Watch two strategies go after one code.", "1144"],
  ["duel", "Duel", "Two people at one screen take turns to set a code.", "9??5"],
  [
    "solve",
    "Solve a real board",
    "Enter your rows, get the next guess, and find a wrong score.",
    "2073",
  ],
  ["friends", "Play with friends", "Race on the same code, by link.", "5214"],
  ["challenge", "Challenge a friend", "Choose a code, and send it as a link.", "????"],
];

/** @param {Screen} screen */
export async function modes(screen) {
  const cards = MODES.map(([path, name, text, pegs]) =>
    h(
      "a",
      { class: "card panel", href: `#/${path}` },
      code(pegs),
      h("h2", {}, name),
      h("p", { class: "quiet" }, text),
    ),
  );
  screen.page("Modes", "", h("div", { class: "cards" }, ...cards));
}

/** @param {Screen} screen @param {string} path */
export async function chooseBoard(screen, path) {
  const rules = await rulesOf(screen.query);
  const picker = boardPicker(rules, (query) => screen.go(`/${path}?${query}`));
  return {
    rules,
    picker: h("div", { class: "stack" }, picker, h("p", { class: "quiet" }, rules.description)),
  };
}

/** @param {Screen} screen @param {string} path @param {object} body */
export async function begin(screen, path, body) {
  screen.go(`/game/${(await post(path, body)).id}`);
}

/**
 * @param {Screen} screen @param {Api.Rules} rules
 * @param {{action: string, masked?: boolean, start: (secret: string) => Promise<void>}} options
 */
function secretEntry(screen, rules, { action, masked = false, start }) {
  const notice = new Notice();
  const submit = () => {
    const secret = entry.code;
    if (secret) notice.attempt(() => start(secret));
    else notice.tell(`Place all ${count(rules.pegs, "peg")} first.`, "bad");
  };
  const entry = new Entry(rules, screen.signal, { label: "Your code", submit });
  const shown = checkbox("Show the code", false);
  entry.mask(masked);
  shown.input.addEventListener("change", () => entry.mask(!shown.input.checked));
  const actions = h(
    "div",
    { class: "actions" },
    entry.eraser,
    button(action, submit, { class: "primary" }),
  );
  const parts = [entry.row, entry.palette, masked && shown.element, notice.element, actions];
  return { notice, element: h("div", { class: "stack setter", ...sizeOf(rules) }, ...parts) };
}

/** @param {...import("../dom.js").Child} content */
function panel(...content) {
  return h("div", { class: "panel stack narrow" }, ...content);
}

/** A choice of solver that is remembered. @param {string} key @param {string} otherwise */
function rememberedSolver(key, otherwise) {
  const choice = solverSelect(recall(key, otherwise));
  choice.addEventListener("change", () => remember(key, choice.value));
  return choice;
}

/** @param {Screen} screen */
export async function maker(screen) {
  const { rules, picker } = await chooseBoard(screen, "maker");
  const solver = rememberedSolver("solver", "best");
  const start = (/** @type {string | null} */ secret) =>
    begin(screen, "/games", { mode: "maker", rules, secret, solvers: [solver.value] });
  const { element, notice } = secretEntry(screen, rules, { action: "Use this code", start });
  const inHead = button("Keep the code in my head", () => notice.attempt(() => start(null)));
  const lead =
    "Set a code, and score each guess. If you enter it here, a wrong score is caught at once.";
  screen.page("Code maker", lead, panel(picker, field("Solver", solver), element, inHead));
}

/** @param {Screen} screen */
export async function race(screen) {
  const { rules, picker } = await chooseBoard(screen, "race");
  const [left, right] = [rememberedSolver("left", "best"), rememberedSolver("right", "knuth")];
  const start = () =>
    begin(screen, "/games", { mode: "race", rules, solvers: [left.value, right.value] });
  const fields = h(
    "div",
    { class: "fields" },
    field("First solver", left),
    field("Second solver", right),
  );
  screen.page(
    "Solver race",
    "Two strategies, one hidden code.",
    panel(picker, form("Start the race", start, fields)),
  );
}

/** @param {Screen} screen */
export async function duel(screen) {
  if (screen.argument) return nextRound(screen);
  const { rules, picker } = await chooseBoard(screen, "duel");
  const names = [nameInput("name", "Player 1"), nameInput("rival", "Player 2")];
  const start = (/** @type {string} */ secret) => {
    return begin(screen, "/games", {
      mode: "duel",
      rules,
      secret,
      names: names.map((name) => name.value),
    });
  };
  const fields = h(
    "div",
    { class: "fields" },
    field("You set first", names[0]),
    field("Your rival", names[1]),
  );
  const { element } = secretEntry(screen, rules, { action: "Hand over", masked: true, start });
  screen.page(
    "Duel",
    "Set a code while your rival looks away. You earn a point for each guess they need.",
    panel(picker, fields, element),
  );
}

/** @param {Screen} screen */
async function nextRound(screen) {
  const { id, rules } = await gameAt(screen);
  const { setter, breaker, sentence } = /** @type {Api.Duel} */ (await get(`/games/${id}/duel`));
  const start = (/** @type {string} */ secret) => begin(screen, `/games/${id}/duel`, { secret });
  const { element } = secretEntry(screen, rules, { action: "Hand over", masked: true, start });
  screen.page(`${setter}, set a code for ${breaker}`, sentence, panel(element));
}

/** @param {Screen} screen */
export async function challenge(screen) {
  const { rules, picker } = await chooseBoard(screen, "challenge");
  const [name, hints] = [nameInput(), checkbox("Allow hints")];
  const start = async (/** @type {string} */ secret) => {
    if (name.reportValidity())
      await begin(screen, "/challenges", {
        rules,
        secret,
        name: name.value,
        hints: hints.input.checked,
      });
  };
  const { element } = secretEntry(screen, rules, { action: "Make the link", start });
  const lead = "The first person to open your link gets to break this code, while you watch.";
  screen.page(
    "Challenge a friend",
    lead,
    panel(picker, field("Your name", name), hints.element, element),
  );
}
