// Draws an answer: its rows, and how many there are.
import { drawRow, element } from "../row.js";

/** @typedef {Awaited<ReturnType<import("./worker.js").Services["rows"]>>} Answer */

const MOST_MISSING_NAMED = 4;

/** @param {Answer["rows"][number]} result */
export function drawResult(result) {
  const item = drawRow(result);
  if (result.missing) {
    item.classList.add("partial");
    item.dataset.partial = "";
    item.append(element("p", "lacks", describeMissing(result.missing)));
  }
  return item;
}

/** @param {string[]} words */
function describeMissing(words) {
  const quoted = words.map((word) => `“${word}”`).join(", ");
  const isShort = words.length && words.length <= MOST_MISSING_NAMED;
  return isShort ? `Partial match, without ${quoted}` : "Partial match";
}

/** @param {number} count */
export const describePapers = (count) =>
  `${count.toLocaleString("en")} ${count === 1 ? "paper" : "papers"}`;

/** @param {Answer} answer */
export function describeCount({ full, partial }) {
  const matches = `${partial} partial ${partial === 1 ? "match" : "matches"}`;
  if (!partial) return full ? describePapers(full) : "No results";
  return full ? `${describePapers(full)}, then ${matches}` : `No paper has every word; ${matches}`;
}
