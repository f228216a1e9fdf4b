/** The line over the map: what is lit up, and what can be done about it. */

const status = /** @type {HTMLElement} */ (document.getElementById("map-status"));
const unseen = /** @type {HTMLElement} */ (document.getElementById("map-unseen"));

/**
 * @param {string} message
 * @param {...HTMLElement} actions
 */
export function say(message, ...actions) {
  status.textContent = message;
  while (status.nextSibling !== unseen) status.nextSibling?.remove();
  status.after(...actions);
}

/**
 * @param {number} count of the dots that are lit up outside the view
 * @param {() => void} showAll
 */
export function offerUnseen(count, showAll) {
  unseen.hidden = count === 0;
  unseen.textContent = ngettext("Show {count} out of view", "Show {count} out of view", count);
  unseen.onclick = showAll;
}
