// The files of one build of the index, each fetched when it is first needed.
import { BRIEF, readNumbers, readPostings } from "./postings.js";
import { Tokeniser } from "./words.js";

/**
 * @typedef {"terms" | "positions" | "words"} Table
 * @typedef {object} Manifest
 * @property {number} format
 * @property {string} build
 * @property {Record<Table, string[]>} starts The least key of each shard but the first.
 * @property {[text: number, authors: number]} meanLengths
 * @property {string} textLengths
 * @property {[size: number, digest: string][]} blocks
 * @property {number} rowsPerFile
 * @property {import("./words.js").Rules} rules
 *
 * @typedef {[id: string, titleHtml: string, derived: number, authorsHtml: string, venue: string,
 *   chips: string[][], bodyHtml: string, gistStart: number]} StoredRow
 */

const FORMAT = 1;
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

export class Index {
  /** @type {Map<string, Promise<any>>} */
  #files = new Map();

  /** @param {RequestCache} cache */
  static async open(cache) {
    let manifest = await load("index.json", cache);
    if (manifest.format !== FORMAT) manifest = await load("index.json", "reload");
    if (manifest.format !== FORMAT) throw new Error("the site has changed: reload this page");
    return new Index(manifest);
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

  /** A frequent term has no positions in bodies unless they are asked for. @param {string} term */
  async postings(term, withPositions = false) {
    let entry = await this.#entry("terms", term);
    if (withPositions && entry[0] === BRIEF) entry = await this.#entry("positions", term);
    return readPostings(entry, this.textLengths);
  }

  /**
   * The catalog's words that start so, with their counts; none if that takes too many shards.
   * @param {string} prefix @param {number} mostShards @returns {Promise<[string, number][]>}
   */
  async words(prefix, mostShards) {
    const first = this.#shardOf("words", prefix);
    const length = this.#shardOf("words", `${prefix}\uffff`) - first + 1;
    if (length > mostShards) return [];
    const shards = Array.from({ length }, (_, i) => this.file(`words-${first + i}`));
    const entries = (await Promise.all(shards)).flatMap((shard) => Object.entries(shard));
    return entries.filter(([word]) => word.startsWith(prefix));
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

  /** @param {Table} table @param {string} key @returns {Promise<string>} */
  async #entry(table, key) {
    const shard = await this.file(`${table}-${this.#shardOf(table, key)}`);
    return Object.hasOwn(shard, key) ? shard[key] : "";
  }

  /** @param {Table} table @param {string} key */
  #shardOf(table, key) {
    return this.manifest.starts[table].findLastIndex((start) => start <= key) + 1;
  }

  /** @param {string} path */
  #fetch(path) {
    const file = this.#files.get(path) ?? load(path, "default");
    this.#files.set(path, file);
    return file;
  }
}
