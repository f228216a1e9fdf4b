// Finds the query's plain words in the index, in all the forms that a reader would accept.
import { merge, phrase } from "./postings.js";
import { isStopWord } from "./words.js";

/**
 * @import { Index } from "./index.js"
 * @import { Postings } from "./postings.js"
 * @import { Clause } from "./query.js"
 *
 * @typedef {object} TypedWord
 * @property {string} word Or two characters of a script without spaces.
 * @property {number} place
 * @property {string[]} joined The word run together with its hyphenated neighbours.
 * @property {boolean} open
 *
 * @typedef {TypedWord & {postings: Postings, terms: string[], correction?: string}} QueryWord
 */

const MOST_WORDS = 150;
const MOST_CORRECTIONS = 8;
const MOST_COMPLETIONS = 12;
/** What a completion or an acronym's spelled-out form counts, against the word as typed. */
const EXPANSION_WEIGHT = 0.3;
/** A completion is left out when another is this many times as common. */
const MOST_FREQUENCY_RATIO = 20;

/**
 * @param {Index} index @param {Clause[]} clauses
 * @param {boolean} joinAll Also look for `data set` as `dataset`.
 * @returns {TypedWord[]}
 */
export function typedWords({ tokeniser }, clauses, joinAll) {
  const hasCase = clauses.length === 1 || clauses.some(({ text }) => /\p{Ll}/u.test(text));
  const all = clauses.flatMap(({ text, open }) => {
    const marked = tokeniser.markedWords(text);
    const unspaced = marked.map((word) => tokeniser.unspaced.test(word));
    const isAcronym = hasCase && /^(?!(AND|OR)$)\W*[A-Z]{2,}\W*$/.test(text);
    return marked.flatMap((mark, i) => {
      const isPair = unspaced[i] && unspaced[i + 1];
      if (unspaced[i] && unspaced[i - 1] && !isPair) return [];
      const word = mark.replace("-", "") + (isPair ? marked[i + 1] : "");
      const isJoined = !unspaced[i] && (joinAll || mark[0] === "-");
      const isLast = open && i === marked.length - 1 && !unspaced[i];
      return { word, isJoined, open: isLast, isStop: !isAcronym && isStopWord(word) };
    });
  });
  const keepsStopWords = all.every(({ isStop }) => isStop);
  return all.flatMap(({ word, open, isStop }, place) => {
    const joins = [place, place + 1].filter((right) => right && all[right]?.isJoined);
    const joined = joins.map((right) => all[right - 1].word + all[right].word);
    return isStop && !keepsStopWords ? [] : { word, place, joined, open };
  }).slice(0, MOST_WORDS);
}

/** @param {Index} index @param {TypedWord[]} typed @returns {Promise<QueryWord[]>} */
export async function lookUpWords(index, typed) {
  const queryWords = await Promise.all(typed.map((word) => lookUp(index, word)));
  const unknown = queryWords.filter(({ postings }) => !postings.size).slice(0, MOST_CORRECTIONS);
  return Promise.all(queryWords.map(async (word) => {
    if (!unknown.includes(word)) return word;
    const correction = await (await import("./spelling.js")).correct(index, word.word, word.open);
    if (!correction) return word;
    const { postings, terms } = await lookUp(index, { ...word, word: correction, open: false });
    return postings.size ? { ...word, postings, terms, correction } : word;
  }));
}

/** @param {Index} index @param {TypedWord} typed @returns {Promise<QueryWord>} */
async function lookUp(index, typed) {
  const { tokeniser } = index;
  const terms = tokeniser.words(typed.word).map((word) => tokeniser.term(word));
  if (terms.length > 1) return { ...typed, terms, postings: await findPhrase(index, terms) };
  terms.push(`${terms[0]} ^`, ...typed.joined.map((word) => tokeniser.term(word)));
  const [found, longer] = await Promise.all([
    Promise.all(terms.map((term) => index.postings(term))),
    typed.open ? complete(index, typed.word) : new Map(),
  ]);
  const [own, spelledOut, ...joined] = found;
  const postings = merge(merge(own, joined), [spelledOut, ...longer.values()], EXPANSION_WEIGHT);
  const present = terms.filter((_, i) => !i || found[i].size);
  return { ...typed, terms: [...present, ...longer.keys()], postings };
}

/** @param {Index} index @param {string[]} terms */
export const findPhrase = async (index, terms) =>
  phrase(await Promise.all(terms.map((term) => index.postings(term, terms.length > 1))));

/**
 * The postings of the likeliest other terms that an unfinished word may become.
 * @param {Index} index @param {string} start @returns {Promise<Map<string, Postings>>}
 */
export async function complete(index, start) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const [word, count] of await index.words(start, start.length > 1 ? 12 : 3)) {
    const term = index.tokeniser.term(word);
    if (!isStopWord(word)) counts.set(term, (counts.get(term) ?? 0) + count);
  }
  const ranked = [...counts].sort((a, b) => b[1] - a[1]).slice(0, MOST_COMPLETIONS);
  const own = index.tokeniser.term(start);
  const kept = ranked.filter(([term, count]) =>
    term !== own && count * MOST_FREQUENCY_RATIO >= ranked[0][1]
  );
  const postings = await Promise.all(kept.map(([term]) => index.postings(term)));
  return new Map(kept.map(([term], i) => [term, postings[i]]));
}
