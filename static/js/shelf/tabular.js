/** RIS and CSV, which both give a citation as plain labelled values. */

import { citedPdf, citedUrl } from "../cite/cited.js";

/** @import { Citation } from "./export.js" */

/** @type {Record<string, string>} */
const RIS_TYPES = {
  article: "JOUR",
  conference: "CPAPER",
  preprint: "MANSCPT",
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
  "editors",
  "genre",
  "retraction",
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
  const pages = paper.pages ?? "";
  const [firstPage, lastPage] = /[,;]|-.*-/.test(pages) ? [pages] : pages.split("-");
  // A thesis's school and a report's institution are its publisher.
  const isIssued = paper.kind === "thesis" || paper.kind === "report";
  return [
    ["TY", RIS_TYPES[paper.kind ?? ""] ?? "GEN"],
    ["ID", paper.id],
    ["TI", untagged(paper.title)],
    ...familyFirst(paper.authors).map((name) => ["AU", name]),
    ...familyFirst(paper.editors).map((name) => ["ED", name]),
    ["AB", untagged(paper.abstract)],
    ["T2", isIssued ? "" : untagged(paper.venue)],
    ["M3", paper.kind === "preprint" ? "Preprint" : paper.genre],
    ["PY", paper.year],
    ["DA", date(paper, "/")],
    ["VL", paper.volume],
    ["IS", paper.issue],
    ["SP", firstPage],
    ["EP", lastPage],
    ["PB", untagged((isIssued && paper.venue) || paper.publisher)],
    ["DO", paper.doi],
    ["AN", paper.arxiv && `arXiv:${paper.arxiv}`],
    ["UR", citedUrl(paper)],
    ["L1", citedPdf(paper)],
    ["C8", paper.more_authors && "more_authors: true"],
    ["C8", isIssued && paper.publisher && `publisher: ${untagged(paper.publisher)}`],
    ["C8", paper.retraction && `retraction: ${paper.retraction}`],
    ["C8", paper.pinnedId && `papershelf_id: ${paper.pinnedId}`],
  ];
}

/** Both may hold HTML, so text that looks like a tag is escaped. */
function untagged(text = "") {
  const hasTag = /<\/(i|b|em|strong|su[bp]|code|span)>|<(p|br ?\/?)>/i.test(text);
  return hasTag ? text.replace(/<(?=\/?[A-Za-z!])/g, "&lt;") : text;
}

/** @param {Citation[]} citations */
export function csv(citations) {
  const rows = citations.map((paper) => {
    const cells = {
      ...paper,
      authors: namesCell(familyFirst(paper.authors), paper.more_authors),
      editors: namesCell(familyFirst(paper.editors)),
      url: citedUrl(paper),
      pdf: citedPdf(paper),
      date: date(paper, "-"),
      "papershelf_id": paper.pinnedId,
    };
    return CSV_COLUMNS.map((column) => cell(untagged(String(cells[column] ?? ""))));
  });
  return BYTE_ORDER_MARK + [CSV_COLUMNS, ...rows].map((row) => `${row.join(",")}\r\n`).join("");
}

/** @param {string[]} names */
function namesCell(names, isCut = false) {
  if (names.length > 0 && isCut) return [...names, "et al."].join("; ");
  // Alone, "Ruiz Luna, Ana Maria" could be two people.
  return names.length === 1 && !PLAINLY_ONE_NAME.test(names[0]) ? `${names[0]};` : names.join("; ");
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
 * @param {string[][]} [names]
 */
function familyFirst(names = []) {
  return names.map((parts) => {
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
