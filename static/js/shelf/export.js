/** Saving some papers' citations as a file that reference managers, and papershelf, can read. */

import { chosenStyle } from "../cite/choice.js";
import { references } from "../cite/reference.js";
import { notify } from "../notice.js";
import { fetchRecords } from "../records.js";
import { download } from "./download.js";
import { fetchMoved } from "./store.js";
import { csv, ris } from "./tabular.js";

/** @import { PaperRecord } from "../records.js" */

/**
 * A record with `source` sorted into a real title or an abstract.
 * @typedef {PaperRecord & {abstract: string, pinnedId: string}} Citation
 */

const FORMATS = {
  text: { write: referenceList, name: "references.txt", type: "text/plain" },
  bibtex: { write: bibtex, name: "papers.bib", type: "application/x-bibtex" },
  ris: { write: ris, name: "papers.ris", type: "application/x-research-info-systems" },
  csv: { write: csv, name: "papers.csv", type: "text/csv" },
};

/**
 * Rejects if the papers cannot be fetched, and tells the reader if some have left the catalog.
 * @param {string[]} ids
 * @param {keyof typeof FORMATS} format
 */
export async function exportPapers(ids, format) {
  const { write, name, type } = FORMATS[format];
  let records = await fetchRecords(ids);
  if (records.length < ids.length) {
    const moved = await fetchMoved();
    ids = [...new Set(ids.map((id) => moved.get(id) ?? id))];
    records = await fetchRecords(ids);
  }
  if (records.length) download(name, type, await write(citations(records)));
  const missing = ids.length - records.length;
  if (!missing) return;
  notify(
    ngettext(
      "{count} paper has left the catalog, and is not exported.",
      "{count} papers have left the catalog, and are not exported.",
      missing,
    ),
  );
}

/**
 * One paper's reference, as HTML.
 * @param {string} id
 * @param {string} style
 */
export async function fetchReference(id, style) {
  const [html] = await references(await fetchRecords([id]), style);
  if (!html) throw new Error(`${id} has left the catalog`);
  return html;
}

/**
 * In plain text, by author and year.
 * @param {Citation[]} papers
 */
async function referenceList(papers) {
  /** @param {Citation} paper */
  const place = ({ authors, editors, year, title, derived, abstract }) =>
    [(authors ?? editors)?.flat(), year, derived ? abstract : title].flat().join(" ").trim();
  const sorted = papers.toSorted((one, other) => place(one).localeCompare(place(other), LOCALE));
  const list = document.createElement("template");
  list.innerHTML = (await references(sorted, chosenStyle())).join("\n\n");
  return `${list.content.textContent}\n`;
}

/** @param {Citation[]} papers */
function bibtex(papers) {
  const keys = new Set();
  return papers.map(({ id, bibtex, pinnedId }) => {
    // Two of the owner's files may use one key for two works.
    const entry = bibtex.replace(/(?<=\{)[^,]+/, (key) => {
      return keys.size < keys.add(key.toLowerCase()).size ? key : id;
    });
    const pin = pinnedId && `  papershelf_id = {${pinnedId}},\n`;
    return `${entry.slice(0, -1)}${pin}}\n`;
  }).join("\n");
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
    // Without its id, such a paper would merge with its namesake, or be skipped, when read back.
    const pinnedId = !source || uses.get(letters(record)) > 1 ? record.id : "";
    // No citation carries a derived title: it would pass for the authors' own.
    return record.derived
      ? { ...record, title: "", abstract: source, pinnedId }
      : { ...record, title: source, abstract: "", pinnedId };
  });
}
