// Answers client.js off the main thread, from the newest build of the index.
import { Highlighter } from "./excerpt.js";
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
let latest;
let newestRows = new AbortController();

/** The code and the data are fetched side by side. @param {Index} index */
async function loadFacets(index) {
  const [code] = await Promise.all([import("./facets.js"), index.file("facets")]);
  return code.loadFacets(index);
}

const services = {
  /** @param {Index} index @param {Search & {from: number, to: number}} search */
  async rows(index, search) {
    const { documents, missing, found, notes } = await arrange(index, search);
    const highlighter = new Highlighter(index.tokeniser, found);
    // Each row is highlighted as it arrives, while the others are still on their way.
    const rows = documents.slice(search.from, search.to).map(async (document) => {
      const [id, title, names, published, topics, body, gistStart, extras] = await index.row(
        document,
      );
      return {
        ...extras,
        id,
        titleHtml: highlighter.whole(title),
        names,
        byline: index.manifest.byline,
        matchedNames: names.flatMap((name, place) => highlighter.isNamed(name) ? place : []),
        published,
        topics,
        gistHtml: highlighter.passage(body, gistStart, extras?.details ?? ""),
        missing: missing.get(document),
      };
    });
    const partial = documents.filter((document) => missing.has(document)).length;
    return {
      version: index.version,
      full: documents.length - partial,
      partial,
      ticked: tickedValues(index, search.chosen).flat().length,
      notes,
      rows: await Promise.all(rows),
    };
  },

  /** Only full matches count. @param {Index} index @param {Search} search */
  async facets(index, search) {
    const [facets, { documents, missing }] = await Promise.all([
      loadFacets(index),
      ranked(index, search),
    ]);
    return facets.count(documents.filter((document) => !missing.has(document)), search.chosen);
  },

  /** @param {Index} index @param {Search} search */
  async ids(index, search) {
    const [{ documents, missing, notes }, ids] = await Promise.all([
      arrange(index, search),
      index.file("ids"),
    ]);
    const idsOf = (/** @type {boolean} */ isPartial) =>
      documents.filter((one) => missing.has(one) === isPartial).map((one) => `${ids[one]}`);
    return { full: idsOf(false), partial: idsOf(true), notes };
  },

  /** What the site's version is by now. @param {Index} index @param {unknown} _ */
  async version(index, _) {
    return (await refresh(index).catch(() => index)).version;
  },
};

/** Each facet's. An address may have other parameters too. @param {Index} index @param {Chosen} chosen */
const tickedValues = (index, chosen) =>
  Object.entries(chosen).filter(([name]) => index.manifest.facets.includes(name)).map((
    [, values],
  ) => values);

/** @param {Index} index @param {Search} search */
async function ranked(index, { query, signal }) {
  if (latest?.index === index && latest.query === query) return latest.ranking;
  const ranking = await rank(index, query, signal);
  latest = { index, query, ranking };
  return ranking;
}

/**
 * The ranking, narrowed by the facets and put in the order asked for.
 * @param {Index} index @param {Search} search
 */
async function arrange(index, search) {
  const { chosen, byDate } = search;
  const [ranking, facets] = await Promise.all([
    ranked(index, search),
    tickedValues(index, chosen).length || byDate ? loadFacets(index) : undefined,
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

/** @param {Ranking} ranking */
const foundAsTyped = ({ documents, missing, notes }) =>
  documents.length > missing.size && !notes.length;

/**
 * A file that is gone, or a word that is unknown, may mean that the site was deployed again.
 * @param {keyof Services} service @param {any} search
 */
async function serve(service, search) {
  const index = await (opened ??= Index.open("default"));
  try {
    const answer = await services[service](index, search);
    const mayBeStale = ["rows", "ids"].includes(service) &&
      !(latest && foundAsTyped(latest.ranking));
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
