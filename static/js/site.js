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

/** @param {Element} block */
function addCopyButton(block) {
  const button = document.createElement("button");
  button.type = "button";
  button.className = "button copy";
  button.textContent = "Copy";
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(block.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      // There is no clipboard on plain HTTP, but the reader can copy a selection.
      getSelection()?.selectAllChildren(block);
      button.textContent = "Selected";
    }
  });
  button.addEventListener("blur", () => button.textContent = "Copy");
  block.before(button);
}

/** A formula that scrolls must be within the keyboard's reach. */
function makeLongFormulasFocusable() {
  for (const formula of document.querySelectorAll(".tex-wide, math[display]")) {
    if (formula.scrollWidth > formula.clientWidth) formula.setAttribute("tabindex", "0");
  }
}

document.addEventListener("keydown", focusSearchOnSlash);
document.querySelectorAll(".copyable").forEach(addCopyButton);
document.querySelector(".paper .actions")
  ?.append(toggleButton("star", "Save"), toggleButton("read-mark", "Mark as read"));
paintStars(document);
makeLongFormulasFocusable();
