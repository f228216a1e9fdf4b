// Finds the query's plain words in the index, in all the forms that a reader would accept.
import { AUTHORS, inFields, merge, phrase, weighted } from "./postings.js";
import { isStopWord } from "./words.js";

/**
 * @import { Index } from "./index.js"
 * @import { Postings } from "./postings.js"
 * @import { Clause } from "./query.js"
 *
 * @typedef {object} Found What a part of the query found, and what to highlight for it.
 * @property {Postings} postings
 * @property {string[]} [terms] Any word of a text that has one of these terms.
 * @property {string[]} [words] These words of a text, as written.
 * @property {string[][]} [names] An author who has all the words of one of these.
 *
 * @typedef {object} TypedWord
 * @property {string} word Or two characters of a script without spaces.
 * @property {number} place
 * @property {string[]} variants With ü as ue, or run together with a hyphenated neighbour.
 * @property {boolean} open
 * @property {boolean} isAcronym
 *
 * @typedef {TypedWord & Found & {correction?: string}} QueryWord
 */

export const MOST_WORDS = 150;
const MOST_CORRECTIONS = 8;
const LONGEST_ACRONYM = 6;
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
export function typedWords({ tokeniser, grammar }, clauses, joinAll = false) {
  const hasCase = clauses.length === 1 || clauses.some(({ text }) => /\p{Ll}/u.test(text));
  const all = (grammar?.withoutParticles(clauses) ?? clauses).flatMap(({ text, open }) => {
    const stopWords = tokeniser.words(grammar?.stopWords(text).join(" ") ?? "");
    const marked = tokeniser.markedWords(text);
    const spelledOut = tokeniser.words(tokeniser.spellOut(text));
    const unspaced = marked.map((word) => tokeniser.unspaced.test(word));
    const isAcronym = hasCase && /^(?!(AND|OR|NOT)$)\W*[A-Z]{2,}\W*$/.test(text);
    return marked.flatMap((mark, i) => {
      const isPair = unspaced[i] && unspaced[i + 1];
      if (unspaced[i] && unspaced[i - 1] && !isPair) return [];
      const word = mark.replace("-", "") + (isPair ? marked[i + 1] : "");
      return {
        word,
        spellings: isPair || spelledOut[i] === word ? [] : spelledOut.slice(i, i + 1),
        isJoined: !unspaced[i] && (joinAll || mark[0] === "-"),
        open: open && i === marked.length - 1 && !unspaced[i],
        isAcronym,
        isStop: !isAcronym && (isStopWord(word) || stopWords.includes(word)),
      };
    });
  });
  const keepsStopWords = all.every(({ isStop }) => isStop);
  return all.flatMap(({ word, spellings, open, isAcronym, isStop }, place) => {
    const joins = [place, place + 1].filter((right) => right && all[right]?.isJoined);
    const joined = joins.map((right) => all[right - 1].word + all[right].word);
    const variants = [...spellings, ...joined];
    return isStop && !keepsStopWords ? [] : { word, place, variants, open, isAcronym };
  });
}

/** @param {Index} index @param {TypedWord[]} typed @returns {Promise<QueryWord[]>} */
export async function lookUpWords(index, typed) {
  const found = await Promise.all(typed.slice(0, MOST_WORDS).map((word) => lookUp(index, word)));
  // DDPG is no slip for DDPM.
  const unknown = found.filter(({ postings, word, isAcronym }) =>
    !postings.size && !(isAcronym && word.length <= LONGEST_ACRONYM)
  ).slice(0, MOST_CORRECTIONS);
  if (!unknown.length) return found;
  const { corrections } = await import("./spelling.js");
  return Promise.all(found.map(async (word) => {
    const [correction] = unknown.includes(word) ? await corrections(index, word) : [];
    if (!correction) return word;
    const meant = await lookUp(index, { ...word, word: correction, open: false });
    return meant.postings.size ? { ...meant, word: word.word, correction } : word;
  }));
}

/** @param {Index} index @param {TypedWord} typed @returns {Promise<QueryWord>} */
export async function lookUp(index, typed) {
  const { tokeniser } = index, words = tokeniser.words(typed.word);
  if (words.length > 1) {
    const parts = await Promise.all(words.map((word) => anyForm(index, [word], true)));
    return { ...typed, ...union(parts), postings: phrase(parts.map(({ postings }) => postings)) };
  }
  const acronym = `${tokeniser.term(typed.word)} ^`;
  const forms = index.grammar && !typed.isAcronym
    ? await index.grammar.forms(index, typed.word)
    : [];
  const [own, spelledOut, longer] = await Promise.all([
    anyForm(index, [typed.word, ...typed.variants], false, forms),
    index.postings(acronym),
    typed.open ? complete(index, typed.word) : union([]),
  ]);
  const expansions = union([{ postings: spelledOut, terms: [acronym] }, longer]);
  expansions.postings = weighted(expansions.postings, EXPANSION_WEIGHT);
  return { ...typed, ...union([own, expansions]) };
}

/**
 * Words with any ending in a text, but as written in a name: Manning is no form of Man.
 * @param {Index} index @param {string[]} words
 * @param {string[]} others Their forms in the site's language.
 * @returns {Promise<Found>}
 */
export async function anyForm(index, words, withPositions = false, others = []) {
  const terms = [...new Set([...words, ...others].map((word) => index.tokeniser.term(word)))];
  const forms = await Promise.all(terms.map((term) => index.forms(term, withPositions)));
  const parts = forms.flat().map(({ word, postings }) =>
    words.includes(word) ? postings : inFields(postings, (field) => field !== AUTHORS)
  );
  return { postings: merge(parts), terms, names: words.map((word) => [word]) };
}

/**
 * The likeliest other terms that an unfinished word may become.
 * @param {Index} index @param {string} start
 */
async function complete(index, start) {
  const { tokeniser } = index;
  const entries = (await index.continuations(start)).filter(({ word }) => !isStopWord(word));
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { word, count } of entries) {
    counts.set(tokeniser.term(word), (counts.get(tokeniser.term(word)) ?? 0) + count);
  }
  const ranked = [...counts].sort((a, b) => b[1] - a[1]).slice(0, MOST_COMPLETIONS);
  const kept = ranked.filter(([, count]) => count * MOST_FREQUENCY_RATIO >= ranked[0][1])
    .map(([term]) => term).filter((term) => term !== tokeniser.term(start));
  const words = entries.map(({ word }) => word);
  return anyForm(index, words.filter((word) => kept.includes(tokeniser.term(word))));
}

/** @param {Found[]} parts @returns {Required<Found>} */
export function union(parts) {
  const found = parts.filter(({ postings }) => postings.size);
  return {
    postings: merge(found.map(({ postings }) => postings)),
    terms: found.flatMap(({ terms }) => terms ?? []),
    words: found.flatMap(({ words }) => words ?? []),
    names: found.flatMap(({ names }) => names ?? []),
  };
}
