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
    row.dataset.partial = "";
    row.append(element("p", "lacks", describeMissing(result.missing)));
  }
  return item;
}

/** @param {string[]} words */
function describeMissing(words) {
  const quoted = words.map((word) => `“${word}”`).join(", ");
  const isShort = words.length && words.length <= MOST_MISSING_NAMED;
  return isShort ? `Partial match, without ${quoted}` : "Partial match";
}

/** @param {number} count @param {string} format */
export const describeExport = (count, format) =>
  count === 1 ? `1 paper as ${format}` : `${count.toLocaleString("en")} papers as ${format}`;

/** @param {Answer} answer */
export function describeCount({ full, partial }) {
  const papers = full.toLocaleString("en");
  if (!partial) return ["No results", "1 paper"][full] ?? `${papers} papers`;
  if (partial === 1) {
    return ["No paper has every word; 1 partial match", "1 paper, then 1 partial match"][full] ??
      `${papers} papers, then 1 partial match`;
  }
  return [
    `No paper has every word; ${partial} partial matches`,
    `1 paper, then ${partial} partial matches`,
  ][full] ?? `${papers} papers, then ${partial} partial matches`;
}
