/** RIS and CSV, which both give a citation as plain labelled values. */

/** @import { Citation } from "./export.js" */

/** @type {Record<string, string>} */
const RIS_TYPES = {
  article: "JOUR",
  conference: "CPAPER",
  preprint: "UNPB",
  book: "BOOK",
  chapter: "CHAP",
  thesis: "THES",
  report: "RPRT",
};
const CSV_COLUMNS = /** @type {const} */ ([
  "id",
  "title",
  "authors",
  "year",
  "venue",
  "abstract",
  "kind",
  "date",
  "volume",
  "issue",
  "pages",
  "publisher",
  "doi",
  "arxiv",
  "url",
  "pdf",
  "papershelf_id",
]);
const PLAINLY_ONE_NAME = /^[A-Za-z]+(, [A-Za-z]+( [A-Z]\.?)*)?$/;
// Without it, Excel reads the file in a legacy encoding.
const BYTE_ORDER_MARK = "\ufeff";

/** @param {Citation[]} citations */
export function ris(citations) {
  return citations.map((paper) => {
    const lines = risTags(paper).filter(([, value]) => value).map((line) => line.join("  - "));
    return `${lines.join("\n")}\nER  - \n`;
  }).join("\n");
}

/** @param {Citation} paper */
function risTags(paper) {
  const [firstPage, ...lastPage] = (paper.pages ?? "").split("-");
  return [
    ["TY", RIS_TYPES[paper.kind ?? ""] ?? "GEN"],
    ["ID", paper.id],
    ["TI", untagged(paper.title)],
    ...familyFirst(paper).map((name) => ["AU", name]),
    ["AB", untagged(paper.abstract)],
    ["T2", untagged(paper.venue)],
    ["PY", paper.year],
    ["DA", date(paper, "/")],
    ["VL", paper.volume],
    ["IS", paper.issue],
    ["SP", firstPage],
    ["EP", lastPage.join("-")],
    ["PB", untagged(paper.publisher)],
    ["DO", paper.doi],
    ["AN", paper.arxiv && `arXiv:${paper.arxiv}`],
    ["UR", paper.url],
    ["L1", paper.pdf],
    ["C8", paper.pinnedId && `papershelf_id: ${paper.pinnedId}`],
  ];
}

/** RIS may hold HTML, so text that looks like a tag is escaped. */
function untagged(text = "") {
  const hasTag = /<\/(i|b|em|strong|su[bp]|code|span)>|<(p|br ?\/?)>/i.test(text);
  return hasTag ? text.replace(/<(?=\/?[A-Za-z!])/g, "&lt;") : text;
}

/** @param {Citation[]} citations */
export function csv(citations) {
  const rows = citations.map((paper) => {
    const names = familyFirst(paper);
    const cells = {
      ...paper,
      // Alone, "Ruiz Luna, Ana Maria" could be two people.
      authors: names.join("; ") +
        (names.length === 1 && !PLAINLY_ONE_NAME.test(names[0]) ? ";" : ""),
      date: date(paper, "-"),
      "papershelf_id": paper.pinnedId,
    };
    return CSV_COLUMNS.map((column) => cell(String(cells[column] ?? "")));
  });
  return BYTE_ORDER_MARK + [CSV_COLUMNS, ...rows].map((row) => `${row.join(",")}\r\n`).join("");
}

/**
 * A leading apostrophe makes a would-be formula text, and papershelf takes it off again.
 * @param {string} text
 */
function cell(text) {
  const guarded = /^'*[=+\-@]/.test(text) ? `'${text}` : text;
  return /[",;\t]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

/**
 * A last comma, or braces, keep an organisation's name whole.
 * @param {Citation} paper
 */
function familyFirst({ authors = [] }) {
  return authors.map((parts) => {
    const name = parts.filter(Boolean).join(parts[1] ? ", " : " ");
    if (parts[1] || !name.includes(" ")) return name;
    return name.includes(",") ? `{${name}}` : `${name},`;
  });
}

/**
 * @param {Citation} paper
 * @param {string} separator
 */
function date({ year, month, day }, separator) {
  const parts = year && month ? [year, month, day].filter(Boolean) : [];
  return parts.map((part) => String(part).padStart(2, "0")).join(separator);
}
