/** The card that says which paper a dot is. */

import { asRow, fetchCatalog, recordByKey } from "../records.js";
import { drawRow, element } from "../row.js";
import { paintStars } from "../shelf/stars.js";
import { clamp } from "./camera.js";

const GAP = 14;

const card = /** @type {HTMLElement} */ (document.getElementById("map-card"));
let latest = 0;

export function hideCard() {
  latest++;
  card.replaceChildren();
  card.classList.remove("pinned");
}

export function cardIsPinned() {
  return card.classList.contains("pinned");
}

/**
 * Show a paper beside a pixel of the map. Only a pinned card takes clicks.
 * @param {number} key
 * @param {{left: number, top: number, pinned: boolean}} place
 */
export async function showCard(key, { left, top, pinned }) {
  const turn = ++latest;
  const [catalog, record] = await Promise.all([fetchCatalog(), recordByKey(key)]);
  if (turn !== latest || !record) return;
  const heading = element("h2", "visually-hidden", "Chosen paper");
  card.replaceChildren(heading, element("ol", "rows", drawRow(asRow(record, catalog))));
  card.classList.toggle("pinned", pinned);
  paintStars(card);
  const map = /** @type {HTMLElement} */ (card.parentElement);
  const fitsBelow = top + GAP + card.offsetHeight <= map.clientHeight;
  card.style.left = `${
    clamp(left - card.offsetWidth / 2, 0, map.clientWidth - card.offsetWidth)
  }px`;
  card.style.top = `${fitsBelow ? top + GAP : top - GAP - card.offsetHeight}px`;
}
