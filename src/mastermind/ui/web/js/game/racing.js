/** Two solvers on one code, a round at a time. */

import { get } from "../api.js";
import { button, h, say } from "../dom.js";
import { recall, remember } from "../memory.js";
import { Rows } from "../parts/rows.js";

/** @param {import("./session.js").Session} session @returns {import("./table.js").Part} */
export function racing(session) {
  const { notice, screen } = session;
  const lanes = session.game.seats
    .toSorted((a, b) => a.seat - b.seat)
    .map(({ seat, name }) => {
      const [rows, status] = [
        new Rows(session.game.rules, `Board of ${name}`),
        h("p", { class: "quiet" }),
      ];
      return {
        seat,
        rows,
        status,
        element: h("div", { class: "lane" }, h("h2", {}, name), status, rows.element),
      };
    });
  const delay = h("input", {
    type: "range",
    min: 0,
    max: 10,
    step: 0.5,
    value: recall("delay", 1),
    "aria-label": "Seconds a round",
  });
  const shown = h("span", { "aria-hidden": true });
  const pause = button("Pause", () => run(!running), { class: "primary" });
  const step = button("Step", () => (run(false), advance()));
  const controls = h(
    "div",
    { class: "stack" },
    h("div", { class: "speed" }, delay, shown),
    h("div", { class: "actions" }, step, pause),
  );
  let [running, timer] = [true, 0];

  async function advance() {
    if (!session.game.over && !screen.signal.aborted && !document.querySelector("dialog[open]"))
      await notice.attempt(() => session.act("advance"));
    run(running);
  }

  /** @param {boolean} on */
  function run(on) {
    running = on;
    clearTimeout(timer);
    pause.textContent = on ? "Pause" : "Play";
    shown.textContent = `${delay.value} s a round`;
    const goes = on && !session.game.over && !screen.signal.aborted;
    if (goes) timer = setTimeout(advance, Math.max(delay.valueAsNumber * 1000, 30));
  }

  delay.addEventListener("input", () => {
    remember("delay", delay.valueAsNumber);
    run(running);
  });
  session.watch((game, before) => {
    controls.hidden = game.over;
    for (const { seat, rows, status } of lanes) {
      const [now, then] = [game, before].map(({ seats }) =>
        seats.find((each) => each.seat === seat),
      );
      const played = now?.rows ?? [];
      status.textContent = now?.status ?? "";
      rows.showSecret(game.secret);
      rows.show(played, null, (game.rules.attempts ?? 0) - played.length);
      played.slice(then?.guesses).forEach((row) => say(`${now?.name}. ${row.sentence}`));
      get(`/games/${game.id}/assist?seat=${seat}`).then(
        ({ left }) => left.length === rows.played.childElementCount && rows.showLeft(left),
        () => {},
      );
    }
  });
  run(true);
  return { board: h("div", { class: "lanes" }, ...lanes.map((lane) => lane.element)), controls };
}
