/** These cards make up a review: one for each guess, and one for the engine's own game. */

import { queryOf } from "../catalogue.js";
import { button, capital, count, h, link, quiet, range, section } from "../dom.js";
import { marks, spokenCode } from "../parts/pegs.js";
import { rowAnalysisPath } from "../parts/row-links.js";
import { sizeOf } from "../parts/rows.js";
import { split } from "../parts/split.js";
import { scoreWords, spell } from "../spelling.js";

const SCORES_SHOWN = 14;
/** A count of this size leaves little room for a bar beside it. */
const CROWDING = 10_000;

/**
 * Builds the card of the last of `turns`. Its splits are folded away if its guess was good.
 * @param {Api.Rated[]} turns @param {Api.Rules} rules
 */
export function turnCard(turns, rules) {
  const turn = turns[turns.length - 1];
  const badges = h(
    "span",
    { class: "badges" },
    h("span", { class: `badge ${turn.verdict}` }, capital(turn.verdict)),
    turn.estimate && h("span", { class: "badge" }, "estimate"),
    turn.hinted && h("span", { class: "badge" }, "hint"),
  );
  const splits = turn.best !== turn.guess && turn.before > 1 && bothSplits(turn, rules);
  const words = h("div", { class: "stack" }, ...turn.lessons.map((each) => h("p", {}, each)));
  const explanation = turn.explanation && quiet(turn.explanation);
  const named = { class: "button small", "aria-label": `Analyze guess ${turn.turn}` };
  const footer = h(
    "footer",
    {},
    link("Analyze", rowAnalysisPath(queryOf(rules), turns, turns.length - 1), named),
    splits && turn.verdict === "good" && unfolding("Compare", splits),
    explanation && unfolding("Peg by peg", explanation),
  );
  words.append(footer, explanation || "");
  return h(
    "li",
    { class: "panel turn" },
    h("header", {}, h("h2", {}, `Guess ${turn.turn}`), badges),
    scoredRow(turn, rules),
    figures(turn),
    h("div", { class: "lesson" }, words, splits),
  );
}

/** @param {Api.Review} review @param {Api.Rules} rules */
export function engineCard(review, rules) {
  const rows = review.engine_rows.map((row) => h("li", {}, scoredRow(row, rules)));
  const sentence = h("p", {}, review.engine_sentence);
  const card = section("The engine’s game", sentence, h("ol", sizeOf(rules), ...rows));
  card.classList.add("engine-game");
  return card;
}

/** @param {Api.Scored} row @param {Api.Rules} rules */
function scoredRow(row, rules) {
  const drawn = [
    spokenCode(rules, row.guess),
    marks(rules.pegs, row),
    quiet(scoreWords(rules, row)),
  ];
  return h("div", { class: "legend" }, ...drawn);
}

/** @param {Api.Rated} turn */
function figures(turn) {
  /** @param {string} name @param {string} value */
  const figure = (name, value) => h("div", {}, h("dt", {}, name), h("dd", {}, value));
  return h(
    "dl",
    { class: "figures" },
    figure("Skill", `${turn.estimate ? "about " : ""}${turn.skill}`),
    figure("Luck", String(turn.luck)),
    figure("Left", count(turn.remaining, "code")),
  );
}

/**
 * Draws the splits of the played and the best guess at one scale, on the scores with the largest parts.
 * @param {Api.Rated} turn @param {Api.Rules} rules
 */
function bothSplits(turn, rules) {
  const sizes = turn.parts.map((part, at) => Math.max(part.count, turn.best_parts[at].count));
  const ranked = range(sizes.length).sort((a, b) => sizes[b] - sizes[a]);
  const [shown, largest] = [ranked.slice(0, SCORES_SHOWN), sizes[ranked[0]]];
  /** @param {string} title @param {Api.Part[]} all */
  function side(title, all) {
    const parts = all.filter((_, at) => shown.includes(at));
    return h("figure", {}, h("figcaption", {}, title), split(parts, { rules, largest }));
  }
  const scores =
    shown.length < sizes.length ? `the ${shown.length} likeliest scores` : "each score";
  return h(
    "div",
    { class: largest < CROWDING ? "splits" : "splits crowded" },
    quiet(`Codes left after ${scores}`),
    side(`Played ${spell(rules, turn.guess)}`, turn.parts),
    side(`Better ${spell(rules, turn.best)}`, turn.best_parts),
  );
}

/** Hides `content`, and builds the button that shows it. @param {string} label @param {HTMLElement} content */
function unfolding(label, content) {
  content.hidden = true;
  const toggle = () => {
    content.hidden = !content.hidden;
    made.setAttribute("aria-expanded", String(!content.hidden));
  };
  const made = button(label, toggle, { class: "small", "aria-expanded": false });
  return made;
}
