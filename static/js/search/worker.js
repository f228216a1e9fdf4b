// Answers client.js off the main thread, from the newest build of the index.
import { Index } from "./index.js";
import { rank } from "./rank.js";

/**
 * @import { Ranking } from "./rank.js"
 * @typedef {{query: string, chosen: Record<string, string[]>, byDate: boolean}} Search
 * @typedef {typeof services} Services
 */

const TRUSTED_MS = 60_000;

/** @type {Promise<Index> | undefined} */
let opened;
let checkedAt = Date.now();
/** @type {{index: Index, query: string, ranking: Ranking} | undefined} */
let last;

const loadFacets = async (/** @type {Index} */ index) =>
  (await import("./facets.js")).loadFacets(index);

const services = {
  /** @param {Index} index @param {Search & {from: number, to: number}} search */
  async rows(index, search) {
    const highlighting = import("./excerpt.js");
    const { documents, missing, sought, terms, unquoted } = await arrange(index, search);
    const shown = documents.slice(search.from, search.to);
    const stored = await Promise.all(shown.map((document) => index.row(document)));
    const highlighter = new (await highlighting).Highlighter(index.tokeniser, terms);
    return {
      build: index.manifest.build,
      total: documents.length,
      partial: documents.filter((document) => missing.has(document)).length,
      corrections: sought.flatMap(({ word, correction }) => correction ? [[word, correction]] : []),
      unquoted,
      rows: stored.map(([id, title, derived, authors, venue, chips, body, gistStart], i) => ({
        ...{ id, derived, venue, chips, missing: missing.get(shown[i]) },
        titleHtml: highlighter.whole(title),
        authorsHtml: highlighter.whole(authors),
        excerptHtml: highlighter.excerpt(body, gistStart),
      })),
    };
  },

  /** @param {Index} index @param {Search} search */
  async facets(index, { query, chosen }) {
    return (await loadFacets(index)).count((await ranked(index, query)).documents, chosen);
  },

  /** @param {Index} index @param {Search & {preferFull?: boolean}} search */
  async ids(index, search) {
    const [{ documents, missing }, ids] = await Promise.all([
      arrange(index, search),
      index.file("ids"),
    ]);
    const full = search.preferFull ? documents.filter((document) => !missing.has(document)) : [];
    return (full.length ? full : documents).map((document) => `${ids[document]}`);
  },
};

/** @param {Index} index @param {string} query */
async function ranked(index, query) {
  if (last?.index === index && last.query === query) return last.ranking;
  const ranking = await rank(index, query);
  last = { index, query, ranking };
  return ranking;
}

/** The ranking, narrowed by the facets and put in the order asked for. @param {Index} index @param {Search} search */
async function arrange(index, { query, chosen, byDate }) {
  const isNarrowed = Object.values(chosen).some((values) => values.length);
  const [ranking, facets] = await Promise.all([
    ranked(index, query),
    isNarrowed || byDate ? loadFacets(index) : undefined,
  ]);
  if (!facets && ranking.terms.length) return ranking;
  const { dates } = facets ?? await loadFacets(index);
  const documents = [...facets?.narrow(ranking.documents, chosen) ?? ranking.documents];
  if (byDate || !ranking.terms.length) {
    const isPartial = (/** @type {number} */ document) => +ranking.missing.has(document);
    documents.sort((a, b) => isPartial(a) - isPartial(b) || dates[b] - dates[a]);
  }
  return { ...ranking, documents };
}

/** The newest index, which is the same object if the site has not changed. @param {Index} [index] */
async function refresh(index) {
  checkedAt = Date.now();
  const newest = await Index.open("no-cache");
  if (index && JSON.stringify(newest.manifest) === JSON.stringify(index.manifest)) return index;
  opened = Promise.resolve(newest);
  return newest;
}

/**
 * A file that is gone, or a word that is unknown, may mean that the site was deployed again.
 * @template Answer @param {(index: Index) => Promise<Answer>} work
 */
async function withNewestIndex(work) {
  let index = await (opened ??= Index.open("default")).catch(() => refresh());
  if (Date.now() - checkedAt > TRUSTED_MS) index = await refresh(index).catch(() => index);
  try {
    const answer = await work(index);
    const inDoubt = last && !last.ranking.isSure;
    const newest = inDoubt ? await refresh(index).catch(() => index) : index;
    return newest === index ? answer : await work(newest);
  } catch (error) {
    const newest = await refresh(index);
    if (newest === index) throw error;
    return work(newest);
  }
}

onmessage = async ({ data: { number, service, search } }) => {
  /** @type {(index: Index, search: any) => Promise<unknown>} */
  const serve = services[/** @type {keyof Services} */ (service)];
  try {
    postMessage({ number, answer: await withNewestIndex((index) => serve(index, search)) });
  } catch (error) {
    // A worker never tries again to import a module that failed, so the client must replace it.
    postMessage({ number, error: `${error}` });
  }
};
