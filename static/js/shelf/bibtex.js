/** BibTeX as a paper's page gives it. tests/cases/citations.json holds the two writers equal. */

/** @import { Citation } from "./export.js" */

/** @type {Record<string, [type: string, venueField: string]>} */
const TYPES = {
  article: ["article", "journal"],
  conference: ["inproceedings", "booktitle"],
  book: ["book", "howpublished"],
  chapter: ["incollection", "booktitle"],
  thesis: ["phdthesis", "school"],
  report: ["techreport", "institution"],
};
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

/**
 * BibTeX counts even an escaped brace, so braces go by name.
 * @type {Record<string, string>}
 */
const NAMED = {
  "{": "textbraceleft{}",
  "}": "textbraceright{}",
  "\\": "textbackslash{}",
  "*": "textasteriskcentered{}",
  "^": "textasciicircum{}",
  "`": "textasciigrave{}",
  "~": "textasciitilde{}",
};

/** @param {Citation[]} citations */
export function bibtex(citations) {
  return citations.map(entry).join("\n");
}

/** @param {Citation} paper */
function entry(paper) {
  const [type, venueField] = TYPES[paper.kind ?? ""] ?? ["misc", "howpublished"];
  const fields = {
    title: keepCapitals(paper.tex ?? ""),
    author: paper.authors?.map(name).join(" and "),
    [venueField]: tex(paper.venue),
    year: paper.year,
    month: paper.month && MONTHS[paper.month - 1],
    volume: tex(paper.volume),
    number: tex(paper.issue),
    pages: tex(paper.pages).replaceAll("-", "--"),
    publisher: tex(paper.publisher),
    doi: verbatim(paper.doi),
    eprint: paper.arxiv,
    archiveprefix: paper.arxiv && "arXiv",
    url: verbatim(paper.url),
    note: paper.derived && "Untitled abstract",
    abstract: paper.abstractTex,
    "papershelf_id": paper.pinnedId,
  };
  const lines = Object.entries(fields)
    .filter(([, value]) => value)
    .map(([key, value]) => key === "month" ? `  month = ${value},\n` : `  ${key} = {${value}},\n`);
  return `@${type}{${paper.id},\n${lines.join("")}}\n`;
}

function tex(text = "") {
  return text
    .replace(/[%&$#_{}\\*^`~]/g, (sign) => `\\${NAMED[sign] ?? sign}`)
    // Between two of \$ Zotero means a formula, so only a price is written that way.
    .replace(/\\\$(?!\d)/g, "\\textdollar{}")
    // Kept apart, or they would be read as a dash, a quote, a closing tag or an entity.
    .replace(/-(?=-)|'(?=')|<(?=\/)|&(?=\\?#?\w+;)/g, "$&\\mbox{}");
}

function verbatim(text = "") {
  return text.replace(/[{}\\]/g, encodeURIComponent);
}

/**
 * Brace words such as GPU, which bibliography styles would put in lower case.
 * @param {string} title
 */
function keepCapitals(title) {
  if (/[$\\]/.test(title)) return title;
  return title.replace(/(?<![^\s(-])[A-Za-z0-9]+[A-Z][A-Za-z0-9]*(?![^\s:,.?)-])/g, "{$&}");
}

/** @param {string[]} name */
function name([family, given, suffix = ""]) {
  if (!given) return `{${tex([family, suffix].join(" ").trim())}}`;
  const parts = [family, suffix, given].filter(Boolean).map((part) => tex(part));
  return parts.map((part) => /,|\band\b/i.test(part) ? `{${part}}` : part).join(", ");
}
