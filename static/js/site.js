/** What every page does with scripts. Pages have no button until it can work. */

import { addReferenceControls } from "./citing.js";
import { copyButton } from "./cite/copy.js";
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

/** @param {Element} slot */
function offerCalendar(slot) {
  const id = slot.closest("[data-id]")?.getAttribute("data-id") ?? "";
  const button = Object.assign(document.createElement("button"), { className: "button" });
  button.textContent = "Add to calendar";
  button.addEventListener("click", async () => {
    const { downloadEvents, uidOf } = await import("./programme/calendar.js");
    downloadEvents(id, [uidOf(id, slot.getAttribute("data-slot") ?? "")]);
  });
  slot.append(button);
}

document.addEventListener("keydown", focusSearchOnSlash);
for (const block of document.querySelectorAll(".copyable")) block.before(copyButton(block));
for (const reference of document.querySelectorAll("p.reference")) {
  addReferenceControls(/** @type {HTMLElement} */ (reference));
}
document.querySelector(".paper .actions")
  ?.append(toggleButton("star", "Save"), toggleButton("read-mark", "Mark as read"));
document.querySelectorAll("[data-slot]").forEach(offerCalendar);
paintStars(document);
makeLongFormulasFocusable();
