/** Addresses and their screens. A screen's code is loaded when it is first visited. */

import { Refusal, get, hasToken, signIn } from "./api.js";
import { find, link } from "./dom.js";
import { showRules } from "./parts/rules.js";
import { Screen } from "./screen.js";
import * as playing from "./screens/playing.js";

const starting = () => import("./screens/starting.js");
const friends = () => import("./screens/friends.js");

/** @type {Map<string, [string, (screen: Screen) => Promise<unknown>]>} The section, and the screen. */
const ROUTES = new Map([
  ["", ["play", playing.home]],
  ["new", ["play", playing.fresh]],
  ["game", ["play", playing.stored]],
  ["daily", ["play", playing.daily]],
  ["review", ["scores", async (s) => (await import("./screens/review.js")).review(s)]],
  ["scores", ["scores", async (s) => (await import("./screens/scores.js")).scores(s)]],
  ["solve", ["modes", async (s) => (await import("./screens/solve.js")).solve(s)]],
  ["modes", ["modes", async (s) => (await starting()).modes(s)]],
  ["maker", ["modes", async (s) => (await starting()).maker(s)]],
  ["race", ["modes", async (s) => (await starting()).race(s)]],
  ["duel", ["modes", async (s) => (await starting()).duel(s)]],
  ["challenge", ["friends", async (s) => (await starting()).challenge(s)]],
  ["friends", ["friends", async (s) => (await friends()).friends(s)]],
  ["join", ["friends", async (s) => (await friends()).join(s)]],
  ["ticket", ["play", redeem]],
]);

let visit = new AbortController();

/** The address that `mastermind web` opens. @param {Screen} screen */
async function redeem(screen) {
  screen.rename("/");
  const known = hasToken() && /** @type {Api.Me} */ (await get("/me")).local;
  await signIn("/sessions", { ticket: screen.argument }).catch((error) => {
    if (!known) throw error;
  });
  await (screen.query.size ? playing.fresh : playing.home)(screen);
}

async function route() {
  visit.abort();
  visit = new AbortController();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const [name, argument = ""] = path.split("/");
  const screen = new Screen(argument, new URLSearchParams(query), visit.signal);
  const [section, open] = ROUTES.get(name) ?? [];
  for (const tab of document.querySelectorAll("nav a")) {
    tab.ariaCurrent = tab.getAttribute("data-section") === section ? "page" : null;
  }
  try {
    if (!open) throw new Refusal("not-found", "There is no such page.");
    await open(screen);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    screen.page(
      "That did not work",
      error.message,
      link("Play a game", "/new", { class: "button primary" }),
    );
  }
}

find("#help").addEventListener("click", showRules);
addEventListener("hashchange", route);
route();
