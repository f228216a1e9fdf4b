// From a query to its documents in order: exact titles, those with every word, then the rest.
import { lookUpWords, MOST_WORDS, typedWords } from "./lookup.js";
import { orderFull, orderPartial } from "./order.js";
import { documentsOf } from "./postings.js";
import { describeCorrection, isPlain, parse, plainClause } from "./query.js";
import { checksum, isStopWord } from "./words.js";

/**
 * @import { Index } from "./index.js"
 * @import { Clause } from "./query.js"
 * @import { Found } from "./lookup.js"
 *
 * @typedef {object} Ranking
 * @property {number[]} documents
 * @property {Map<number, string[]>} missing For each partial match, the words that it lacks.
 * @property {Found[]} found To highlight.
 * @property {string[]} notes What the reader should know about how the query was read.
 * @property {boolean} isRanked Without words to match, no paper matches better than another.
 */

/** With fewer full matches than this, partial ones follow. */
const FEW = 10;
/** Up to this many words, `data set` is also tried as `dataset`. */
const MOST_JOINED_WORDS = 4;
const MOST_TITLE_WORDS = 60;
const CUT_NOTE = `Only the first ${MOST_WORDS} words are searched.`;

/**
 * @param {Index} index @param {string} query
 * @param {AbortSignal} [signal] Spares the scoring if the reader has typed on.
 * @returns {Promise<Ranking>}
 */
export async function rank(index, query, signal) {
  const { clauses, notes } = parse(query, index.manifest.operators);
  let [ranking, titled] = await Promise.all([
    match(index, clauses, signal),
    withTitle(index, query),
  ]);
  if (titled.length && clauses.some(hasOperator)) {
    if (await isTitleAsTyped(index, titled, query)) {
      ranking = await match(index, [plainClause(query)], signal);
    } else titled = titled.filter((document) => ranking.documents.includes(document));
  }
  for (const document of titled) ranking.missing.delete(document);
  return {
    ...ranking,
    documents: [...new Set([...titled, ...ranking.documents])],
    notes: [...new Set([...titled.length ? [] : notes, ...ranking.notes])],
  };
}

/** @param {Clause} clause */
const hasOperator = (clause) => !isPlain(clause) || !!clause.joiner;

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
      index.manifest.operators,
    ).clauses.filter(hasOperator).map(({ scope, excluded }) => [scope, excluded]).join();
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
  const keys = (contentWords.length ? contentWords : words).slice(0, MOST_TITLE_WORDS)
    .map((word) => `${index.tokeniser.term(word)} =${sum}`);
  const found = await Promise.all(keys.map((key) => index.postings(key)));
  return [...new Set(found.flatMap((postings) => [...documentsOf(postings)]))];
}

/**
 * @param {Index} index @param {Clause[]} clauses @param {AbortSignal} [signal]
 * @returns {Promise<Ranking>}
 */
async function match(index, clauses, signal) {
  // The words' shards need not wait for the filters: `withTitle` asks for them meanwhile.
  const { filters, plain, notes, allows, allowsPartial } = clauses.some(hasOperator)
    ? await (await import("./filters.js")).readFilters(index, clauses)
    : { filters: [], plain: clauses, notes: [], allows: () => true, allowsPartial: () => true };
  /** @param {boolean} joinAll */
  const find = async (joinAll) => {
    const typed = typedWords(index, plain, joinAll), words = await lookUpWords(index, typed);
    signal?.throwIfAborted();
    const containing = words.map(({ postings }) => documentsOf(postings));
    const pool = containing[0] ??
      (filters.length || !clauses.length ? index.textLengths.keys() : []);
    const full = [...pool].filter((one) =>
      containing.every((some) => some.has(one)) && allows(one)
    );
    return { words, containing, full, isCut: typed.length > words.length };
  };
  let result = await find(false);
  const { length } = result.words;
  if (result.full.length < FEW && length > 1 && length <= MOST_JOINED_WORDS) {
    result = await find(true);
  }
  const { words, containing, full, isCut } = result;

  const wanted = filters.filter(({ clause }) => !clause.excluded);
  const phrases = wanted.filter(({ clause }) => !clause.scope).map(({ found }) => found.postings);
  const partial = full.length < FEW && words.length
    ? orderPartial(index, words, phrases, (one) => allowsPartial(one) && !full.includes(one))
    : [];
  /** @param {number} document */
  const lacks = (document) => [
    ...words.filter((_, i) => !containing[i].has(document)).map((one) =>
      one.correction ?? one.word
    ),
    ...wanted.filter(({ clause, documents }) => clause.isOptional && !documents.has(document)).map((
      { clause },
    ) => clause.text),
  ];
  const required = wanted.map(({ found }) => found);
  return {
    documents: [
      ...orderFull(index, words, required.map(({ postings }) => postings), full),
      ...partial,
    ],
    missing: new Map(partial.map((one) => [one, [...new Set(lacks(one))]])),
    found: [...words, ...required],
    notes: [...notes, ...words.flatMap(describeCorrection), ...isCut ? [CUT_NOTE] : []],
    isRanked: words.length > 0 || wanted.some(({ clause }) => ["", "title"].includes(clause.scope)),
  };
}
