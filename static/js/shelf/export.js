/** Saving some papers' citations as a file that reference managers, and papershelf, can read. */

import { fetchRecords } from "../records.js";
import { bibtex } from "./bibtex.js";
import { download } from "./download.js";
import { csv, ris } from "./tabular.js";

/** @import { PaperRecord } from "../records.js" */

/**
 * A record with `source` and `tex` sorted into a real title or an abstract.
 * @typedef {PaperRecord & {abstract: string, abstractTex: string, pinnedId: string}} Citation
 */

const FORMATS = {
  bibtex: { write: bibtex, name: "papers.bib", type: "application/x-bibtex" },
  ris: { write: ris, name: "papers.ris", type: "application/x-research-info-systems" },
  csv: { write: csv, name: "papers.csv", type: "text/csv" },
};

/**
 * Rejects if the papers cannot be fetched.
 * @param {string[]} ids
 * @param {keyof typeof FORMATS} format
 */
export async function exportPapers(ids, format) {
  const { write, name, type } = FORMATS[format];
  download(name, type, write(citations(await fetchRecords(ids))));
}

/**
 * @param {PaperRecord[]} records
 * @returns {Citation[]}
 */
function citations(records) {
  /** @param {PaperRecord} record */
  const letters = (record) => record.title.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const uses = new Map();
  for (const title of records.map(letters)) uses.set(title, (uses.get(title) ?? 0) + 1);
  return records.map((record) => {
    const source = record.source ?? (record.derived ? "" : record.title);
    const tex = record.tex ?? source;
    // Without its id, such a paper would merge with its namesake, or be skipped, when read back.
    const pinnedId = !source || uses.get(letters(record)) > 1 ? record.id : "";
    // No citation carries a derived title: it would pass for the authors' own.
    return record.derived
      ? { ...record, title: "", tex: "", abstract: source, abstractTex: tex, pinnedId }
      : { ...record, title: source, tex, abstract: "", abstractTex: "", pinnedId };
  });
}
