// The files of one build of the index, each fetched when it is first needed.
import { readNumbers, readPostings } from "./postings.js";
import { Tokeniser } from "./words.js";

/**
 * @typedef {"terms" | "positions" | "words"} Table
 * @typedef {object} Manifest
 * @property {number} format
 * @property {string} build
 * @property {string} [language] Set if grammar.js knows it.
 * @property {Record<Table, string[]>} starts The least key of each shard but the first.
 * @property {[text: number, authors: number]} meanLengths
 * @property {string} textLengths
 * @property {[size: number, digest: string][]} blocks
 * @property {number} rowsPerFile
 * @property {number} relatedPerFile
 * @property {import("../row.js").Row["byline"]} byline
 * @property {string[]} facets
 * @property {string[]} orders
 * @property {Record<string, string>} operators The facet that each stands for.
 * @property {import("./words.js").Rules} rules
 *
 * @typedef {[id: string, titleHtml: string, names: string[], published: string, topics: string[][],
 *   bodyHtml: string, gistStart: number, extras?: RowExtras & {details?: string}]} StoredRow
 * @typedef {{word: string, count: number, isName: boolean}} KnownWord
 * @import { RowExtras } from "../row.js"
 */

const FORMAT = 3;
const FOLDER = new URL("../../../search/", import.meta.url);
const PATIENCE_MS = 30_000;

/** @param {string} path @param {RequestCache} cache @returns {Promise<any>} */
async function load(path, cache) {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(new URL(path, FOLDER), { cache, signal });
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    return await response.json();
  } catch (error) {
    if (cache !== "default") throw error;
    return load(path, "reload"); // The browser may have cached an error.
  }
}

/**
 * The word whose entry has this key, if it has this term; postings.py spells the keys.
 * @param {string} key @param {string} term
 */
function wordOf(key, term) {
  if (key === term) return term;
  const rest = key.startsWith(`${term} `) ? key.slice(term.length + 1) : "";
  return /^[!^=]/.test(rest) ? "" : rest.replace(/^-/, term);
}

/**
 * A string that compares as the build sorts. UTF-16 alone would put these characters too late.
 * @param {string} text
 */
const byCodePoint = (text) => text.replace(/[\ue000-\uffff]/g, "\ud7ff$&");

export class Index {
  /** @type {Map<string, Promise<any>>} */
  #files = new Map();
  /** Once they are loaded. @type {import("./facets.js").Facets | undefined} */
  facets;
  /** @type {import("./grammar.js").Grammar | undefined} */
  grammar;

  /** @param {RequestCache} cache */
  static async open(cache) {
    let manifest = await load("index.json", cache);
    if (manifest.format !== FORMAT) manifest = await load("index.json", "reload");
    if (manifest.format !== FORMAT) throw new Error("the site has changed: reload this page");
    const index = new Index(manifest), { language } = manifest;
    if (language) index.grammar = await (await import("./grammar.js")).Grammar.load(language);
    return index;
  }

  /** @param {Manifest} manifest */
  constructor(manifest) {
    this.manifest = manifest;
    this.version = `${manifest.build} ${manifest.blocks}`;
    this.tokeniser = new Tokeniser(manifest.rules);
    /** @type {number[]} */
    this.textLengths = [];
    const runs = readNumbers(manifest.textLengths);
    for (let i = 0, length = 0; i < runs.length; i += 2) {
      length += runs[i];
      for (let left = runs[i + 1]; left--;) this.textLengths.push(length);
    }
    this.size = this.textLengths.length;
  }

  /** Those of a key, such as a whole title's. @param {string} key */
  async postings(key) {
    const shard = await this.#shard("terms", key);
    return readPostings(Object.hasOwn(shard, key) ? shard[key] : "", this.size);
  }

  /** Those of each key that is this one, or adds a `detail` to it. @param {string} key */
  async detailed(key) {
    return Object.entries(await this.#shard("terms", key))
      .filter(([other]) => `${other} `.startsWith(`${key} `))
      .map(([other, entry]) => ({
        detail: other.slice(key.length + 1),
        postings: readPostings(entry, this.size),
      }));
  }

  /**
   * Each word that has this term, with its postings. Unless positions are asked for, a frequent
   * term's uses in bodies come together, under an empty word.
   * @param {string} term
   */
  async forms(term, withPositions = false) {
    const shard = await this.#shard("terms", term), counts = shard[`${term} !`];
    const shards = counts && withPositions
      ? [shard, await this.#shard("positions", term)]
      : [shard];
    const forms = shards.flatMap(Object.entries).flatMap(([key, entry]) => {
      const word = wordOf(key, term);
      return word ? { word, postings: readPostings(entry, this.size) } : [];
    });
    if (counts && !withPositions) {
      forms.push({ word: "", postings: readPostings(counts, this.size, false) });
    }
    return forms;
  }

  /**
   * The catalog's words that start so; none if that takes too many shards.
   * @param {string} prefix
   */
  async continuations(prefix, mostShards = prefix.length > 1 ? 12 : 3) {
    const first = this.#shardOf("words", prefix);
    const length = this.#shardOf("words", `${prefix}\u{10ffff}`) - first + 1;
    if (length > mostShards) return [];
    const names = Array.from({ length }, (_, i) => `words-${first + i}`);
    const words = await Promise.all(names.map((name) => this.vocabulary(name)));
    return words.flat().filter(({ word }) => word.startsWith(prefix));
  }

  /** @param {string} name A file of words and their counts. @returns {Promise<KnownWord[]>} */
  async vocabulary(name) {
    return Object.entries(await this.file(name)).map(([key, count]) => {
      const [word, mark] = key.split(" ");
      return { word, count, isName: !!mark };
    });
  }

  /** @param {number} document @returns {Promise<StoredRow>} */
  async row(document) {
    const { blocks, rowsPerFile } = this.manifest;
    let block = 0;
    while (document >= blocks[block][0]) document -= blocks[block++][0];
    const path = `rows/${blocks[block][1]}-${Math.floor(document / rowsPerFile)}.json`;
    return (await this.#fetch(path))[document % rowsPerFile];
  }

  /** @param {string} name */
  file(name) {
    return this.#fetch(`${this.manifest.build}/${name}.json`);
  }

  /** @param {Table} table @param {string} key @returns {Promise<Record<string, string>>} */
  #shard(table, key) {
    return this.file(`${table}-${this.#shardOf(table, key)}`);
  }

  /** @param {Table} table @param {string} key */
  #shardOf(table, key) {
    const wanted = byCodePoint(key);
    return this.manifest.starts[table].findLastIndex((start) => byCodePoint(start) <= wanted) + 1;
  }

  /** @param {string} path */
  #fetch(path) {
    const file = this.#files.get(path) ?? load(path, "default");
    this.#files.set(path, file);
    return file;
  }
}
