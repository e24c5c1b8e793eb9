/** Opening a room, the lobby, and joining by link. */

import { get, post } from "../api.js";
import { showTable } from "../game/table.js";
import { button, capital, h, link, redraw } from "../dom.js";
import { recall, remember } from "../memory.js";
import { checkbox, field, form, nameInput, numberInput, solverSelect } from "../parts/forms.js";
import { begin, chooseBoard } from "./starting.js";

/** @typedef {import("../screen.js").Screen} Screen */

const LOBBY_MS = 4000;

/** @param {Screen} screen */
export async function friends(screen) {
  const { rules, picker } = await chooseBoard(screen, "friends");
  const [name, people, rounds] = [
    nameInput(),
    numberInput(recall("people", 2), 1, 50),
    numberInput(rules.attempts, 1),
  ];
  rounds.required = false;
  people.addEventListener("change", () => remember("people", people.valueAsNumber));
  const solver = solverSelect("", [["", "None"]]);
  const options = {
    lockstep: checkbox("One guess each a round"),
    hints: checkbox("Allow hints"),
    listed: checkbox("List it in the lobby"),
  };
  const create = () => {
    const solvers = solver.value ? [solver.value] : [];
    const chosen = Object.fromEntries(
      Object.entries(options).map(([key, { input }]) => [key, input.checked]),
    );
    const limited = { ...rules, attempts: rounds.valueAsNumber || null };
    return begin(screen, "/rooms", {
      rules: limited,
      name: name.value,
      seats: people.valueAsNumber + solvers.length,
      solvers,
      ...chosen,
    });
  };
  const numbers = h(
    "div",
    { class: "fields" },
    field("People", people),
    field("Round limit", rounds),
    field("Solver", solver),
  );
  const boxes = Object.values(options).map(({ element }) => element);
  const creating = h(
    "section",
    { class: "panel stack" },
    h("h2", {}, "Open a room"),
    picker,
    form("Create the room", create, field("Your name", name), numbers, ...boxes),
  );
  const daring = h(
    "section",
    { class: "panel stack" },
    h("h2", {}, "Or choose the code"),
    link("Challenge a friend", "/challenge"),
  );
  const columns = h(
    "div",
    { class: "columns" },
    creating,
    h("div", { class: "stack" }, await lobby(screen), daring),
  );
  screen.page("Play with friends", "Everyone breaks the same code on their own board.", columns);
}

/** @param {Api.Opening} game */
function summary({ rules, lockstep, hints, unprotected }) {
  const traits = [
    lockstep ? "lock-step" : "free pace",
    hints && "hints",
    unprotected && "unprotected: anyone can move for a player without a token",
  ];
  return `${capital(rules.name)}, ${traits.filter(Boolean).join(", ")}`;
}

/** @param {Screen} screen */
async function lobby(screen) {
  const list = h("div", { class: "stack" });
  let pages = 1;
  const refresh = async () => {
    /** @type {Api.Lobby} */
    const found = await get("/lobby");
    for (let page = 1; page < pages && found.next; page++) {
      const more = await get(`/lobby?before=${found.next}`);
      [found.items, found.next] = [found.items.concat(more.items), more.next];
    }
    redraw(list, found, () => [
      found.items.length
        ? h("ul", { class: "list" }, ...found.items.map(line))
        : h("p", { class: "quiet" }, "No open games just now."),
      found.next !== null && button("Show more", () => (pages++, refresh())),
    ]);
  };
  const poll = async () => {
    await refresh();
    setTimeout(() => screen.signal.aborted || poll(), LOBBY_MS);
  };
  await poll();
  return h("section", { class: "panel stack" }, h("h2", {}, "Lobby"), list);
}

/** @param {Api.Opening} game */
function line(game) {
  const who = h(
    "strong",
    {},
    game.players.join(", ") || "Nobody yet",
    ` (${game.players.length} of ${game.capacity})`,
  );
  const action = game.yours ? "Return" : "Join";
  return h(
    "li",
    {},
    h("span", {}, who, h("span", { class: "quiet" }, summary(game))),
    link(action, `/join/${game.id}`, { "aria-label": `${action} game ${game.id}` }),
  );
}

/** @param {Screen} screen */
export async function join(screen) {
  const invitation = /^\d{1,9}$/.test(screen.argument)
    ? { game: Number(screen.argument) }
    : { invite: screen.argument.replace(/[^\w-].*/, "") || "-" };
  const game = /** @type {Api.Opening} */ (await post("/invitations", invitation));
  const name = nameInput();
  const enter = async (/** @type {object} */ named) => {
    const seated = await post("/join", { ...invitation, ...named });
    screen.rename(`/game/${seated.id}`);
    await showTable(screen, seated);
  };
  if (game.yours) return enter({});
  if (!game.joinable)
    return screen.page(
      "This game is closed",
      "It is full, or has started.",
      link("See the lobby", "/friends"),
    );
  const submit = () => enter({ name: name.value });
  const title = game.codemaker ? `${game.codemaker} challenges you` : "Join the game";
  const present = game.players.length > 0 && h("p", {}, `Here already: ${game.players.join(", ")}`);
  const details = [
    present,
    h("p", { class: "quiet" }, `${summary(game)}. ${game.rules.description}.`),
  ];
  screen.page(
    title,
    "",
    h("div", { class: "panel narrow" }, form("Join", submit, ...details, field("Your name", name))),
  );
  name.focus();
}
