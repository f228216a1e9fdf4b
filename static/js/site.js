/** What every page does with scripts. Pages have no button until it can work. */

import { paintStars, toggleButton } from "./shelf/stars.js";

/** @param {KeyboardEvent} event */
function focusSearchOnSlash(event) {
  const typing = event.target instanceof Element &&
    event.target.closest("input, textarea, select, [contenteditable]");
  const box = document.getElementById("q");
  if (event.key !== "/" || event.ctrlKey || event.metaKey || typing || !box) return;
  event.preventDefault();
  box.focus();
}

/** A formula that scrolls must be within the keyboard's reach. */
function makeLongFormulasFocusable() {
  for (const formula of document.querySelectorAll(".tex-wide, math[display]")) {
    if (formula.scrollWidth > formula.clientWidth) formula.setAttribute("tabindex", "0");
  }
}

document.addEventListener("keydown", focusSearchOnSlash);
if (document.querySelector(".copyable, p.reference, [data-slot]")) import("./citing.js");
document.querySelector(".paper .actions")
  ?.append(toggleButton("star", _("Save")), toggleButton("read-mark", _("Mark as read")));
paintStars(document);
makeLongFormulasFocusable();
