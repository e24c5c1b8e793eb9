/** This part shows solvers at play, side by side, a round at a time. */

import { button, dialogIsOpen, h, quiet, say } from "../dom.js";
import { remembered } from "../parts/inputs.js";
import { Rows } from "../parts/rows.js";
import { actionNamed, seatIn } from "../session.js";
import { perform } from "./actions.js";

/** @param {import("./screen.js").Context} context @returns {import("./screen.js").Part} */
export function spectating(context) {
  const { session, notice, signal } = context;
  const seats = session.state.seats.toSorted((a, b) => a.seat - b.seat);
  const board = h("div", { class: "lanes" }, ...seats.map((seat) => lane(session, seat)));
  const range = { type: "range", min: 0, max: 10, step: 0.5, value: 1 };
  const delay = remembered(h("input", { ...range, "aria-label": "Seconds a round" }), "delay");
  const shown = h("span", { "aria-hidden": true });
  const pause = button("Pause", () => run(!running), { class: "primary" });
  const label = actionNamed(session.state, "advance")?.label ?? "";
  const step = button(label, () => advance(false), { class: "repeatable" });
  const controls = h(
    "div",
    { class: "stack" },
    h("div", { class: "speed" }, delay, shown),
    h("div", { class: "actions" }, step, pause),
  );
  let [running, timer] = [true, 0];
  const isDue = () => actionNamed(session.state, "advance") && !signal.aborted;

  async function advance(goOn = true) {
    if (!goOn) run(false);
    await notice.attempt(async () => {
      if (isDue() && !dialogIsOpen()) await perform(context, { action: "advance" });
    });
    run(running);
  }

  /** @param {boolean} on */
  function run(on) {
    running = on;
    clearTimeout(timer);
    pause.textContent = on ? "Pause" : "Play";
    shown.textContent = `${delay.value} s a round`;
    if (on && isDue()) timer = setTimeout(advance, Math.max(delay.valueAsNumber * 1000, 30));
  }

  delay.addEventListener("input", () => run(running));
  session.watch(() => (controls.hidden = !isDue()));
  run(true);
  return { board, controls };
}

/** Builds one solver's board. @param {import("../session.js").Session} session @param {Api.Seat} seat */
function lane(session, { seat, name }) {
  const [rows, status] = [new Rows(session.state.rules, `Board of ${name}`), quiet("")];
  session.watch(async (state, before) => {
    const played = seatIn(state, seat)?.rows ?? [];
    const added = played.slice(seatIn(before, seat)?.guesses);
    status.textContent = seatIn(state, seat)?.status ?? "";
    rows.showSecret(state.secret);
    rows.show(played, null, (state.rules.attempts ?? 0) - played.length);
    if (state.side_by_side) added.forEach((row) => say(`${name}. ${row.sentence}`));
    if (!(state === before ? played : added).length) return;
    const answer = await session.send({ action: "assist", seat }).catch(() => undefined);
    if (answer?.assist?.left.length === rows.played.childElementCount)
      rows.showLeft(answer.assist.left);
  });
  return h("div", { class: "lane" }, h("h2", {}, name), status, rows.element);
}
