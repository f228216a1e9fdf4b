/**
 * Papers' records, fetched a shard at a time. papershelf/render/data.py writes them.
 * A page uses the files of one build, and drops them all when it notices a newer one.
 */

import { element } from "./row.js";
import { root } from "./shelf/store.js";

/**
 * What is unknown is left out.
 * @typedef {RecordParts & import("./row.js").RowExtras} PaperRecord
 * @typedef {object} RecordParts
 * @property {string} id
 * @property {string} title
 * @property {string} [html] the title, where it has formulas or emphasis
 * @property {string} [source] the title as a source file spells it; with `derived`, the abstract
 * @property {string} [cited] a reference's title, where it has markup; with `derived`, the abstract's first words
 * @property {string} bibtex
 * @property {string[][]} [authors] family name, given name, suffix
 * @property {string[][]} [editors]
 * @property {string} [kind]
 * @property {string} [genre]
 * @property {number} [year]
 * @property {number} [month]
 * @property {number} [day]
 * @property {string} [venue]
 * @property {string} [volume]
 * @property {string} [issue]
 * @property {string} [pages]
 * @property {string} [publisher]
 * @property {string} [doi]
 * @property {string} [arxiv]
 * @property {string} [url]
 * @property {string} [pdf]
 * @property {string} [published] where a row shows something else than the venue and the year
 * @property {string} [gist] HTML
 * @property {string[][]} [slots] start, end, room and session
 * @property {string[]} [topics] slugs
 * @property {string[][]} [related] an id, then the phrases that the two papers share
 */

/**
 * @typedef {object} Catalog
 * @property {number} build
 * @property {number} shards
 * @property {Record<string, [name: string, hue: string]>} topics
 * @property {import("./row.js").Row["byline"]} byline
 */

const FETCHES_AT_ONCE = 12;

/** @type {Map<string, Promise<any>>} */
const fetched = new Map();

/** @type {(() => void)[]} */
const buildListeners = [];

/** @param {string} name */
async function loadData(name) {
  // Revalidated, so that files of two deployments do not meet in the browser's cache.
  const response = await fetch(new URL(`data/${name}.json`, root), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response.json();
}

/**
 * A file under data/, fetched once for each build; after a failure, the next call tries again.
 * @param {string} name
 */
export function fetchData(name) {
  const data = fetched.get(name) ?? loadData(name).catch((error) => {
    fetched.delete(name);
    throw error;
  });
  fetched.set(name, data);
  return data;
}

/** Move on to the site's newest build, and give its number. */
export async function followBuild() {
  const newest = await loadData("catalog"), known = fetched.get("catalog");
  if (known && (await known).build !== newest.build && known === fetched.get("catalog")) {
    fetched.clear();
    fetched.set("catalog", Promise.resolve(newest));
    for (const listener of buildListeners) listener();
  }
  return newest.build;
}

/** Also looks for one whenever the reader returns to the tab. @param {() => void} listener */
export function onNewBuild(listener) {
  buildListeners.push(listener);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) followBuild().catch(console.warn);
  });
}

/**
 * What `read` makes of the newest build's files alone.
 * @template Result @param {(catalog: Catalog) => Promise<Result>} read @returns {Promise<Result>}
 */
export async function fromNewestBuild(read) {
  const catalog = await fetchCatalog(), result = read(catalog);
  // A file that is gone may be no failure, but a sign of another build.
  await result.catch(String);
  return await followBuild() === catalog.build ? result : fromNewestBuild(read);
}

/** @returns {Promise<Catalog>} */
export function fetchCatalog() {
  return fetchData("catalog");
}

/**
 * The CRC-32 of an id, which is ASCII.
 * @param {string} id
 */
export function keyOf(id) {
  let crc = -1;
  for (let index = 0; index < id.length; index++) {
    crc ^= id.charCodeAt(index);
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/**
 * @param {number} number
 * @returns {Promise<PaperRecord[]>}
 */
function fetchShard(number) {
  return fetchData(`papers/${number}`);
}

/** @param {number} key */
export async function recordByKey(key) {
  const { shards } = await fetchCatalog();
  return (await fetchShard(key % shards)).find((record) => keyOf(record.id) === key);
}

/**
 * The records in the order asked for, without papers that have left the catalog.
 * @param {string[]} ids
 */
export function fetchRecords(ids) {
  return fromNewestBuild(async ({ shards }) => {
    const waiting = [...new Set(ids.map((id) => keyOf(id) % shards))];
    /** @type {Map<string, PaperRecord>} */
    const found = new Map();
    while (waiting.length > 0) {
      const batch = await Promise.all(waiting.splice(0, FETCHES_AT_ONCE).map(fetchShard));
      for (const record of batch.flat()) found.set(record.id, record);
    }
    return ids.flatMap((id) => found.get(id) ?? []);
  });
}

/**
 * @param {PaperRecord} record
 * @param {Catalog} [catalog] Without it, the row is good only for `paperLink`.
 * @returns {import("./row.js").Row}
 */
export function asRow(record, catalog) {
  const { topics = {}, byline = { first: 0, last: false, highlighted: [] } } = catalog ?? {};
  const { title, html, authors, editors, venue = "", year } = record;
  const published = !year || [-1, 0, 1].some((off) => venue.includes(`${year + off}`))
    ? venue
    : `${venue} ${year}`.trim();
  return {
    ...record,
    titleHtml: html ?? element("span", {}, title).innerHTML,
    names: (authors ?? editors ?? [])
      .map(([family, given, suffix = ""]) => `${given} ${family} ${suffix}`.trim()),
    byline,
    published: record.published ?? published,
    gistHtml: record.gist ?? "",
    topics: (record.topics ?? []).filter((slug) => Object.hasOwn(topics, slug))
      .map((slug) => [slug, ...topics[slug]]),
  };
}
