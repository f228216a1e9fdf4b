// Answers client.js off the main thread, from the newest build of the index.
import { Highlighter } from "./excerpt.js";
import { Index } from "./index.js";
import { readNumbers } from "./postings.js";
import { loadFacets, rank } from "./rank.js";

/**
 * @import { Ranking } from "./rank.js"
 * @import { Chosen } from "./facets.js"
 * @typedef {{query: string, chosen: Chosen, sort: string, signal?: AbortSignal}} Search
 * @typedef {typeof services} Services
 */

/** @type {Promise<Index> | undefined} */
let opened;
/** @type {{index: Index, asked: string, ranking: Ranking} | undefined} */
let latest;
let newestRows = new AbortController();

const services = {
  /** @param {Index} index @param {Search & {from: number, to: number}} search */
  async rows(index, search) {
    const { documents, missing, found, notes, isRanked } = await arrange(index, search);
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
      isRanked,
      ticked: Object.entries(tickedIn(index, search)).flatMap(([name, values]) =>
        name === "author"
          ? [...new Set(values)].map((value) => ({ name, value, facet: _("Author"), label: value }))
          : index.facets?.labelled(name, values) ?? []
      ),
      notes,
      rows: await Promise.all(rows),
    };
  },

  /** @param {Index} index @param {Search} search */
  async facets(index, search) {
    const [facets, ranking] = await Promise.all([loadFacets(index), ranked(index, search)]);
    return facets.count(ranking.counted, ranking.selection, tickedIn(index, search));
  },

  /** @param {Index} index @param {Search} search */
  async ids(index, search) {
    const [{ documents, missing, notes }, ids] = await Promise.all([
      arrange(index, search),
      index.file("ids"),
    ]);
    const idsOf = (/** @type {boolean} */ isPartial) =>
      documents.filter((one) => missing.has(one) === isPartial).map((one) => `${ids[one]}`);
    return { version: index.version, full: idsOf(false), partial: idsOf(true), notes };
  },

  /** What the site's version is by now. @param {Index} index @param {unknown} _ */
  async version(index, _) {
    return (await refresh(index).catch(() => index)).version;
  },
};

/**
 * An address may have other parameters than filters. Authors are too many to be a facet.
 * @param {Index} index @param {Search} search @returns {Chosen}
 */
const tickedIn = ({ manifest }, { chosen }) =>
  Object.fromEntries(
    Object.entries(chosen).filter(([name]) => name === "author" || manifest.facets.includes(name)),
  );

/** @param {Index} index @param {Search} search */
async function ranked(index, search) {
  const ticked = tickedIn(index, search), asked = JSON.stringify([search.query, ticked]);
  if (latest?.index === index && latest.asked === asked) return latest.ranking;
  const ranking = await rank(index, search.query, ticked, search.signal);
  latest = { index, asked, ranking };
  return ranking;
}

/** The ranking, in the order asked for. @param {Index} index @param {Search} search */
async function arrange(index, search) {
  const [ranking, asked] = await Promise.all([ranked(index, search), sorter(index, search.sort)]);
  if (ranking.documents.length < 2) return ranking;
  if (ranking.isRanked && !asked) return ranking;
  const compare = asked ?? await latestFirst(index);
  const isPartial = (/** @type {number} */ document) => +ranking.missing.has(document);
  const documents = ranking.documents
    .toSorted((a, b) => isPartial(a) - isPartial(b) || compare(a, b));
  return { ...ranking, documents };
}

/**
 * A paper without a value comes last in either direction.
 * @param {Index} index @param {string} sort `date`, or an order's name, reversed by a minus.
 * @returns {Promise<((a: number, b: number) => number) | undefined>}
 */
async function sorter(index, sort) {
  const sign = sort[0] === "-" ? -1 : 1;
  const order = index.manifest.orders.indexOf(sort.replace(/^-/, ""));
  if (order < 0) return sort === "date" ? latestFirst(index) : undefined;
  const ranks = readNumbers(await index.file(`order-${order}`));
  return (a, b) => +!ranks[a] - +!ranks[b] || sign * (ranks[a] - ranks[b]);
}

/** @param {Index} index @returns {Promise<(a: number, b: number) => number>} */
async function latestFirst(index) {
  const { dates } = await loadFacets(index);
  return (a, b) => dates[b] - dates[a];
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
    // Results need not wait for this check, since the page asks again once it has drawn them.
    const mayBeStale = service === "ids" ||
      (service === "rows" && !(latest && foundAsTyped(latest.ranking)));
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
