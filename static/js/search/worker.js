// Answers client.js off the main thread, from the newest build of the index.
import { Index } from "./index.js";
import { rank } from "./rank.js";

/**
 * @import { Ranking } from "./rank.js"
 * @import { Chosen } from "./facets.js"
 * @typedef {{query: string, chosen: Chosen, byDate: boolean, signal?: AbortSignal}} Search
 * @typedef {typeof services} Services
 */

/** @type {Promise<Index> | undefined} */
let opened;
/** @type {{index: Index, query: string, ranking: Ranking} | undefined} */
let last;
let newestRows = new AbortController();

/** @param {Index} index */
const loadFacets = async (index) => (await import("./facets.js")).loadFacets(index);

const services = {
  /** @param {Index} index @param {Search & {from: number, to: number}} search */
  async rows(index, search) {
    const [{ documents, missing, queryWords, terms, unquoted }, { Highlighter }] = await Promise
      .all([
        arrange(index, search),
        import("./excerpt.js"),
      ]);
    const highlighter = new Highlighter(index.tokeniser, terms);
    // Each row is highlighted as it arrives, while the others are still on their way.
    const rows = documents.slice(search.from, search.to).map(async (document) => {
      const [id, title, derived, authors, published, topics, body, start] = await index.row(
        document,
      );
      return {
        id,
        derived: !!derived,
        published,
        topics,
        missing: missing.get(document),
        titleHtml: highlighter.whole(title),
        authorsHtml: highlighter.whole(authors),
        gistHtml: highlighter.excerpt(body, start),
      };
    });
    return {
      version: index.version,
      total: documents.length,
      partial: documents.filter((document) => missing.has(document)).length,
      corrections: queryWords.flatMap(({ word, correction }) =>
        correction ? [[word, correction]] : []
      ),
      unquoted,
      rows: await Promise.all(rows),
    };
  },

  /** @param {Index} index @param {Search} search */
  async facets(index, search) {
    return (await loadFacets(index)).count((await ranked(index, search)).documents, search.chosen);
  },

  /** @param {Index} index @param {Search} search */
  async ids(index, search) {
    const [{ documents, missing }, ids] = await Promise.all([
      arrange(index, search),
      index.file("ids"),
    ]);
    const idsOf = (/** @type {boolean} */ isPartial) =>
      documents.filter((one) => missing.has(one) === isPartial).map((one) => `${ids[one]}`);
    return { full: idsOf(false), partial: idsOf(true), notes: [] };
  },

  /** What the site's version is by now. @param {Index} index @param {unknown} _ */
  async version(index, _) {
    return (await refresh(index).catch(() => index)).version;
  },
};

/** @param {Index} index @param {Search} search */
async function ranked(index, { query, signal }) {
  if (last?.index === index && last.query === query) return last.ranking;
  const ranking = await rank(index, query, signal);
  last = { index, query, ranking };
  return ranking;
}

/**
 * The ranking, narrowed by the facets and put in the order asked for.
 * @param {Index} index @param {Search} search
 */
async function arrange(index, search) {
  const { chosen, byDate } = search;
  const isNarrowed = Object.values(chosen).some((values) => values.length);
  const [ranking, facets] = await Promise.all([
    ranked(index, search),
    isNarrowed || byDate ? loadFacets(index) : undefined,
  ]);
  if (!facets && (ranking.isRanked || ranking.documents.length < 2)) return ranking;
  const { dates } = facets ?? await loadFacets(index);
  const documents = [...facets?.narrow(ranking.documents, chosen) ?? ranking.documents];
  if (byDate || !ranking.isRanked) {
    const isPartial = (/** @type {number} */ document) => +ranking.missing.has(document);
    documents.sort((a, b) => isPartial(a) - isPartial(b) || dates[b] - dates[a]);
  }
  return { ...ranking, documents };
}

/** The newest index, which is the same object if the site has not changed. @param {Index} index */
async function refresh(index) {
  const newest = await Index.open("no-cache");
  if (newest.version === index.version) return index;
  opened = Promise.resolve(newest);
  return newest;
}

/**
 * A file that is gone, or a word that is unknown, may mean that the site was deployed again.
 * @param {keyof Services} service @param {any} search
 */
async function serve(service, search) {
  const index = await (opened ??= Index.open("default"));
  try {
    const answer = await services[service](index, search);
    const mayBeStale = (service === "rows" || service === "ids") && !last?.ranking.isExact;
    const newest = mayBeStale ? await refresh(index).catch(() => index) : index;
    return newest === index ? answer : await services[service](newest, search);
  } catch (error) {
    if (search?.signal?.aborted) return null;
    const newest = await refresh(index);
    if (newest === index) throw error;
    return services[service](newest, search);
  }
}

onmessage = async ({ data: { number, service, search } }) => {
  if (service === "rows") {
    // The page shows only the newest rows that it asked for. Waiting lets a newer request in.
    newestRows.abort();
    newestRows = new AbortController();
    search.signal = newestRows.signal;
    await new Promise((resolve) => setTimeout(resolve));
  }
  await serve(service, search).then(
    (answer) => postMessage({ number, answer }),
    (error) => postMessage({ number, error: `${error}` }),
  );
};
