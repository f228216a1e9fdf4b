// Decides what counts, and how much, when lunr puts the matches in order.
import { BODY, inFields, near, TITLE } from "./postings.js";
import { bm25, byScore, score } from "./score.js";

/**
 * @import { Index } from "./index.js"
 * @import { Postings } from "./postings.js"
 * @import { WeightedTerm } from "./score.js"
 * @import { QueryWord } from "./lookup.js"
 */

// Each weight is against 1 for a word's BM25. Full matches have the same words, so where those
// stand is what tells them apart.
const FULL_WEIGHTS = { proximity: 0.6, inTitle: 0.5 };
/** A rare word's burstiness is smoothed, as if so many more abstracts had it so often. */
const PRIOR = { documents: 15, burstiness: 1.5 };
/** A word that is typed n times counts as n to this power. */
const REPEAT_EXPONENT = 0.7;

/**
 * @param {Index} index @param {QueryWord[]} queryWords @param {Postings[]} required
 * @param {number[]} documents
 */
export function orderFull(index, queryWords, required, documents) {
  const titles = [...queryWords.map(({ postings }) => postings), ...required]
    .map((postings) => inFields(postings, (field) => field === TITLE))
    .map((postings) => ({ weights: bm25(index, postings), boost: FULL_WEIGHTS.inTitle }));
  const proximity = pairs(index, queryWords, FULL_WEIGHTS.proximity);
  const terms = [...weightedWords(index, queryWords, required), ...titles, ...proximity];
  return byScore(score(terms, documents), documents);
}

/**
 * A word counts more for being typed again, though less each time, and by its burstiness:
 * abstracts repeat what they are about, and not `describe` or `possible`. Titles repeat nothing,
 * so they are left out of that.
 * @param {Index} index @param {QueryWord[]} queryWords @param {Postings[]} others
 * @returns {(WeightedTerm & {share: number})[]} Its `share` is less than 1 for a repeated word.
 */
export function weightedWords(index, queryWords, others) {
  const terms = queryWords.map(({ word }) => index.tokeniser.term(word));
  const repeats = terms.map((term) => terms.filter((other) => other === term).length);
  return [...queryWords.map(({ postings }) => postings), ...others].map((postings, place) => {
    const counts = [...inFields(postings, (field) => field === BODY).values()].map(({ count }) =>
      count
    );
    const burstiness = (sum(counts) + PRIOR.burstiness * PRIOR.documents) /
      (counts.length + PRIOR.documents);
    const share = (repeats[place] ?? 1) ** (REPEAT_EXPONENT - 1);
    return { weights: bm25(index, postings), boost: share * burstiness, share };
  }).filter(({ weights }) => weights.some(({ size }) => size));
}

/**
 * Words that stand together in the query and in a paper.
 * @param {Index} index @param {QueryWord[]} queryWords @param {number} boost
 */
export function pairs(index, queryWords, boost) {
  return queryWords.slice(1).map(({ postings, place }, i) => {
    const found = near(queryWords[i].postings, postings, 1, place - queryWords[i].place);
    return { weights: bm25(index, found), boost };
  });
}

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
