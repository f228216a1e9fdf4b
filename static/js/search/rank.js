// From a query to its documents in order: exact titles, those with every word, then the rest.
import { documentsOf } from "./postings.js";
import { isPhrase, isPlain, literally, parse, unquote } from "./query.js";
import { lookUpWords, typedWords } from "./sought.js";
import { checksum, isStopWord } from "./words.js";

/**
 * @import { Index } from "./index.js"
 * @import { Clause } from "./query.js"
 * @import { QueryWord } from "./sought.js"
 *
 * @typedef {object} Ranking
 * @property {number[]} documents
 * @property {Map<number, string[]>} missing For each partial match, the words that it lacks.
 * @property {QueryWord[]} queryWords
 * @property {string[]} terms To highlight.
 * @property {boolean} isRanked Without words to match, no paper matches better than another.
 * @property {boolean} isExact It has full matches, and every word is known as typed.
 * @property {boolean} [unquoted] A phrase left nothing, and was taken as plain words.
 */

/** With fewer full matches than this, partial ones follow. */
const FEW = 10;
const NO_FILTERS = { filters: [], allows: () => true };

/**
 * @param {Index} index @param {string} query
 * @param {AbortSignal} [signal] Spares the scoring if the reader has typed on.
 * @returns {Promise<Ranking>}
 */
export async function rank(index, query, signal) {
  const clauses = parse(query);
  let [ranking, titled] = await Promise.all([
    match(index, clauses, signal),
    withTitle(index, query),
  ]);
  if (titled.length && !clauses.every(isPlain)) {
    if (await isTitleAsTyped(index, titled, query)) {
      ranking = await match(index, literally(query), signal);
    } else titled = titled.filter((document) => ranking.documents.includes(document));
  }
  if (!ranking.documents.length && clauses.some(isPhrase)) {
    const loose = await match(index, unquote(clauses), signal);
    if (loose.documents.length) ranking = { ...loose, unquoted: true };
  }
  for (const document of titled) ranking.missing.delete(document);
  return { ...ranking, documents: [...new Set([...titled, ...ranking.documents])] };
}

/**
 * Whether what looks like operators is in the title too: `graph -routing` is not "Graph Routing".
 * @param {Index} index @param {number[]} titled @param {string} query
 */
async function isTitleAsTyped(index, titled, query) {
  /** @param {string} text */
  const operators = (text, formula = "x") =>
    parse(
      text.toLowerCase().replace(/<math.*?<\/math>|\$.*?\$/g, formula)
        .replace(/<\/?[a-z][^>]*>/g, "").replaceAll("&#34;", '"'),
    ).filter((clause) => !isPlain(clause)).map(({ scope, excluded }) => [scope, excluded]).join();
  const rows = await Promise.all(titled.map((document) => index.row(document)));
  // A formula that is copied from a page gains a space after it.
  return rows.some((row) => ["x", "x "].some((x) => operators(row[1], x) === operators(query)));
}

/**
 * The documents whose title has the query's words and no others.
 * @param {Index} index @param {string} query
 */
async function withTitle(index, query) {
  const words = index.tokeniser.words(query);
  const contentWords = words.filter((word) => !isStopWord(word));
  const sum = checksum(words);
  const keys = (contentWords.length ? contentWords : words).map((word) =>
    `${index.tokeniser.term(word)} =${sum}`
  );
  const found = await Promise.all(keys.slice(0, 60).map((key) => index.postings(key)));
  return [...new Set(found.flatMap((postings) => [...documentsOf(postings)]))];
}

/** @param {QueryWord} queryWords */
const nameOf = ({ word, correction }) => correction ?? word;

/**
 * @param {Index} index @param {Clause[]} clauses @param {AbortSignal} [signal]
 * @returns {Promise<Ranking>}
 */
async function match(index, clauses, signal, joinAll = false) {
  const operators = clauses.filter((clause) => !isPlain(clause));
  const [{ orderFull, orderPartial }, queryWords, { filters, allows }] = await Promise.all([
    import("./order.js"), // Not needed until the shards are in.
    lookUpWords(index, typedWords(index, clauses.filter(isPlain), joinAll)),
    operators.length
      ? import("./filters.js").then(({ readFilters }) => readFilters(index, operators))
      : NO_FILTERS,
  ]);
  signal?.throwIfAborted();
  const wanted = filters.filter(({ clause }) => !clause.excluded);
  const containing = queryWords.map(({ postings }) => documentsOf(postings));
  const pool = containing[0] ?? (filters.length || !clauses.length ? index.textLengths.keys() : []);
  const full = [...pool].filter((one) => containing.every((some) => some.has(one)) && allows(one));
  if (full.length < FEW && !joinAll && queryWords.length > 1 && queryWords.length < 5) {
    return match(index, clauses, signal, true);
  }

  const phrases = wanted.filter(({ clause }) => !clause.scope).map(({ postings }) => postings);
  const partial = full.length < FEW && queryWords.length
    ? orderPartial(index, queryWords, phrases, (one) => allows(one) && !full.includes(one))
    : [];
  /** @param {number} document */
  const lacks = (document) => queryWords.filter((_, i) => !containing[i].has(document));
  return {
    documents: [
      ...orderFull(index, queryWords, wanted.map(({ postings }) => postings), full),
      ...partial,
    ],
    missing: new Map(partial.map((one) => [one, [...new Set(lacks(one).map(nameOf))]])),
    queryWords,
    isRanked: queryWords.length > 0 || wanted.some(({ clause }) => /^(title)?$/.test(clause.scope)),
    isExact: full.length > 0 && !queryWords.some(({ correction }) => correction),
    terms: [...queryWords, ...wanted].flatMap(({ terms }) => terms),
  };
}
