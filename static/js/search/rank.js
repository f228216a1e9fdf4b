// From a query to its documents in order: exact titles, those with every word, then the rest.
import { orderFull, orderPartial } from "./order.js";
import { documentsOf } from "./postings.js";
import { isPhrase, isPlain, parse, unquote } from "./query.js";
import { seek, typedWords } from "./sought.js";
import { checksum, isStopWord } from "./words.js";

/**
 * @import { Index } from "./index.js"
 * @import { Clause } from "./query.js"
 * @import { Sought } from "./sought.js"
 *
 * @typedef {object} Ranking
 * @property {number[]} documents
 * @property {Map<number, string[]>} missing For each partial match, the words that it lacks.
 * @property {Sought[]} sought
 * @property {string[]} terms To highlight.
 * @property {boolean} isSure It has full matches, and every word is known as typed.
 * @property {boolean} [unquoted] A phrase left nothing, and was taken as plain words.
 */

/** With fewer full matches than this, partial ones follow. */
const FEW = 10;
const NO_FILTERS = { filters: [], allows: () => true };

/** @param {Index} index @param {string} query @returns {Promise<Ranking>} */
export async function rank(index, query) {
  const clauses = parse(query);
  let [ranking, titled] = await Promise.all([match(index, clauses), withTitle(index, query)]);
  // To be worth more than its operators, the query must be the title to the letter.
  if (!clauses.every(isPlain)) {
    const rows = await Promise.all(titled.map((document) => index.row(document)));
    const isTitle = rows.map((row) => operatorsOf(row[1]) === operatorsOf(query));
    titled = titled.filter((document, i) => isTitle[i] || ranking.documents.includes(document));
  }
  if (!ranking.documents.length && !titled.length && clauses.some(isPhrase)) {
    ranking = { ...await match(index, unquote(clauses)), unquoted: true };
  }
  for (const document of titled) ranking.missing.delete(document);
  return { ...ranking, documents: [...new Set([...titled, ...ranking.documents])] };
}

/** @param {string} text */
function operatorsOf(text) {
  const clauses = parse(text.replaceAll("&#34;", '"').replace(/<\/?[a-z][^>]*>/g, ""));
  return clauses.filter((one) => !isPlain(one)).map((one) => [one.scope, one.excluded]).join();
}

/** The documents whose title has the query's words and no others. @param {Index} index @param {string} query */
async function withTitle(index, query) {
  const words = index.tokeniser.words(query);
  const major = words.filter((word) => !isStopWord(word));
  const sum = checksum(words);
  const keys = (major.length ? major : words).map((word) =>
    `${index.tokeniser.term(word)} =${sum}`
  );
  const found = await Promise.all(keys.slice(0, 60).map((key) => index.postings(key)));
  return [...new Set(found.flatMap((postings) => [...documentsOf(postings)]))];
}

/** @param {Index} index @param {Clause[]} clauses @returns {Promise<Ranking>} */
async function match(index, clauses, joinAll = false) {
  const operators = clauses.filter((clause) => !isPlain(clause));
  const [sought, { filters, allows }] = await Promise.all([
    seek(index, typedWords(index, clauses.filter(isPlain), joinAll)),
    operators.length
      ? import("./filters.js").then(({ readFilters }) => readFilters(index, operators))
      : NO_FILTERS,
  ]);
  const wanted = filters.filter(({ clause }) => !clause.excluded);
  const holders = sought.map(({ postings }) => documentsOf(postings));
  const pool = holders[0] ?? (filters.length || !clauses.length ? index.textLengths.keys() : []);
  const full = [...pool].filter((one) => holders.every((some) => some.has(one)) && allows(one));
  if (full.length < FEW && !joinAll && sought.length > 1 && sought.length < 5) {
    return match(index, clauses, true);
  }

  const phrases = wanted.filter(({ clause }) => !clause.scope).map(({ postings }) => postings);
  const partial = full.length < FEW && sought.length
    ? orderPartial(index, sought, phrases, (one) => allows(one) && !full.includes(one))
    : [];
  /** @param {number} document */
  const lacks = (document) => sought.filter((_, i) => !holders[i].has(document));
  return {
    documents: [
      ...orderFull(index, sought, wanted.map(({ postings }) => postings), full),
      ...partial,
    ],
    missing: new Map(partial.map((one) => [one, [...new Set(lacks(one).map(({ word }) => word))]])),
    sought,
    isSure: full.length > 0 && !sought.some(({ correction }) => correction),
    terms: [...sought, ...wanted].flatMap(({ terms }) => terms),
  };
}
