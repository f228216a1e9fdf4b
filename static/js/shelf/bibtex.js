/** BibTeX as a paper's page gives it. tests/cases/citations.json holds the two writers equal. */

import { citedUrl } from "./cited.js";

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
const IMPLIED_GENRES = ["PhD thesis", "Master's thesis"];
const BELOW_DOCTORATE = /master|bachelor|diplom|\b[MB]\.?(?:Sc?|A|Eng|Phil)\b/i;
const FORMULA = /\$\$(?:\\.|[^\\$])+\$\$|\$(?:\\.|[^\\$])+\$/;
const LEFT_ALONE = /\\(?:url|href)\{[^{}]*\}|\\[a-zA-Z]+|\\\$[\d.,]*|\\./;
const WORD = /[\p{L}\p{N}]+/u;
const TITLE_PART = new RegExp(`(${FORMULA.source})|${LEFT_ALONE.source}|(${WORD.source})`, "gu");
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
  const isMasters = paper.kind === "thesis" && BELOW_DOCTORATE.test(paper.genre ?? "");
  const retraction = paper.retraction?.replace(/./, (first) => first.toUpperCase());
  const fields = {
    title: keepCapitals(paper.tex ?? ""),
    author: paper.authors?.map(name).concat(paper.more_authors ? ["others"] : []).join(" and "),
    editor: paper.editors?.map(name).join(" and "),
    [venueField]: tex(paper.venue),
    type: genre(paper),
    year: paper.year,
    month: paper.month && MONTHS[paper.month - 1],
    volume: tex(paper.volume),
    number: tex(paper.issue),
    pages: tex(paper.pages).replaceAll("-", "--"),
    publisher: tex(paper.publisher),
    doi: verbatim(paper.doi),
    eprint: paper.arxiv,
    archiveprefix: paper.arxiv && "arXiv",
    url: verbatim(citedUrl(paper)),
    note: [paper.derived && "Untitled abstract", retraction].filter(Boolean).join(". "),
    abstract: paper.abstractTex,
    "papershelf_id": paper.pinnedId,
  };
  const lines = Object.entries(fields)
    .filter(([, value]) => value)
    .map(([key, value]) => key === "month" ? `  month = ${value},\n` : `  ${key} = {${value}},\n`);
  return `@${isMasters ? "mastersthesis" : type}{${paper.id},\n${lines.join("")}}\n`;
}

/**
 * With no `type`, a style would call any thesis a PhD thesis.
 * @param {Citation} paper
 */
function genre({ kind, genre = "" }) {
  if (kind !== "thesis") return tex(genre);
  return IMPLIED_GENRES.includes(genre) ? "" : tex(genre || "Thesis");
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
 * Brace GPU and $O(N)$, which bibliography styles would put in lower case.
 * @param {string} title
 */
function keepCapitals(title) {
  return title.replace(TITLE_PART, (part, formula, word, at) => {
    const followsDigit = /\d/.test(title[at - 1] ?? "");
    const isKept = formula
      ? part !== part.toLowerCase()
      : /[A-Z]/.test(word?.slice(followsDigit ? 0 : 1) ?? "");
    return isKept ? `{${part}}` : part;
  });
}

/** @param {string[]} name */
function name([family, given, suffix = ""]) {
  if (!given) return `{${tex([family, suffix].join(" ").trim())}}`;
  const parts = [family, suffix, given].filter(Boolean).map((part) => tex(part));
  return parts.map((part) => /,|\band\b/i.test(part) ? `{${part}}` : part).join(", ");
}
