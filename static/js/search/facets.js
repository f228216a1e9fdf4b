// Topics, collections, venues, years and dates, as papershelf/search/facets.py writes them.
import { readNumbers } from "./postings.js";

/**
 * @import { Index } from "./index.js"
 * @typedef {Record<string, string[]>} Chosen The values that are ticked, by facet.
 * @typedef {{value: string, label: string, parent: string, count: number}} Option
 * @typedef {[value: string, label: string, parent: string]} Value
 * @typedef {{values: Value[], sizes: string, cells: string}} StoredColumn
 */

/** @type {WeakMap<Index, Facets>} */
const loaded = new WeakMap();

/** @param {Index} index */
export async function loadFacets(index) {
  const written = await index.file("facets");
  const facets = loaded.get(index) ?? new Facets(written, index.tokeniser);
  loaded.set(index, facets);
  return facets;
}

class Facets {
  /**
   * @param {{columns: Record<string, StoredColumn>, days: string}} written
   * @param {Index["tokeniser"]} tokeniser
   */
  constructor({ columns, days }, tokeniser) {
    this.columns = new Map(Object.entries(columns).map(([name, one]) => [name, new Column(one)]));
    const years = /** @type {Column} */ (this.columns.get("year"));
    /** For each document, a number that grows with its date. */
    this.dates = readNumbers(days).map((day, document) =>
      Number(years.values[years.cells[document][0]]?.[0] ?? 0) * 1000 + day
    );
    this.tokeniser = tokeniser;
  }

  /** The documents that `facet:text` asks for. @param {string} facet @param {string} text */
  named(facet, text) {
    const column = /** @type {Column} */ (this.columns.get(facet));
    const values = facet === "year"
      ? column.values.filter(([year]) => text.split(",").some((range) => isInRange(+year, range)))
      : this.#closest(column.values, text);
    const test = column.test(values.map(([value]) => value));
    return new Set([...this.dates.keys()].filter(test));
  }

  /** @param {number[]} documents @param {Chosen} chosen @param {string} except */
  narrow(documents, chosen, except = "") {
    for (const [name, column] of this.columns) {
      if (name === except || !chosen[name]?.length) continue;
      documents = documents.filter(column.test(column.narrowest(chosen[name])));
    }
    return documents;
  }

  /**
   * How many results each value would have if it were chosen.
   * @param {number[]} documents @param {Chosen} chosen
   */
  count(documents, chosen) {
    return Object.fromEntries(
      [...this.columns].map((
        [name, one],
      ) => [name, one.count(this.narrow(documents, chosen, name))]),
    );
  }

  /**
   * The values that are named so, or else those that hold the words, or else their start.
   * @param {Value[]} values @param {string} text
   */
  #closest(values, text) {
    /** @param {string} name */
    const spaced = (name) => ` ${this.tokeniser.words(name).join(" ")} `;
    const wanted = spaced(text);
    /** @type {((name: string) => boolean)[]} */
    const tests = [
      (name) => name === wanted,
      (name) => name.includes(wanted),
      (name) => name.includes(wanted.trimEnd()),
    ];
    const names = values.map(([value, label]) => [spaced(value), spaced(label)]);
    const found = tests.map((test) => values.filter((_, i) => names[i].some(test)));
    return found.find((some) => some.length) ?? [];
  }
}

class Column {
  /** @param {StoredColumn} written */
  constructor({ values, sizes, cells }) {
    this.values = values;
    this.numbers = new Map(values.map(([value], number) => [value, number]));
    const parents = values.map(([, , parent]) => this.numbers.get(parent));
    const all = readNumbers(cells);
    let end = 0;
    /** Each document's values. A paper in a subtopic is in its topic too. */
    this.cells = readNumbers(sizes).map((size) => {
      const own = all.slice(end, end += size);
      const inherited = own.flatMap((number) => parents[number] ?? []);
      return inherited.length ? [...new Set([...own, ...inherited])] : own;
    });
  }

  /** @param {string[]} values @returns {(document: number) => boolean} */
  test(values) {
    const wanted = new Set(values.map((value) => this.numbers.get(value)));
    return (document) => this.cells[document].some((number) => wanted.has(number));
  }

  /** Choosing a subtopic narrows its chosen topic. @param {string[]} chosen */
  narrowest(chosen) {
    const parents = this.values.filter(([value]) => chosen.includes(value)).map((one) => one[2]);
    return chosen.filter((value) => !parents.includes(value));
  }

  /** @param {number[]} documents @returns {Option[]} */
  count(documents) {
    const counts = new Uint32Array(this.values.length);
    for (const document of documents) for (const number of this.cells[document]) counts[number]++;
    return this.values.map(([value, label, parent], i) => ({
      value,
      label,
      parent,
      count: counts[i],
    }));
  }
}

/**
 * Reads `2021`, `2021..2023`, `2021-2023`, `2021..`, `..2023`, `>2021`, `<=2023`.
 * @param {number} year @param {string} text
 */
function isInRange(year, text) {
  const [, sign, equal, bound] = text.match(/^([<>])(=?)(\d+)/) ?? [];
  if (sign) return (sign === ">" ? year > +bound : year < +bound) || (!!equal && year === +bound);
  // An end that is still being typed does not count yet.
  const [, first, dots, last] = text.match(/^(\d*)(\.\.+|[-–…])?(\d{4})?/) ?? [];
  if (!dots) return year === +first;
  const ends = [+first, +(last || Infinity)];
  return year >= Math.min(...ends) && year <= Math.max(...ends);
}
