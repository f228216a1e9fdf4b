/** The buttons that save a paper and mark it read. Each acts on the nearest `data-id`. */

import { notify } from "../notice.js";
import { followRedirects, loadShelf, onShelfChange, storageTrouble, updateShelf } from "./store.js";

const TOGGLES = ".star, .read-mark";

/**
 * @param {"star" | "read-mark"} kind
 * @param {string} text
 */
export function toggleButton(kind, text = "") {
  const button = document.createElement("button");
  button.type = "button";
  button.className = kind;
  button.textContent = text;
  if (!text) button.setAttribute("aria-label", _("Save"));
  return button;
}

/**
 * Give each row a star if it has none, and make every button show what the shelf holds.
 * @param {ParentNode} container
 */
export function paintStars(container) {
  for (const row of container.querySelectorAll(".row[data-id]")) {
    if (!row.querySelector(".star")) row.append(toggleButton("star"));
  }
  const shelf = loadShelf();
  const lists = { saved: new Set(shelf.saved), read: new Set(shelf.read) };
  for (const button of container.querySelectorAll(TOGGLES)) {
    const isOn = lists[listOf(button)].has(idOf(button));
    button.setAttribute("aria-pressed", String(isOn));
    if (listOf(button) === "read") {
      button.textContent = isOn ? _("Marked as read") : _("Mark as read");
    } else if (button.textContent) button.textContent = isOn ? _("Saved") : _("Save");
  }
}

/** @param {Element} button */
function listOf(button) {
  return button.matches(".star") ? "saved" : "read";
}

/** @param {Element} button */
function idOf(button) {
  return button.closest("[data-id]")?.getAttribute("data-id") ?? "";
}

/** @param {Element} button */
function toggle(button) {
  const id = idOf(button);
  const stored = updateShelf((ids, list) => {
    if (list !== listOf(button)) return ids;
    return ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id];
  });
  if (!stored) notify(storageTrouble());
}

document.addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest(TOGGLES);
  // Two bundles on one page may each hold this module.
  if (!button || event.defaultPrevented) return;
  event.preventDefault();
  // The second half of a double click would undo the first.
  if (event.detail !== 2) toggle(button);
});
onShelfChange(() => paintStars(document));
followRedirects();
