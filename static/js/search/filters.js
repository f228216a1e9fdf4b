// Phrases, exclusions, fields and facets: the parts of a query that every result must satisfy.
import { AUTHORS, documentsOf, inFields, merge, near, phrase, TITLE } from "./postings.js";
import { complete, findPhrase } from "./sought.js";
import { checksum } from "./words.js";

/**
 * @import { Index } from "./index.js"
 * @import { Postings } from "./postings.js"
 * @import { Clause } from "./query.js"
 *
 * @typedef {object} Filter
 * @property {Clause} clause
 * @property {Set<number>} documents Those that match, whether or not the clause excludes them.
 * @property {Postings} postings
 * @property {string[]} terms
 */

/** Words of one name are at most this far apart, and words of two names are farther. */
const WITHIN_NAME = 3;

/** @param {Clause} clause */
const isFacet = ({ scope }) => !["", "title", "author"].includes(scope);

/** @param {Index} index @param {Clause[]} clauses */
export async function readFilters(index, clauses) {
  const usable = clauses.filter(({ text }) => index.tokeniser.words(text).length);
  const filters = await Promise.all(
    usable.map((clause) => (isFacet(clause) ? facetFilter : textFilter)(index, clause)),
  );
  // A paper has one year and one venue, so two clauses on one facet mean either.
  /** @type {Map<string | Filter, Filter[]>} */
  const groups = new Map();
  for (const filter of filters) {
    const key = isFacet(filter.clause) && !filter.clause.excluded ? filter.clause.scope : filter;
    groups.set(key, [...groups.get(key) ?? [], filter]);
  }
  const required = [...groups.values()];
  /** @param {number} document */
  const allows = (document) =>
    required.every((any) => any.some((one) => one.documents.has(document) !== one.clause.excluded));
  return { filters, allows };
}

/** @param {Index} index @param {Clause} clause @returns {Promise<Filter>} */
async function facetFilter(index, clause) {
  const facets = await (await import("./facets.js")).loadFacets(index);
  return {
    clause,
    documents: facets.named(clause.scope, clause.text),
    postings: new Map(),
    terms: [],
  };
}

/** @param {Index} index @param {Clause} clause @returns {Promise<Filter>} */
async function textFilter(index, clause) {
  const words = index.tokeniser.words(clause.text);
  const terms = words.map((word) => index.tokeniser.term(word));
  let postings = await (clause.scope === "author" ? findName : findText)(index, clause, terms);
  if (!postings.size && clause.open && !clause.excluded) {
    const longer = await complete(index, words[words.length - 1]);
    const before = await Promise.all(terms.slice(0, -1).map((term) => index.postings(term)));
    postings = inScope(clause, phrase([...before, merge(new Map(), [...longer.values()])]));
    terms.push(...longer.keys());
  }
  return { clause, documents: documentsOf(postings), postings, terms };
}

/** @param {Index} index @param {Clause} clause @param {string[]} terms */
async function findText(index, clause, terms) {
  // Even a brief entry has its positions in titles.
  const found = clause.scope
    ? phrase(await Promise.all(terms.map((term) => index.postings(term))))
    : await findPhrase(index, terms);
  if (clause.quoted || terms.length !== 2) return inScope(clause, found);
  const joined = index.tokeniser.term(index.tokeniser.words(clause.text).join(""));
  return inScope(clause, merge(found, [await index.postings(joined)]));
}

/**
 * The author with exactly this full name if there is one, or else any whose name has the words.
 * @param {Index} index @param {Clause} clause @param {string[]} terms
 */
async function findName(index, clause, terms) {
  if (clause.quoted) {
    const name = clause.text.split(",").reverse().join(" ");
    const keys = [clause.text, name].map((text) => `@${checksum(index.tokeniser.words(text))}`);
    const exact = merge(new Map(), await Promise.all(keys.map((key) => index.postings(key))));
    if (exact.size) return exact;
  }
  const parts = await Promise.all(terms.map((term) => index.postings(term)));
  return inScope(
    clause,
    parts.reduce((found, next) => near(found, next, -WITHIN_NAME, WITHIN_NAME)),
  );
}

/** @param {Clause} clause @param {Postings} postings */
function inScope({ scope }, postings) {
  if (!scope) return postings;
  return inFields(postings, (field) => field === (scope === "title" ? TITLE : AUTHORS));
}
