/** This screen shows statistics and past games, and exports and imports them. */

import { backend, get, today } from "../api.js";
import { catalogue, presetNames } from "../catalogue.js";
import { button, capital, count, fill, h, link, listItem, quiet, range, section } from "../dom.js";
import { Notice } from "../parts/notice.js";
import { seatIn } from "../session.js";

/** @param {import("../screen.js").Screen} screen */
export async function scores(screen) {
  const preset = presetNames().find((name) => name === screen.query.get("preset"));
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
  const tabs = presetNames().map((name) =>
    link(capital(name), `/scores?preset=${name}`, { "aria-current": name === preset }),
  );
  screen.page(
    "Scores",
    stranger
      ? "These are this browser’s own scores. For this computer’s history, open the link that mastermind web prints."
      : "",
    h("div", { class: "chips" }, link("All", "/scores", { "aria-current": !preset }), ...tabs),
    figures,
    h("div", { class: "columns" }, section("Your games", games), transfer(refresh)),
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
  const chips = h("ol", { class: "chips results" }, ...results);
  const last = section("Last 5, newest first", played ? chips : quiet("No finished games yet."));
  const wins = section("Wins by guesses", won ? bars(histogram) : quiet("No wins yet."));
  return [h("dl", { class: "tiles" }, ...tiles), h("div", { class: "columns" }, wins, last)];
}

/** @param {Record<string, number>} histogram */
function bars(histogram) {
  const lengths = Object.keys(histogram).map(Number);
  const most = Math.max(...Object.values(histogram));
  const shortest = Math.min(...lengths);
  const lines = range(Math.max(...lengths) - shortest + 1).map((at) => {
    const games = histogram[at + shortest] ?? 0;
    const unit = h("span", { class: "unseen" }, " guesses: ");
    const bar = [h("i", { "--share": games / most }), games.toLocaleString("en")];
    return h(
      "li",
      {},
      h("span", {}, String(at + shortest), unit),
      h("span", { class: "bar" }, ...bar),
    );
  });
  return h("ul", { class: "histogram" }, ...lines);
}

/** @param {Api.Games} page @returns {import("../dom.js").Child[]} */
function gameList({ items, next }) {
  const list = h("ul", { class: "list" }, ...gameLines(items));
  if (!list.hasChildNodes() && next === null) return [quiet("None yet.")];
  const notice = new Notice();
  const extend = async () => {
    const page = /** @type {Api.Games} */ (await get(`/games?limit=20&before=${next}`));
    list.append(...gameLines(page.items));
    more.hidden = (next = page.next) === null;
  };
  const more = button("Show more", () => notice.attempt(extend));
  return [list, notice.element, next !== null && more];
}

/** Lists games, but for solo ones in which nobody has moved. @param {Api.Game[]} games */
function gameLines(games) {
  const begun = games.filter(({ version, room, over }) => version || room || over);
  return begun.map((game) => {
    const [seat, time] = [seatIn(game), new Date(game.updated_at)];
    const when = time.toLocaleDateString(undefined, { month: "short", day: "numeric" });
    const whose = seat && game.you === null ? `${seat.name}: ` : "";
    const detail = `${when} · ${game.rules.name} · ${whose}${seat?.status ?? "not started"}`;
    const verb = game.over || game.board.outcome ? "Open" : "Resume";
    return listItem(game.title, detail, verb, "game", game.id);
  });
}

/** @param {() => Promise<void>} refresh */
function transfer(refresh) {
  const notice = new Notice();
  const file = h("input", { type: "file", accept: ".json,application/json", hidden: true });
  const save = async () => {
    const text = await backend.send("/export");
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    h("a", { href, download: `mastermind-${today()}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    const { damaged } = JSON.parse(text);
    if (damaged)
      notice.tell(`Left out ${count(damaged.length, "damaged game")}. The file names each.`, "bad");
  };
  const load = async () => {
    const [chosen] = file.files ?? [];
    if (chosen.size > catalogue.import_limit)
      return notice.tell(`That file is larger than ${catalogue.import_limit / 2 ** 20} MB.`, "bad");
    const { added, known } = /** @type {Api.Imported} */ (
      JSON.parse(await backend.send("/import", await chosen.arrayBuffer()))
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
  const about = quiet("Move your finished games to another browser, computer or server.");
  return section("Export and import", about, actions, notice.element);
}
