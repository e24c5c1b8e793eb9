/** This dialog gives the link with which a friend plays the code of a finished game. */

import { button, h, quiet } from "../dom.js";
import { openDialog } from "../parts/dialog.js";
import { copyButton, isOwnComputer } from "../parts/forms.js";

/** @param {string} fragment It is what follows the page's address. */
export function showCodeLink(fragment) {
  const address = new URL(fragment, location.href).href;
  const value = isOwnComputer(address) ? fragment : address;
  const input = h("input", { readonly: true, value, "aria-label": "Link to this code" });
  const ownCopy = h(
    "p",
    { class: "callout" },
    "This page is on your computer, so this is only the end of a link. Your friend pastes it " +
      "under Friends, in their own copy or on any site that has the game.",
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
