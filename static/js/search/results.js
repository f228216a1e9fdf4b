// Draws an answer: its rows, and what the reader should know about how the query was read.
import { drawRow, element } from "../row.js";

/** @typedef {Awaited<ReturnType<import("./worker.js").Services["rows"]>>} Answer */

const MOST_MISSING_NAMED = 4;

/** @param {Answer["rows"][number]} result */
export function drawResult(result) {
  const item = drawRow(result);
  if (result.missing) {
    item.classList.add("partial");
    item.append(element("p", "lacks", describeMissing(result.missing)));
  }
  return item;
}

/** @param {string[]} words */
function describeMissing(words) {
  const isShort = words.length && words.length <= MOST_MISSING_NAMED;
  return isShort ? `Partial match, without ${quoted(words)}` : "Partial match";
}

/** @param {Answer} answer */
export function describeCount({ total, partial }) {
  const full = total - partial;
  const papers = `${full.toLocaleString("en")} paper${full === 1 ? "" : "s"}`;
  const matches = `${partial} partial match${partial === 1 ? "" : "es"}`;
  if (!partial) return total ? papers : "No results";
  return full ? `${papers}, then ${matches}` : `No paper has every word; ${matches}`;
}

/** @param {Answer} answer */
export function describeReading({ corrections, unquoted }) {
  const meant = new Map(corrections.map(([typed, word]) => [typed, word]));
  return [
    unquoted && "The exact phrase finds nothing, so its words are searched one by one.",
    meant.size &&
    `No paper has ${quoted([...meant.keys()])}; showing results for ${
      quoted([...meant.values()])
    }.`,
  ].filter(Boolean).join(" ");
}

/** @param {string[]} words */
const quoted = (words) => words.map((word) => `“${word}”`).join(", ");
