// Decides what counts, and how much, when lunr puts the matches in order.
import { BODY, inFields, near, TITLE } from "./postings.js";
import { bm25, byScore } from "./score.js";

/**
 * @import { Index } from "./index.js"
 * @import { Postings } from "./postings.js"
 * @import { WeightedTerm } from "./score.js"
 * @import { QueryWord } from "./lookup.js"
 */

// Each weight is against 1 for a word's BM25. Full matches have the same words, so where those
// stand is what tells them apart.
const FULL_WEIGHTS = { proximity: 0.6, inTitle: 0.5 };
const PARTIAL_WEIGHTS = { proximity: 0.15, feedback: 0.5 };
const FEEDBACK_DOCUMENTS = 5, MOST_SCORED = 500, MOST_PARTIAL = 100;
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
  return byScore(
    [...weightedWords(index, queryWords, required), ...titles, ...proximity],
    documents,
  );
}

/**
 * The best documents that have some of the words. A long question has many incidental words, so
 * pseudo-relevance feedback gives more weight to those that the first results share.
 * @param {Index} index @param {QueryWord[]} queryWords @param {Postings[]} phrases
 * @param {(document: number) => boolean} allows
 */
export function orderPartial(index, queryWords, phrases, allows) {
  const terms = weightedWords(index, queryWords, phrases),
    proximity = pairs(index, queryWords, PARTIAL_WEIGHTS.proximity);
  const candidates = shortlist(terms, allows);
  const feedbackDocuments = byScore([...terms, ...proximity], candidates).slice(
    0,
    FEEDBACK_DOCUMENTS,
  );
  const support = terms.map(({ weights: [text], share }) =>
    share * sum(feedbackDocuments.map((document, rank) => (text.get(document) ?? 0) / (rank + 1)))
  );
  const unit = PARTIAL_WEIGHTS.feedback * sum(terms.map(({ boost }) => boost)) /
    (sum(support) || 1);
  const again = terms.map((term, i) => ({ ...term, boost: term.boost + unit * support[i] }));
  return byScore([...again, ...proximity], candidates).slice(0, MOST_PARTIAL);
}

/**
 * A word counts more for being typed again, though less each time, and by its burstiness:
 * abstracts repeat what they are about, and not `describe` or `possible`. Titles repeat nothing,
 * so they are left out of that.
 * @param {Index} index @param {QueryWord[]} queryWords @param {Postings[]} others
 * @returns {(WeightedTerm & {share: number})[]} Its `share` is less than 1 for a repeated word.
 */
function weightedWords(index, queryWords, others) {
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
function pairs(index, queryWords, boost) {
  return queryWords.slice(1).map(({ postings, place }, i) => {
    const found = near(queryWords[i].postings, postings, 1, place - queryWords[i].place);
    return { weights: bm25(index, found), boost };
  });
}

/**
 * Spares lunr the thousands that have only a common word.
 * @param {WeightedTerm[]} terms @param {(document: number) => boolean} allows
 */
function shortlist(terms, allows) {
  /** @type {Map<number, number>} */
  const sums = new Map();
  for (const field of terms.flatMap(({ weights }) => weights)) {
    for (const [document, weight] of field) sums.set(document, (sums.get(document) ?? 0) + weight);
  }
  const ranked = [...sums].filter(([document]) => allows(document)).sort((a, b) => b[1] - a[1]);
  return ranked.slice(0, MOST_SCORED).map(([document]) => document);
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
