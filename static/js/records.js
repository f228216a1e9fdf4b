/** Papers' records, fetched a shard at a time. papershelf/render/data.py writes them. */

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
 * @property {string[]} [topics] slugs
 * @property {string[][]} [related] an id, then the phrases that the two papers share
 */

/**
 * @typedef {object} Catalog
 * @property {number} shards
 * @property {Record<string, [name: string, hue: string]>} topics
 * @property {import("./row.js").Row["byline"]} byline
 */

const FETCHES_AT_ONCE = 12;

/** @type {Map<string, Promise<any>>} */
const fetched = new Map();

/**
 * A file under data/, fetched once; after a failure, the next call tries again.
 * @param {string} name
 */
export function fetchData(name) {
  const load = async () => {
    // Revalidated, so that files of two deployments do not meet in the browser's cache.
    const response = await fetch(new URL(`data/${name}.json`, root), { cache: "no-cache" });
    if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
    return response.json();
  };
  const data = fetched.get(name) ?? load().catch((error) => {
    fetched.clear();
    throw error;
  });
  fetched.set(name, data);
  return data;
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
export async function fetchRecords(ids) {
  const { shards } = await fetchCatalog();
  const waiting = [...new Set(ids.map((id) => keyOf(id) % shards))];
  /** @type {Map<string, PaperRecord>} */
  const found = new Map();
  while (waiting.length > 0) {
    const batch = await Promise.all(waiting.splice(0, FETCHES_AT_ONCE).map(fetchShard));
    for (const record of batch.flat()) found.set(record.id, record);
  }
  return ids.flatMap((id) => found.get(id) ?? []);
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
