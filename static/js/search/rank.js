// From a query to its documents in order: exact titles, those with every word, then the rest.
import { lookUpWords, MOST_WORDS, typedWords } from "./lookup.js";
import { orderFull } from "./order.js";
import { documentsOf } from "./postings.js";
import { describeCorrection, isPlain, parse, plainClause } from "./query.js";
import { checksum, isStopWord } from "./words.js";

/**
 * @import { Index } from "./index.js"
 * @import { Clause } from "./query.js"
 * @import { Chosen } from "./facets.js"
 * @import { Found } from "./lookup.js"
 *
 * @typedef {object} Ranking
 * @property {number[]} documents
 * @property {number[]} counted What the facets count: the matches before they narrow them, and the
 *   partial ones only if there is no other result.
 * @property {(document: number) => boolean} isByAuthors Those in the address, if it has any.
 * @property {Chosen} selection The values that narrow them, whether typed or ticked.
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
const NO_FILTERS = {
  filters: [],
  notes: [],
  typed: {},
  allows: () => true,
  allowsPartial: () => true,
};
const CUT_NOTE = _("Only the first {most} words are searched.", { most: `${MOST_WORDS}` });

/** The code and the data are fetched side by side. @param {Index} index */
export async function loadFacets(index) {
  const [code] = await Promise.all([import("./facets.js"), index.file("facets")]);
  return code.loadFacets(index);
}

/**
 * @param {Index} index @param {string} query @param {Chosen} ticked
 * @param {AbortSignal} [signal] Spares the scoring if the reader has typed on.
 * @returns {Promise<Ranking>}
 */
export async function rank(index, query, ticked, signal) {
  const { clauses, notes } = parse(query, index.manifest.operators);
  let [ranking, titled] = await Promise.all([
    match(index, clauses, ticked, signal),
    withTitle(index, query),
  ]);
  if (titled.length && clauses.some(hasOperator)) {
    if (await isTitleAsTyped(index, titled, query)) {
      ranking = await match(index, [plainClause(query)], ticked, signal);
    } else titled = titled.filter((document) => ranking.documents.includes(document));
  }
  titled = titled.filter(ranking.isByAuthors);
  const counted = [...new Set([...titled, ...ranking.counted])];
  titled = index.facets?.narrow(titled, ranking.selection) ?? titled;
  for (const document of titled) ranking.missing.delete(document);
  return {
    ...ranking,
    counted,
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
 * @param {Index} index @param {Clause[]} clauses @param {Chosen} ticked
 * @param {AbortSignal} [signal]
 * @returns {Promise<Ranking>}
 */
async function match(index, clauses, { author: authors = [], ...ticked }, signal) {
  // The words' shards need not wait for the filters: `withTitle` asks for them meanwhile.
  const { filters, plain, notes, typed, allows, allowsPartial } =
    authors.length || clauses.some(hasOperator)
      ? await (await import("./filters.js")).readFilters(index, clauses, authors)
      : { ...NO_FILTERS, plain: clauses };
  const facets = Object.keys({ ...typed, ...ticked }).length ? await loadFacets(index) : undefined;
  const selection = facets?.select(ticked, typed) ?? {};
  /** @param {number[]} documents */
  const narrow = (documents, values = selection) => facets?.narrow(documents, values) ?? documents;
  /** @param {boolean} joinAll */
  const find = async (joinAll) => {
    const asked = typedWords(index, plain, joinAll), words = await lookUpWords(index, asked);
    signal?.throwIfAborted();
    const containing = words.map(({ postings }) => documentsOf(postings));
    const pool = containing[0] ??
      (filters.length || !clauses.length ? index.textLengths.keys() : []);
    const full = [...pool].filter((one) =>
      containing.every((some) => some.has(one)) && allows(one)
    );
    const isFew = narrow(full, typed).length < FEW || !narrow(full).length;
    return { words, containing, full, isFew, isCut: asked.length > words.length };
  };
  let result = await find(false);
  const { length } = result.words;
  if (result.isFew && length > 1 && length <= MOST_JOINED_WORDS) {
    result = await find(true);
  }
  const { words, containing, full, isFew, isCut } = result, kept = narrow(full);

  const wanted = filters.filter(({ clause }) => !clause.excluded);
  const phrases = wanted.filter(({ clause }) => !clause.scope).map(({ found }) => found.postings);
  const close = isFew && words.length
    ? await (await import("./partial.js"))
      .findPartial(index, words, phrases, full, (some) => some.filter(allowsPartial), narrow)
    : [];
  const partial = narrow(close);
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
      ...orderFull(index, words, required.map(({ postings }) => postings), kept),
      ...partial,
    ],
    counted: kept.length ? full : [...full, ...close],
    isByAuthors: (document) => !authors.length || !!filters.at(-1)?.documents.has(document),
    selection,
    missing: new Map(partial.map((one) => [one, [...new Set(lacks(one))]])),
    found: [...words, ...required],
    notes: [...notes, ...words.flatMap(describeCorrection), ...isCut ? [CUT_NOTE] : []],
    isRanked: words.length > 0 || wanted.some(({ clause }) => ["", "title"].includes(clause.scope)),
  };
}
