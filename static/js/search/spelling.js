// The words that a reader most likely meant by one that is in no paper and no dictionary.

/** @import { Index } from "./index.js" */

const MOST_SHARDS = 10;
// Against 1 for an edit: a missing space, and finishing a word.
const SPLIT_COST = 1.25, COMPLETION_COST = 0.5;

/**
 * The catalog's words that are near enough, the likeliest first. One may be two, with a space.
 * @param {Index} index @param {{word: string, open: boolean}} typed @param {boolean} amongNames
 */
export async function corrections(index, { word: typed, open }, amongNames = false) {
  if (typed.length < 4 || typed.length > 40 || !/\p{L}.*\p{L}/u.test(typed)) return [];
  if (!amongNames && await isEnglish(index, typed)) return [];
  const known = await candidates(index, typed, amongNames);
  // ResNet51 is another thing than ResNet50, but it may lack a space.
  const allowed = /\d/.test(typed) ? 0 : typed.length < 7 ? 1 : 2;
  const fromStarts = open && typed.length > 5;
  const asTwo = amongNames ? "" : split(typed, known);
  const close = asTwo ? [{ word: asTwo, edits: SPLIT_COST, count: 0 }] : [];
  for (const [word, count] of known) {
    let edits = distance(typed, word, allowed);
    if (fromStarts && edits > 1) {
      edits = Math.min(edits, distanceToStart(typed, word) + COMPLETION_COST);
    }
    if (edits && edits <= allowed) close.push({ word, edits, count });
  }
  return close.sort((a, b) => a.edits - b.edits || b.count - a.count).map(({ word }) => word);
}

/** @param {Index} index @param {string} word */
async function isEnglish(index, word) {
  if (!/^[a-z]+$/.test(word)) return false;
  return (await index.file(`english-${word[0]}`)).split(" ").includes(word);
}

/**
 * Every word with the same start, and the common ones in case the slip is in that start.
 * @param {Index} index @param {string} typed @param {boolean} amongNames
 */
async function candidates(index, typed, amongNames) {
  const lists = await Promise.all([
    index.vocabulary("common"),
    ...[1, 2, 3].map((length) => index.continuations(typed.slice(0, length), MOST_SHARDS)),
  ]);
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { word, count, isName } of lists.flat()) {
    if (isName || !amongNames) counts.set(word, Math.max(count, counts.get(word) ?? 0));
  }
  return counts;
}

/** @param {string} typed @param {Map<string, number>} known */
function split(typed, known) {
  let best = { words: "", count: 0 };
  for (let cut = 3; cut < typed.length; cut++) {
    const parts = [typed.slice(0, cut), typed.slice(cut)];
    const count = Math.min(...parts.map((part) => known.get(part) ?? 0));
    if (count > best.count && /^\d|.../.test(parts[1])) best = { words: parts.join(" "), count };
  }
  return best.words;
}

/** @param {string} typed @param {string} word */
function distanceToStart(typed, word) {
  if (word.length <= typed.length || word[0] !== typed[0]) return Infinity;
  return Math.min(
    ...[-1, 0, 1].map((more) => distance(typed, word.slice(0, typed.length + more), 1)),
  );
}

/**
 * The Damerau-Levenshtein distance: insertions, deletions, substitutions and swaps of neighbours.
 * @param {string} a @param {string} b @param {number} most Beyond this the answer is infinite.
 * @returns {number}
 */
function distance(a, b, most) {
  if (a === b) return 0;
  if (!most || Math.abs(a.length - b.length) > most) return Infinity;
  let i = 0;
  while (a[i] === b[i]) i++;
  const after = (skipA = 0, skipB = 0) =>
    distance(a.slice(i + skipA), b.slice(i + skipB), most - 1);
  const swapped = a[i] === b[i + 1] && a[i + 1] === b[i];
  return 1 + Math.min(after(1, 0), after(0, 1), after(1, 1), swapped ? after(2, 2) : Infinity);
}
