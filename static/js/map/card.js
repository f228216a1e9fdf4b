/** The card that says which paper a dot is. */

import { asRow, fromNewestBuild, recordByKey } from "../records.js";
import { drawRow, element } from "../row.js";
import { paintStars } from "../shelf/stars.js";
import { clamp } from "./camera.js";

const GAP = 14;
const SCREEN_MARGIN = 8;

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
export async function showCard(key, place) {
  const turn = ++latest;
  // The card does not wait to hear whether there is a newer build.
  await fromNewestBuild(async (catalog) => {
    const record = await recordByKey(key);
    if (turn === latest && record) drawCard(asRow(record, catalog), place);
  });
}

/** @param {import("../row.js").Row} row @param {Parameters<typeof showCard>[1]} place */
function drawCard(row, { left, top, pinned }) {
  const heading = element("h2", "visually-hidden", _("Chosen paper"));
  card.replaceChildren(heading, element("ol", "rows", drawRow(row)));
  card.classList.toggle("pinned", pinned);
  paintStars(card);
  moveBeside(left, top);
}

/**
 * Below the pixel or above it, and on the screen even where that covers the pixel.
 * @param {number} left
 * @param {number} top
 */
function moveBeside(left, top) {
  const map = /** @type {HTMLElement} */ (card.parentElement).getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = card;
  const highest = SCREEN_MARGIN - map.top;
  const lowest = document.documentElement.clientHeight - SCREEN_MARGIN - map.top - height;
  const [below, above] = [top + GAP, top - GAP - height];
  const best = below - lowest <= Math.max(highest - above, 0) ? below : above;
  card.style.left = `${clamp(left - width / 2, 0, map.width - width)}px`;
  card.style.top = `${clamp(best, highest, lowest)}px`;
}
