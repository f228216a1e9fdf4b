/** The line over the map: what is lit up, and what can be done about it. */

import { element } from "../row.js";

const status = /** @type {HTMLElement} */ (document.getElementById("map-status"));
const unseen = element("button", { type: "button", hidden: true });
// Made here, so that an owner's own map.html has it too.
const caption = element("div", "map-caption");
status.replaceWith(caption);
caption.append(status, unseen);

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
  unseen.textContent = `Show ${count.toLocaleString("en")} out of view`;
  unseen.onclick = showAll;
}
