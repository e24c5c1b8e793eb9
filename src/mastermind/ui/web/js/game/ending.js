/** The ending tells how a game went, and offers what can follow it. */

import { catalogue, hasForm, queryOf } from "../catalogue.js";
import { button, count, fill, h, link, redraw, say } from "../dom.js";
import { copyButton, field, form } from "../parts/forms.js";
import { actionNamed } from "../session.js";
import { perform } from "./actions.js";

/** @typedef {import("./screen.js").Context} Context */

/** @param {Context} context */
export function ending(context) {
  const { session } = context;
  const [heading, lines, offers] = [
    h("h2", { tabindex: -1 }),
    h("div"),
    h("div", { class: "stack" }),
  ];
  const element = h("div", { class: "ending stack" }, heading, lines, offers);
  const paragraphs = (/** @type {string[]} */ texts) => texts.map((text) => h("p", {}, text));

  session.watch(async (state, before) => {
    element.hidden = !state.over || state.board.outcome === "left";
    if (element.hidden) return;
    redraw(offers, state.actions, () => offersAfter(context));
    if (heading.textContent) return;
    const won = state.role === "breaker" && state.board.outcome === "won";
    const victory = won ? [`Broken in ${count(state.board.rows.length, "guess")}`] : [];
    const headline = state.side_by_side ? ["Result"] : victory;
    const [first, ...rest] = [...headline, ...state.ending];
    heading.textContent = first;
    fill(lines, ...paragraphs(rest));
    if (!before.over) heading.focus(); // not a button, which a doubled Enter would press
    const said = (await session.send({ action: "summary" }).catch(() => undefined))?.said ?? [];
    lines.append(...paragraphs(said));
    if (!before.over) [...state.ending, state.standing ?? [], ...said].flat().forEach(say);
  });
  return element;
}

/** @param {Context} context */
function offersAfter(context) {
  const { state } = context.session;
  const [audit, review] = [actionNamed(state, "audit"), actionNamed(state, "review")];
  const code = h("input", { required: true, autocomplete: "off" });
  const check = () => perform(context, { action: "audit", code: code.value });
  const text = { readonly: true, rows: 2, "aria-label": "Text to share" };
  const share = state.share && h("textarea", text, state.share);
  const sendCode = async () => (await import("./sending.js")).showCodeLink(state.code_link ?? "");
  const links = [
    review && link(review.label, `/review/${state.id}`),
    share && copyButton("Share", share),
    nextLink(state),
  ];
  return [
    audit && form(audit.label, check, field(audit.question ?? "", code)),
    share,
    h("div", { class: "actions" }, ...links),
    state.code_link && button("Send this code to a friend", sendCode, { class: "small" }),
  ];
}

/** Links to the game that follows, or else to a new one on the same board. @param {Api.Game} state */
export function nextLink(state) {
  const next = actionNamed(state, "next");
  // A mode with no form starts from its own address, where nothing is stored before a move.
  const mode = next && catalogue.modes.find((each) => each.key === state.mode && !hasForm(each));
  const fresh = `/${mode?.command ?? "new"}?${queryOf(state.rules)}`;
  const path = next && !mode ? `/next/${state.id}` : fresh;
  return link(next?.label ?? "New game", path, { class: "button primary" });
}
