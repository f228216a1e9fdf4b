// Decides what counts, and how much, when lunr puts the matches in order.
import { documentsOf, inFields, near, TITLE } from "./postings.js";
import { byScore, weigh } from "./score.js";

/**
 * @import { Index } from "./index.js"
 * @import { Postings } from "./postings.js"
 * @import { Term } from "./score.js"
 * @import { Sought } from "./sought.js"
 */

// Full matches have the same words, so where those stand is what tells them apart.
const FULL = { together: 0.6, inTitle: 0.5 };
const PARTIAL = { together: 0.15, feedback: 0.5, trusted: 5, scored: 500, listed: 100 };

/**
 * @param {Index} index @param {Sought[]} sought @param {Postings[]} required
 * @param {number[]} documents
 */
export function orderFull(index, sought, required, documents) {
  const titles = [...sought.map(({ postings }) => postings), ...required]
    .map((postings) => inFields(postings, (field) => field === TITLE))
    .map((postings) => ({ weights: weigh(index, postings), boost: FULL.inTitle }));
  const together = pairs(index, sought, FULL.together);
  return byScore([...words(index, sought, required), ...titles, ...together], documents);
}

/**
 * The best documents that have some of the words. A long question has many idle words, so those
 * that the first results share count extra in a second pass.
 * @param {Index} index @param {Sought[]} sought @param {Postings[]} phrases
 * @param {(document: number) => boolean} allows
 */
export function orderPartial(index, sought, phrases, allows) {
  const terms = words(index, sought, phrases), together = pairs(index, sought, PARTIAL.together);
  const candidates = shortlist(terms, allows);
  const trusted = byScore([...terms, ...together], candidates).slice(0, PARTIAL.trusted);
  const support = terms.map(({ weights: [text] }) =>
    sum(trusted.map((document, rank) => (text.get(document) ?? 0) / (rank + 1)))
  );
  const unit = PARTIAL.feedback * sum(terms.map(({ boost }) => boost)) / (sum(support) || 1);
  const again = terms.map((term, i) => ({ ...term, boost: term.boost + unit * support[i] }));
  return byScore([...again, ...together], candidates).slice(0, PARTIAL.listed);
}

/**
 * A word counts as often as it was typed, and by how often the papers that use it repeat it: they
 * repeat what they are about, and not `describe` or `possible`.
 * @param {Index} index @param {Sought[]} sought @param {Postings[]} others @returns {Term[]}
 */
function words(index, sought, others) {
  return [...sought.map(({ postings }) => postings), ...others].filter(({ size }) => size)
    .map((postings) => {
      const uses = sum([...postings.values()].map(({ count }) => count));
      return {
        weights: weigh(index, postings),
        boost: (uses + 1) / (documentsOf(postings).size + 1),
      };
    });
}

/**
 * Words that stand together in the query and in a paper.
 * @param {Index} index @param {Sought[]} sought @param {number} boost
 */
function pairs(index, sought, boost) {
  return sought.slice(1).map(({ postings, place }, i) => {
    const found = near(sought[i].postings, postings, 1, place - sought[i].place);
    return { weights: weigh(index, found), boost };
  });
}

/**
 * Spares lunr the thousands that have only a common word.
 * @param {Term[]} terms @param {(document: number) => boolean} allows
 */
function shortlist(terms, allows) {
  /** @type {Map<number, number>} */
  const sums = new Map();
  for (const field of terms.flatMap(({ weights }) => weights)) {
    for (const [document, weight] of field) sums.set(document, (sums.get(document) ?? 0) + weight);
  }
  const ranked = [...sums].filter(([document]) => allows(document)).sort((a, b) => b[1] - a[1]);
  return ranked.slice(0, PARTIAL.scored).map(([document]) => document);
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
