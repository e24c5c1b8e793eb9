/** This script applies the theme and the peg labels. It runs before the first paint. */

import { find } from "./dom.js";
import { recall, remember } from "./storage.js";

const system = matchMedia("(prefers-color-scheme: dark)");

function isDark() {
  const chosen = recall("theme", "");
  return chosen ? chosen === "dark" : system.matches;
}

function apply() {
  const labels = String(recall("labels", true));
  Object.assign(document.documentElement.dataset, { theme: isDark() ? "dark" : "light", labels });
  find("#theme").ariaPressed = String(isDark());
  find("#labels").ariaPressed = labels;
}

find("#theme").addEventListener("click", () => {
  const dark = !isDark();
  // Choosing what the system has goes back to following it.
  remember("theme", dark === system.matches ? "" : dark ? "dark" : "light");
  apply();
});
find("#labels").addEventListener("click", () => {
  remember("labels", !recall("labels", true));
  apply();
});
system.addEventListener("change", apply);
apply();
