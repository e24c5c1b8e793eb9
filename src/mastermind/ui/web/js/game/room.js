/** What a shared game adds: the invitation, and live standings. */

import { catalogue } from "../catalogue.js";
import { button, h, link, redraw, say } from "../dom.js";
import { confirmed } from "../parts/dialog.js";
import { copyButton } from "../parts/forms.js";

/** @param {import("./session.js").Session} session */
export function room(session) {
  const waiting = h("div", { class: "waiting stack" });
  const list = h("ol", { tabindex: 0, "aria-label": "Standings" });
  const footer = h("div");
  const standings = h(
    "section",
    { class: "standings panel", "aria-label": "Players" },
    h("h2", {}, "Players"),
    list,
    footer,
  );
  let timer = 0;

  /** @param {Api.Game} game @param {number} waited Seconds since this state came. */
  function drawSeats(game, waited) {
    const waits = game.seats.map((seat) => seat.removable_in ?? Infinity);
    const facts = [
      game.started,
      game.over,
      game.room?.host,
      game.seats.map((seat, at) => [seat.name, seat.status, waits[at] <= waited]),
    ];
    redraw(list, facts, () =>
      game.seats.map((seat, at) => seatLine(session, seat, waits[at] <= waited)),
    );
    const next = Math.min(...waits.filter((wait) => wait > waited));
    clearTimeout(timer);
    if (next < 86_400)
      timer = setTimeout(() => drawSeats(game, next), (next - waited) * 1000 + 200);
  }

  session.watch((game, before) => {
    const { host, joinable, link: address, capacity } = /** @type {Api.Room} */ (game.room);
    const left = game.board.outcome === "left";
    waiting.hidden = game.started && !left;
    redraw(waiting, [left, host, address], () => (left ? gone() : invitation(session)));
    waiting.querySelector("h2 span")?.replaceChildren(`${game.seats.length} of ${capacity}`);
    redraw(footer, [game.started && joinable], () => [
      game.started && joinable && address && linkField(address),
    ]);
    drawSeats(game, 0);
    announce(game, before);
    if (game.started && game.board.outcome && !game.over && !left) {
      const result = game.board.outcome === "won" ? "You broke the code! " : "";
      queueMicrotask(() =>
        session.notice.tell(
          `${result}The code and the reviews come when everyone has finished.`,
          "good",
        ),
      );
    } else if (game.over && !before.over) session.notice.tell("");
  });
  return { waiting, standings };
}

/** @param {Api.Game} game @param {Api.Game} before */
function announce(game, before) {
  for (const seat of game.seats.filter((each) => each.seat !== game.you)) {
    const known = before.seats.find((each) => each.seat === seat.seat);
    if (!known) say(`${seat.name} has joined.`);
    else if (seat.outcome !== known.outcome) say(`${seat.name}: ${seat.status}.`);
  }
  if (game.due === "guess" && before.due !== "guess") say("Your turn.");
}

/** @param {import("./session.js").Session} session @param {Api.Seat} seat @param {boolean} removable */
function seatLine(session, seat, removable) {
  const { game, notice } = session;
  const tags = [
    seat.seat === game.you && "you",
    seat.seat === game.room?.host && "host",
    seat.solver && "solver",
  ].filter(Boolean);
  const remove = async () =>
    (await confirmed("Remove this player?", `${seat.name} cannot come back.`, "Remove")) &&
    session.act("removals", { seat: seat.seat });
  return h(
    "li",
    { class: seat.rank ? "ranked" : "" },
    h("span", { class: "rank" }, seat.rank ? String(seat.rank) : ""),
    h(
      "span",
      { class: "who" },
      h("bdi", {}, seat.name),
      tags.length > 0 && h("span", { class: "quiet" }, ` (${tags.join(", ")})`),
    ),
    h("span", { class: "quiet progress" }, game.started ? seat.status : "ready"),
    removable &&
      button("Remove", () => notice.attempt(remove), {
        class: "small",
        "aria-label": `Remove ${seat.name}`,
      }),
    game.over &&
      seat.guesses > 0 &&
      link("Review", `/review/${game.id}?seat=${seat.seat}`, {
        class: "button small",
        "aria-label": `Review ${seat.name}`,
      }),
  );
}

function gone() {
  return [
    h("p", {}, "You no longer have a seat in this room."),
    link("Find another game", "/friends"),
  ];
}

/** @param {string} address */
function linkField(address) {
  const input = h("input", { readonly: true, value: address, "aria-label": "Invitation link" });
  return h("div", { class: "invite" }, input, copyButton("Copy link", input));
}

/** @param {import("./session.js").Session} session */
function invitation(session) {
  const { you, room: shared } = session.game;
  const { link: address, host, lockstep, unprotected } = /** @type {Api.Room} */ (shared);
  const start = () => session.notice.attempt(() => session.act("start"));
  return [
    h("h2", {}, "Waiting for players: ", h("span")),
    h("p", {}, "Send this link. A friend only has to type a name."),
    address && linkField(address),
    host !== null && host === you && button("Start without waiting", start),
    address && isLoopback(address) && loopbackHelp(),
    you !== null &&
      h(
        "p",
        { class: "quiet" },
        `${lockstep ? "One guess each a round." : "Everyone plays at their own pace."} The fewest guesses win.`,
      ),
    unprotected &&
      h(
        "p",
        { class: "quiet" },
        "Unprotected: some players here have no token, so anyone can move for them.",
      ),
  ];
}

/** @param {string} address */
function isLoopback(address) {
  return /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(address).hostname);
}

function loopbackHelp() {
  const own = catalogue.local ? " That server keeps its own scores." : "";
  return h(
    "p",
    { class: "callout" },
    "This link works only on this computer. To invite people on other machines, run ",
    h("code", {}, "mastermind serve --host 0.0.0.0"),
    `, open it by this computer’s network address, and make the room there.${own}`,
  );
}
