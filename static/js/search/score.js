// Has lunr score some documents, with an index of only them and only the query's terms. The weights
// are those that lunr's Builder would give them in an index of the whole catalog.
import "../../../search/lunr.js";
import { AUTHORS, TITLE } from "./postings.js";

/**
 * @import { Index } from "./index.js"
 * @import { Postings } from "./postings.js"
 * @typedef {[text: Map<number, number>, authors: Map<number, number>]} Weights By document.
 * @typedef {{weights: Weights, boost: number}} WeightedTerm
 */

const FIELDS = ["text", "authors"];
const K1 = 1.2, B = 0.75, TITLE_WEIGHT = 2;
/** The published types of lunr's internals are out of date. @type {any} */
const { Index: LunrIndex, TokenSet } = lunr;

/** A term's BM25 weight in each document. @param {Index} index @param {Postings} postings @returns {Weights} */
export function bm25(index, postings) {
  /** @type {Weights} */
  const weights = [new Map(), new Map()];
  for (const { document, field, count } of postings.values()) {
    const counts = weights[+(field === AUTHORS)];
    counts.set(
      document,
      (counts.get(document) ?? 0) + (field === TITLE ? TITLE_WEIGHT : 1) * count,
    );
  }
  const frequency = weights[0].size + weights[1].size;
  const idf = Math.log(1 + Math.abs((index.size - frequency + 0.5) / (frequency + 0.5)));
  weights.forEach((counts, field) => {
    for (const [document, count] of counts) {
      const length = field
        ? postings.get(AUTHORS * index.size + document)?.length ?? 0
        : index.textLengths[document];
      const norm = K1 * (1 - B + B * (length / index.manifest.meanLengths[field]));
      counts.set(document, Math.round(idf * ((K1 + 1) * count) / (norm + count) * 1000) / 1000);
    }
  });
  return weights;
}

/** @param {WeightedTerm[]} terms @param {number[]} documents @returns {Map<number, number>} */
export function score(terms, documents) {
  /** @type {Record<string, lunr.Vector>} */
  const fieldVectors = {};
  const noMetadata = {};
  const invertedIndex = terms.map(({ weights }, number) => {
    /** @type {Record<number, object>[]} */
    const [text, authors] = weights.map((byDocument, field) => {
      const containing = documents.filter((document) => byDocument.has(document));
      for (const document of containing) {
        const vector = fieldVectors[`${FIELDS[field]}/${document}`] ??= new lunr.Vector([]);
        vector.insert(number, byDocument.get(document) ?? 0);
      }
      return Object.fromEntries(containing.map((document) => [document, noMetadata]));
    });
    return { _index: number, text, authors };
  });
  const tokenSet = TokenSet.fromArray(Object.keys(invertedIndex).sort());
  const pipeline = new lunr.Pipeline();
  /** @type {lunr.Index} */
  const index = new LunrIndex({ invertedIndex, fieldVectors, tokenSet, fields: FIELDS, pipeline });
  const results = index.query((query) =>
    terms.forEach(({ boost }, number) => query.term(`${number}`, { boost }))
  );
  return new Map(results.map(({ ref, score }) => [+ref, score]));
}

/** Best first. @param {WeightedTerm[]} terms @param {number[]} documents */
export function byScore(terms, documents) {
  const scores = score(terms, documents);
  return documents.toSorted((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0) || b - a);
}
