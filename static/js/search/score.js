// Has lunr score some documents, with an index of only them and only the query's terms. The weights
// are those that lunr's Builder would give them in an index of the whole catalog.
import "../../../search/lunr.js";
import { AUTHORS, DETAILS, TITLE } from "./postings.js";

/**
 * @import { Index } from "./index.js"
 * @import { Postings } from "./postings.js"
 * @typedef {Map<number, number>[]} Weights For each of `SCORED_FIELDS`, by document.
 * @typedef {{weights: Weights, boost: number}} WeightedTerm
 */

const SCORED_FIELDS = ["text", "authors", "details"];
const K1 = 1.2, B = 0.75, TITLE_WEIGHT = 2;
/** The published types of lunr's internals are out of date. @type {any} */
const { Index: LunrIndex, TokenSet } = lunr;

/**
 * A term's BM25 weight in each document. A venue or another detail has an IDF of its own, so that
 * a "Conference on Robot Learning" takes nothing from those words, and its length does not count.
 * @param {Index} index @param {Postings} postings @returns {Weights}
 */
export function bm25(index, postings) {
  const [text, authors, details] = SCORED_FIELDS.map(() => new Map());
  const [meanText, meanAuthors] = index.manifest.meanLengths;
  for (const { document, field, count } of postings.values()) {
    const counts = field === AUTHORS ? authors : field === DETAILS ? details : text;
    counts.set(
      document,
      (counts.get(document) ?? 0) + (field === TITLE ? TITLE_WEIGHT : 1) * count,
    );
  }
  /**
   * @param {Map<number, number>} counts @param {number} frequency
   * @param {(document: number) => number} relativeLength
   */
  const weigh = (counts, frequency, relativeLength) => {
    const idf = Math.log(1 + Math.abs((index.size - frequency + 0.5) / (frequency + 0.5)));
    for (const [document, count] of counts) {
      const norm = K1 * (1 - B + B * relativeLength(document));
      counts.set(document, Math.round(idf * ((K1 + 1) * count) / (norm + count) * 1000) / 1000);
    }
    return counts;
  };
  const frequency = text.size + authors.size;
  /** @param {number} document */
  const authorsLength = (document) => postings.get(AUTHORS * index.size + document)?.length ?? 0;
  return [
    weigh(text, frequency, (document) => index.textLengths[document] / meanText),
    weigh(authors, frequency, (document) => authorsLength(document) / meanAuthors),
    weigh(details, details.size, () => 1),
  ];
}

/** @param {WeightedTerm[]} terms @param {number[]} documents @returns {Map<number, number>} */
export function score(terms, documents) {
  /** @type {Record<string, lunr.Vector>} */
  const fieldVectors = {};
  const noMetadata = {};
  const invertedIndex = terms.map(({ weights }, number) => {
    /** @type {Record<number, object>[]} */
    const [text, authors, details] = weights.map((byDocument, field) => {
      const containing = documents.filter((document) => byDocument.has(document));
      for (const document of containing) {
        const vector = fieldVectors[`${SCORED_FIELDS[field]}/${document}`] ??= new lunr.Vector([]);
        vector.insert(number, byDocument.get(document) ?? 0);
      }
      return Object.fromEntries(containing.map((document) => [document, noMetadata]));
    });
    return { _index: number, text, authors, details };
  });
  const tokenSet = TokenSet.fromArray(Object.keys(invertedIndex).sort());
  const pipeline = new lunr.Pipeline();
  /** @type {lunr.Index} */
  const index = new LunrIndex({
    invertedIndex,
    fieldVectors,
    tokenSet,
    fields: SCORED_FIELDS,
    pipeline,
  });
  const results = index.query((query) =>
    terms.forEach(({ boost }, number) => query.term(`${number}`, { boost }))
  );
  return new Map(results.map(({ ref, score }) => [+ref, score]));
}

/** Best first. @param {Map<number, number>} scores @param {number[]} documents */
export function byScore(scores, documents) {
  return documents.toSorted((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0) || b - a);
}
