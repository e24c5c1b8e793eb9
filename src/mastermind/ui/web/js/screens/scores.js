/** Statistics, past games, and export and import. */

import { get, send, today } from "../api.js";
import { MODE_NAMES, PRESETS, catalogue } from "../catalogue.js";
import { button, capital, count, fill, h, link, range } from "../dom.js";
import { Notice } from "../parts/forms.js";

/** @param {import("../screen.js").Screen} screen */
export async function scores(screen) {
  const preset = PRESETS.find((name) => name === screen.query.get("preset"));
  const [figures, games] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const refresh = async () => {
    const [stats, page] = await Promise.all([
      get(`/stats?today=${today()}${preset ? `&preset=${preset}` : ""}`),
      get("/games?limit=8"),
    ]);
    fill(figures, ...statistics(stats));
    fill(games, ...gameList(page));
  };
  await refresh();
  const stranger = catalogue.local && !(/** @type {Api.Me} */ (await get("/me")).local);
  const tabs = PRESETS.map((name) =>
    link(capital(name), `/scores?preset=${name}`, { "aria-current": name === preset }),
  );
  screen.page(
    "Scores",
    stranger
      ? "These are this browser’s own scores. For this computer’s history, open the link that mastermind web prints."
      : "",
    h("div", { class: "chips" }, link("All", "/scores", { "aria-current": !preset }), ...tabs),
    figures,
    h(
      "div",
      { class: "columns" },
      h("section", { class: "panel stack" }, h("h2", {}, "Your games"), games),
      transfer(refresh),
    ),
  );
}

/** @param {Api.Stats} stats */
function statistics({ played, won, best, streak, recent, histogram }) {
  /** @param {string} name @param {string | number} value */
  const tile = (name, value) =>
    h("div", { class: "panel" }, h("dt", {}, name), h("dd", {}, String(value)));
  const tiles = [
    tile("Best score", best ?? "–"),
    tile("Games played", played.toLocaleString("en")),
    tile("Won", played ? `${Math.round((100 * won) / played)}%` : "–"),
    tile("Daily streak", streak.current),
    tile("Best streak", streak.best),
  ];
  const results = recent.map((guesses) =>
    h("li", { class: guesses ? "won" : "lost" }, guesses ? count(guesses, "guess") : "lost"),
  );
  const none = (/** @type {string} */ text) => h("p", { class: "quiet" }, text);
  const last = h(
    "section",
    { class: "panel stack" },
    h("h2", {}, "Last 5, newest first"),
    played ? h("ol", { class: "chips results" }, ...results) : none("No finished games yet."),
  );
  const wins = h(
    "section",
    { class: "panel stack" },
    h("h2", {}, "Wins by guesses"),
    won ? bars(histogram) : none("No wins yet."),
  );
  return [h("dl", { class: "tiles" }, ...tiles), h("div", { class: "columns" }, wins, last)];
}

/** @param {Record<string, number>} histogram */
function bars(histogram) {
  const [lengths, most] = [
    Object.keys(histogram).map(Number),
    Math.max(...Object.values(histogram)),
  ];
  const shortest = Math.min(...lengths);
  const lines = range(Math.max(...lengths) - shortest + 1).map((at) => {
    const games = histogram[at + shortest] ?? 0;
    const guesses = h(
      "span",
      {},
      String(at + shortest),
      h("span", { class: "unseen" }, " guesses: "),
    );
    return h(
      "li",
      {},
      guesses,
      h("span", { class: "bar" }, h("i", { "--share": games / most }), games.toLocaleString("en")),
    );
  });
  return h("ul", { class: "histogram" }, ...lines);
}

/** @param {Api.Games} page @returns {import("../dom.js").Child[]} */
function gameList({ items, next }) {
  if (!items.length) return [h("p", { class: "quiet" }, "None yet.")];
  const list = h("ul", { class: "list" }, ...items.map(gameLine));
  const more = button("Show more", async () => {
    const page = /** @type {Api.Games} */ (await get(`/games?limit=20&before=${next}`));
    list.append(...page.items.map(gameLine));
    more.hidden = (next = page.next) === null;
  });
  return [list, next !== null && more];
}

/** @param {Api.Game} game */
function gameLine({ id, mode, rules, over, seats, you, updated_at: time }) {
  const status = seats.find(({ seat }) => seat === (you ?? 0))?.status ?? "not started";
  const when = new Date(time).toLocaleDateString(undefined, { month: "short", day: "numeric" });
  const text = h(
    "span",
    {},
    h("strong", {}, `${MODE_NAMES[mode] ?? mode}, ${rules.name}`),
    h("span", { class: "quiet" }, `${when} · ${status}`),
  );
  const action = over ? "Open" : "Resume";
  return h("li", {}, text, link(action, `/game/${id}`, { "aria-label": `${action} game ${id}` }));
}

/** @param {() => Promise<void>} refresh */
function transfer(refresh) {
  const notice = new Notice();
  const file = h("input", { type: "file", accept: ".json,application/json", hidden: true });
  const save = async () => {
    const href = URL.createObjectURL(
      new Blob([await send("/export")], { type: "application/json" }),
    );
    h("a", { href, download: `mastermind-${today()}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  const load = async () => {
    const [chosen] = file.files ?? [];
    if (chosen.size > catalogue.import_limit)
      return notice.tell(`That file is larger than ${catalogue.import_limit / 2 ** 20} MB.`, "bad");
    const { added, known } = /** @type {Api.Imported} */ (
      JSON.parse(await send("/import", await chosen.arrayBuffer()))
    );
    await refresh();
    notice.tell(`Imported ${count(added, "game")}; ${known} already here.`, "good");
  };
  file.addEventListener("change", () => notice.attempt(load).then(() => (file.value = "")));
  const actions = h(
    "div",
    { class: "actions" },
    button("Export", () => notice.attempt(save)),
    button("Import", () => file.click()),
    file,
  );
  const about = h(
    "p",
    { class: "quiet" },
    "Move your finished games to another browser, computer or server.",
  );
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, "Export and import"),
    about,
    actions,
    notice.element,
  );
}
