// Has lunr score some documents, with an index of only them and only the query's terms. The weights
// are those that lunr's Builder would give them in an index of the whole catalog.
import "../../../search/lunr.js";

/** @typedef {{postings: import("./postings.js").Postings, boost: number}} Term */

export const K1 = 2, B = 0.75;
export const FIELD_BOOSTS = { body: 1, title: 0.5, authors: 1 };

/** @param {number} slots Those that hold the term. @param {number} size */
export const idf = (slots, size) => Math.log(1 + Math.abs((size - slots + 0.5) / (slots + 0.5)));

/**
 * @param {import("./index.js").Index} index @param {Term[]} terms @param {Set<number>} documents
 * @returns {Map<number, number>} Each document's score.
 */
export function score(index, terms, documents) {
  const P = globalThis.P ?? { K1, B, T: FIELD_BOOSTS.title };
  const fields = Object.keys(FIELD_BOOSTS), boosts = [1, P.T, 1];
  /** @type {Record<string, object>} */
  const invertedIndex = {};
  /** @type {Record<string, lunr.Vector>} */
  const fieldVectors = {};
  const noMetadata = {};
  terms.forEach(({ postings }, number) => {
    const rarity = idf(postings.size, index.size);
    /** @type {Record<number, object>[]} */
    const holders = fields.map(() => ({}));
    for (const { document, field, count, length } of postings.values()) {
      if (!documents.has(document)) continue;
      const norm = P.K1 * (1 - P.B + P.B * (length / index.manifest.meanLengths[field]));
      const weight = rarity * ((P.K1 + 1) * count) / (norm + count) * boosts[field];
      holders[field][document] = noMetadata;
      const vector = fieldVectors[`${fields[field]}/${document}`] ??= new lunr.Vector([]);
      vector.insert(number, Math.round(weight * 1000) / 1000);
    }
    const byField = Object.fromEntries(fields.map((name, field) => [name, holders[field]]));
    invertedIndex[number] = { _index: number, ...byField };
  });
  const tokenSet = lunr.TokenSet.fromArray(Object.keys(invertedIndex).sort());
  const pipeline = new lunr.Pipeline();
  const results = new lunr.Index({ invertedIndex, fieldVectors, tokenSet, fields, pipeline })
    .query((query) => terms.forEach(({ boost }, number) => query.term(`${number}`, { boost })));
  return new Map(results.map(({ ref, score }) => [+ref, score]));
}
