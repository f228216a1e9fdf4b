// Topics, venues, dates and the owner's fields, as papershelf/search/facets.py writes them.
import { readNumbers } from "./postings.js";
import { inQuotes } from "./query.js";
import { readYears } from "./years.js";

/**
 * @import { Index } from "./index.js"
 * @typedef {Record<string, string[]>} Chosen The values that are ticked, by facet.
 * @typedef {{value: string, label: string, parent: string, count: number}} Option
 * @typedef {{name: string, label: string, options: Option[], ticked: string[]}} CountedFacet
 * @typedef {[value: string, label: string, parent: string]} Value
 * @typedef {{label: string, order: "count" | "given", values: Value[], sizes: string,
 *   cells: string, renamed: Record<string, string>}} StoredColumn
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
          const { label } = column, text = inQuotes(part);
          // Only in English does the name of a filter fit into a sentence in lower case.
          const filter = LOCALE === "en" ? label.toLowerCase() : label;
          notes.push(_("No {filter} matches {text}.", { filter, text }));
        }
        return found;
      }
      const range = readYears(part);
      if (!range) {
        notes.push(
          _("{text} is not a year or a range such as 2015..2017.", { text: inQuotes(part) }),
        );
      }
      return column.values.filter(([year]) => range && +year >= range[0] && +year <= range[1]);
    });
    const names = values.map(([value]) => value);
    const documents = new Set([...this.dates.keys()].filter(column.test(names)));
    return { documents, values: names, notes };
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

  /**
   * The values of which a result has one, by facet. Ticks within what is typed, such as a year of
   * a range, narrow it; any other makes it either.
   * @param {Chosen} ticked @param {Chosen} typed @returns {Chosen}
   */
  select(ticked, typed) {
    const merged = Object.entries(ticked).map(([name, values]) => {
      const column = this.#column(name), own = column.narrowest(column.asStored(values));
      const others = Object.hasOwn(typed, name) ? typed[name] : [];
      const isWithin = own.every((value) => column.lineage(value).some((v) => others.includes(v)));
      return [name, isWithin ? own : [...own, ...others]];
    });
    return { ...typed, ...Object.fromEntries(merged) };
  }

  /** @param {number[]} documents @param {Chosen} selection @param {string} except */
  narrow(documents, selection, except = "") {
    for (const [name, values] of Object.entries(selection)) {
      if (name !== except) documents = documents.filter(this.#column(name).test(values));
    }
    return documents;
  }

  /**
   * How many results each value would have if it were chosen.
   * @param {number[]} documents @param {Chosen} selection @param {Chosen} ticked
   * @returns {CountedFacet[]}
   */
  count(documents, selection, ticked) {
    return [...this.columns].map(([name, column]) => ({
      name,
      label: column.label,
      options: column.count(this.narrow(documents, selection, name)),
      ticked: column.asStored(Object.hasOwn(ticked, name) ? ticked[name] : []),
    }));
  }

  /** Ticked values, as a reader knows them. @param {string} name @param {string[]} values */
  labelled(name, values) {
    const column = this.#column(name);
    return column.asStored(values).map((value) => {
      const label = column.values.find((one) => one[0] === value)?.[1] ?? value;
      return { name, value, facet: column.label, label };
    });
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
  constructor({ label, order, values, sizes, cells, renamed }, tokeniser) {
    this.renamed = new Map(Object.entries(renamed));
    this.label = label;
    this.order = order;
    this.values = values;
    this.tokeniser = tokeniser;
    this.numbers = new Map(values.map(([value], number) => [value, number]));
    const above = values.map(([value]) =>
      this.lineage(value).slice(1).flatMap((one) => this.numbers.get(one) ?? [])
    );
    const all = readNumbers(cells);
    let end = 0;
    /** Each document's values. A paper in a subtopic is in its topic too. */
    this.cells = readNumbers(sizes).map((size) => {
      const own = all.slice(end, end += size);
      const inherited = own.flatMap((number) => above[number]);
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

  /** A value, and the topics above it. @param {string} value @returns {string[]} */
  lineage(value) {
    const parent = this.values[this.numbers.get(value) ?? -1]?.[2];
    return parent ? [value, ...this.lineage(parent)] : [value];
  }

  /** An address may have a value in another case, or by a former name. @param {string[]} chosen */
  asStored(chosen) {
    const stored = chosen.map((value) =>
      this.numbers.has(value) ? value : this.renamed.get(value) ??
        this.values.find(([one]) => one.toLowerCase() === value.toLowerCase())?.[0] ?? value
    );
    return [...new Set(stored)];
  }

  /** Choosing a subtopic narrows its chosen topic. @param {string[]} chosen */
  narrowest(chosen) {
    const parents = chosen.flatMap((value) => this.lineage(value).slice(1));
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
