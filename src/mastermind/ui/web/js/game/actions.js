/** These functions offer the state's actions, and show what their answers say. */

import { button, capital } from "../dom.js";
import { confirmed } from "../parts/dialog.js";
import { actionNamed } from "../session.js";

/** @typedef {import("./screen.js").Context} Context */

/** Sends a command, and shows the sentences of its answer. @param {Context} context @param {Api.Command} command */
export async function perform({ session, notice }, command) {
  const answer = await session.send(command);
  notice.tell(answer.said?.join(" ") ?? "", answer.mistakes?.length ? "bad" : "good");
  return answer;
}

/**
 * Builds a button that asks the action's question, and sends it if it is then still open.
 * @param {Context} context @param {Api.Action} action
 * @param {{seat?: Api.Seat, answered?: (answer: Api.Answer) => void}} more `seat` is whom it is done to.
 */
export function actionButton(context, { name, label, about, question }, { seat, answered } = {}) {
  const title = seat ? `${label} ${seat.name}` : label;
  /** The action may have closed, or gained a price, while it waited behind a guess. */
  async function send() {
    const open = actionNamed(context.session.state, name);
    if (open?.label !== label) return;
    if (open.question && !question && !(await confirmed(`${title}?`, open.question, label))) return;
    const answer = await perform(context, { action: name, seat: seat?.seat });
    answered?.(answer);
  }
  async function ask() {
    if (!question || (await confirmed(`${title}?`, question, label)))
      context.notice.attempt(send, title);
  }
  return button(label, ask, { class: "small", title: capital(about), "aria-label": seat && title });
}
