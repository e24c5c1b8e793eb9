/** This dialog gives the link with which a friend plays the code of a finished game. */

import { button, h, quiet } from "../dom.js";
import { openDialog } from "../parts/dialog.js";
import { copyButton, isOwnComputer } from "../parts/forms.js";

/** @param {string} fragment It is what follows the page's address. */
export function showCodeLink(fragment) {
  const address = new URL(fragment, location.href).href;
  const input = h("input", { readonly: true, value: address, "aria-label": "Link to this code" });
  const ownCopy = h(
    "p",
    { class: "callout" },
    "This page is on your computer. Your friend opens their own copy, or any site that has it, " +
      "and puts this at the end of its address: ",
    h("code", {}, fragment),
  );
  const dialog = openDialog(
    "Send this code to a friend",
    h("p", {}, "They get the same board and the same code, and none of your guesses."),
    h("div", { class: "invite" }, input, copyButton("Copy link", input)),
    isOwnComputer(address) && ownCopy,
    quiet("The link holds the code, so it is on trust. A win by it sets no best score."),
    button("Close", () => dialog.close()),
  );
  dialog.focus();
}
