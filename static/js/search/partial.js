// Finds and orders the papers that have only some of the words, as most answers to a question do.
import { pairs, sum, weightedWords } from "./order.js";
import { byScore, score } from "./score.js";
import { smooth } from "./smoothing.js";

/**
 * @import { Index } from "./index.js"
 * @import { Postings } from "./postings.js"
 * @import { WeightedTerm } from "./score.js"
 * @import { QueryWord } from "./lookup.js"
 * @typedef {(documents: number[]) => number[]} Sieve
 */

/** Each is against 1 for a word's BM25. */
const PARTIAL_WEIGHTS = { proximity: 0.15, feedback: 0.5 };
const FEEDBACK_DOCUMENTS = 5, MOST_SCORED = 500, MOST_PARTIAL = 100, LEAST_NARROWED = 10;
/** A query of this many words, not counting stop words, is a question. */
const QUESTION_WORDS = 4;

/**
 * The best partial matches and, if the facets leave few of those, the best of what they leave.
 * @param {Index} index @param {QueryWord[]} queryWords @param {Postings[]} phrases
 * @param {number[]} full @param {Sieve} allowed @param {Sieve} narrow
 */
export async function findPartial(index, queryWords, phrases, full, allowed, narrow) {
  const best = await orderPartial(index, queryWords, phrases, full, allowed);
  if (best.length < MOST_PARTIAL || narrow(best).length >= LEAST_NARROWED) return best;
  const within = await orderPartial(
    index,
    queryWords,
    phrases,
    full,
    (all) => narrow(allowed(all)),
  );
  return [...new Set([...within.slice(0, LEAST_NARROWED), ...best])];
}

/**
 * The best documents that have some of the words. A long question has many incidental words, so
 * pseudo-relevance feedback gives more weight to those that the first results share.
 * @param {Index} index @param {QueryWord[]} queryWords @param {Postings[]} phrases
 * @param {number[]} full The full matches, which are not among the answer.
 * @param {Sieve} allowed
 */
async function orderPartial(index, queryWords, phrases, full, allowed) {
  const terms = weightedWords(index, queryWords, phrases);
  const proximity = pairs(index, queryWords, PARTIAL_WEIGHTS.proximity);
  const isFull = new Set(full);
  const candidates = allowed(byRoughScore(terms).filter((one) => !isFull.has(one)))
    .slice(0, MOST_SCORED);
  const first = byScore(score([...terms, ...proximity], candidates), candidates)
    .slice(0, FEEDBACK_DOCUMENTS);
  const support = terms.map(({ weights: [text], share }) =>
    share * sum(first.map((document, rank) => (text.get(document) ?? 0) / (rank + 1)))
  );
  const unit = PARTIAL_WEIGHTS.feedback * sum(terms.map(({ boost }) => boost)) /
    (sum(support) || 1);
  const again = terms.map((term, i) => ({ ...term, boost: term.boost + unit * support[i] }));
  const scores = score([...again, ...proximity], [...candidates, ...allowed(full)]);
  const best = byScore(scores, candidates).slice(0, MOST_PARTIAL);
  return queryWords.length < QUESTION_WORDS ? best : await smooth(index, best, scores);
}

/** Spares lunr the thousands that have only a common word. @param {WeightedTerm[]} terms */
function byRoughScore(terms) {
  /** @type {Map<number, number>} */
  const sums = new Map();
  for (const field of terms.flatMap(({ weights }) => weights)) {
    for (const [document, weight] of field) sums.set(document, (sums.get(document) ?? 0) + weight);
  }
  return [...sums].sort((a, b) => b[1] - a[1]).map(([document]) => document);
}
