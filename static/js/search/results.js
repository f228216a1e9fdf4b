// Draws an answer: its rows, and how many there are.
import { drawRow, element } from "../row.js";

/** @import { Row } from "../row.js" */
/** @typedef {Awaited<ReturnType<import("./worker.js").Services["rows"]>>} Answer */

const MOST_MISSING_NAMED = 4;

/** @param {Answer["rows"][number]} result @param {(row: Row) => HTMLElement} draw */
export function drawResult(result, draw = drawRow) {
  const item = draw(result), row = /** @type {HTMLElement} */ (item.querySelector(".row") ?? item);
  if (result.missing) {
    row.classList.add("partial");
    row.dataset.partial = _("Partial matches");
    row.append(element("p", "lacks", describeMissing(result.missing)));
  }
  return item;
}

/** @param {string[]} words */
function describeMissing(words) {
  const quoted = words.map((word) => _("“{text}”", { text: word })).join(", ");
  const isShort = words.length && words.length <= MOST_MISSING_NAMED;
  return isShort ? _("Partial match, without {words}", { words: quoted }) : _("Partial match");
}

/** @param {number} count @param {string} format */
export const describeExport = (count, format) =>
  ngettext("{count} paper as {format}", "{count} papers as {format}", count, { format });

/** @param {Answer} answer */
export function describeCount({ full, partial }) {
  const matches = ngettext("{count} paper", "{count} papers", full);
  if (!partial) return full ? matches : _("No results");
  const others = ngettext("{count} partial match", "{count} partial matches", partial);
  return full
    ? _("{matches}, then {others}", { matches, others })
    : _("No paper has every word; {others}", { others });
}
