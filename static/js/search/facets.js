// Topics, venues, dates and the owner's fields, as papershelf/search/facets.py writes them.
import { readNumbers } from "./postings.js";
import { inQuotes } from "./query.js";
import { readYears } from "./years.js";

/**
 * @import { Index } from "./index.js"
 * @typedef {Record<string, string[]>} Chosen The values that are ticked, by facet.
 * @typedef {{value: string, label: string, parent: string, count: number}} Option
 * @typedef {{name: string, label: string, options: Option[]}} CountedFacet
 * @typedef {[value: string, label: string, parent: string]} Value
 * @typedef {{label: string, order: "count" | "given", values: Value[], sizes: string,
 *   cells: string}} StoredColumn
 */

/** @param {Index} index */
export async function loadFacets(index) {
  const stored = await index.file("facets");
  return index.facets ??= new Facets(stored, index.tokeniser);
}

export class Facets {
  /**
   * @param {{columns: [string, StoredColumn][], days: string}} stored
   * @param {Index["tokeniser"]} tokeniser
   */
  constructor({ columns, days }, tokeniser) {
    this.columns = new Map(columns.map(([name, one]) => [name, new Column(one, tokeniser)]));
    const years = this.#column("year");
    /** For each document, a number that grows with its date. */
    this.dates = readNumbers(days).map((day, document) =>
      Number(years.values[years.cells[document][0]]?.[0] ?? 0) * 1000 + day
    );
  }

  /**
   * The documents that `facet:text` asks for, where commas mean either, and what was not found.
   * @param {string} facet @param {string} text
   */
  named(facet, text) {
    const column = this.#column(facet);
    const parts = column.matching(text, false).length ? [text] : text.split(",");
    /** @type {string[]} */
    const notes = [];
    const values = parts.filter((part) => part.trim()).flatMap((part) => {
      if (facet !== "year") {
        const found = column.matching(part, true);
        if (!found.length) {
          notes.push(`No ${column.label.toLowerCase()} matches ${inQuotes(part)}.`);
        }
        return found;
      }
      const range = readYears(part);
      if (!range) notes.push(`${inQuotes(part)} is not a year or a range such as 2015..2017.`);
      return column.values.filter(([year]) => range && +year >= range[0] && +year <= range[1]);
    });
    const test = column.test(values.map(([value]) => value));
    return { documents: new Set([...this.dates.keys()].filter(test)), notes };
  }

  /** Whether the text is a value's whole name, or a list of those. @param {string} facet @param {string} text */
  has(facet, text) {
    /** @param {string} part */
    const isValue = (part) =>
      facet === "year" ? !!readYears(part) : this.#column(facet).matching(part, false).length > 0;
    const parts = text.split(",");
    /** @param {string} part */
    const isWordOfValue = (part) =>
      /^\s*\S+$/.test(part) && this.#column(facet).matching(part, true).length > 0;
    return isValue(text) ||
      (parts.length > 1 && parts.every((part) => isValue(part) || isWordOfValue(part)));
  }

  /** @param {number[]} documents @param {Chosen} chosen @param {string} except */
  narrow(documents, chosen, except = "") {
    for (const [name, column] of this.columns) {
      if (name === except || !Object.hasOwn(chosen, name)) continue;
      documents = documents.filter(column.test(column.narrowest(chosen[name])));
    }
    return documents;
  }

  /**
   * How many results each value would have if it were chosen.
   * @param {number[]} documents @param {Chosen} chosen @returns {CountedFacet[]}
   */
  count(documents, chosen) {
    return [...this.columns].map(([name, column]) => ({
      name,
      label: column.label,
      options: column.count(this.narrow(documents, chosen, name)),
    }));
  }

  /** @param {string} name */
  #column(name) {
    return /** @type {Column} */ (this.columns.get(name));
  }
}

class Column {
  /** @type {string[][] | undefined} */
  #spelled;

  /** @param {StoredColumn} stored @param {Index["tokeniser"]} tokeniser */
  constructor({ label, order, values, sizes, cells }, tokeniser) {
    this.label = label;
    this.order = order;
    this.values = values;
    this.tokeniser = tokeniser;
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

  /**
   * The values that are named so or, `loosely`, else those that hold the words, or their start.
   * @param {string} text @param {boolean} loosely
   */
  matching(text, loosely) {
    // A number is whole, so that 3 is not the start of 30, nor a part of 1.3.
    /** @param {string} name */
    const spell = (name) =>
      ` ${this.tokeniser.words(name.replace(/(?<=\d)[.:](?=\d)/g, "x")).join(" ")} `
        .replace(/ 0+(?=\d)/g, " ");
    const wanted = spell(text), labelled = spell(`${this.label} ${text}`);
    const written = text.trim().toLowerCase();
    const same = this.values.filter(([value]) => value.toLowerCase() === written);
    const spelled = this.#spelled ??= this.values.map((value) => value.slice(0, 2).map(spell));
    /** @type {((name: string) => boolean)[]} */
    const tests = [
      (name) => name === wanted || name === labelled,
      (name) => loosely && name.includes(wanted),
      (name) => loosely && !/\d $/.test(wanted) && name.includes(wanted.trimEnd()),
    ];
    if (!wanted.trim()) return same;
    const found = tests.map((test) => this.values.filter((_, i) => spelled[i].some(test)));
    // Signs count only where they tell two values apart, as in A+ and A-.
    if (same.length && /[+*-]$/.test(same[0][0])) return same;
    return found.find((some) => some.length) ?? [];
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
    const options = this.values.map(([value, label, parent], i) => ({
      value,
      label,
      parent,
      count: counts[i],
    }));
    return this.order === "count" ? options.sort((a, b) => b.count - a.count) : options;
  }
}
