/** A paper's reference in a style, as papershelf/export/references/formatting.py writes it. */

import { fetchData } from "../records.js";
import { citedUrl } from "./cited.js";
import { fill } from "./patterns.js";

/** @import { PaperRecord } from "../records.js" */
/** @import { CaseWords, Part } from "./patterns.js" */

/**
 * @typedef {object} NameList
 * @property {Part} first
 * @property {Part} name
 * @property {number} most
 * @property {number} cut
 * @property {Part} more
 * @property {string} et_al
 * @property {string} pair
 * @property {string} last
 *
 * @typedef {object} Style
 * @property {Part} reference
 * @property {NameList} authors
 * @property {NameList} editors
 * @property {string[]} months
 * @property {"expanded" | "minimal" | "chicago"} page_ranges
 */

/**
 * The records' references as HTML, in the style of that name or else in the site's own.
 * @param {PaperRecord[]} records
 * @param {string} name
 */
export async function references(records, name) {
  /** @type {{styles: Record<string, Style>, usual: string, words: CaseWords}} */
  const { styles, usual, words } = await fetchData("citation-styles");
  const style = styles[name || usual];
  return records.map((record) => fill(style.reference, factsOf(record, style, words), words));
}

/**
 * @param {PaperRecord} paper
 * @param {Style} style
 * @param {CaseWords} words
 */
function factsOf(paper, style, words) {
  const { authors = [], editors = [], venue, year, month, pages = "" } = paper;
  const kind = paper.kind ?? (paper.arxiv && !venue ? "preprint" : "article");
  const isPart = ["article", "conference", "chapter"].includes(kind);
  const title = paper.derived ? "" : paper.cited ?? escaped(paper.title);
  const publisher = kind === "book" || isPart ? paper.publisher : venue || paper.publisher;
  return {
    [kind]: true,
    title,
    "inner_title": title.replace(/[“"]([^“”"]*)[”"]/g, "‘$1’"),
    opening: paper.derived && paper.cited,
    authors: names(authors, style.authors, words, paper.more_authors),
    editors: authors.length > 0 && names(editors, style.editors, words),
    "lead_editors": authors.length === 0 && names(editors, style.authors, words),
    "many_editors": editors.length > 1,
    venue: isPart && escaped(venue),
    "bare_venue": escaped(venue).replace(/\.(?![\p{L}\p{N}_])/gu, ""),
    collected: venue && (kind === "chapter" || (kind === "conference" && editors.length > 0)),
    publisher: escaped(publisher) || (kind === "preprint" && paper.arxiv && "arXiv"),
    genre: escaped(paper.genre),
    volume: escaped(paper.volume),
    issue: escaped(paper.issue),
    pages: escaped(shortPages(pages, style)).replaceAll("-", "–"),
    "many_pages": /[-,]/.test(pages),
    year,
    month: year && month && style.months[month - 1],
    day: year && month && paper.day,
    doi: escaped(paper.doi),
    arxiv: escaped(paper.arxiv),
    url: escaped(citedUrl(paper)),
    retraction: paper.retraction?.replace(/./, (first) => first.toUpperCase()),
  };
}

function escaped(text = "") {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/**
 * @param {string[][]} people
 * @param {NameList} form
 * @param {CaseWords} words
 */
function names(people, form, words, isPartial = false) {
  const all = people.map((name, at) => fill(at ? form.name : form.first, nameFacts(name), words));
  if (all.length === 0) return "";
  const isLong = all.length > form.most;
  if (isLong || isPartial) {
    const more = isPartial ? "" : fill(form.more, { last: all.at(-1) }, words);
    return (isLong ? all.slice(0, form.cut) : all).join(", ") + (more || form.et_al);
  }
  const last = all.pop();
  return all.length === 0 ? last : all.join(", ") + (all.length > 1 ? form.last : form.pair) + last;
}

/** @param {string[]} name */
function nameFacts(name) {
  const [family, given, suffix = ""] = name.map((part) => escaped(part));
  let [initials, letters] = ["", ""];
  for (const [, hyphen, word] of given.matchAll(/(-?)([^\s.-]+)/g)) {
    const initial = word.match(/^\p{Lu}/u)?.[0];
    if (!initial && hyphen) continue;
    initials += initial ? `${hyphen || " "}${initial}.` : ` ${word}`;
    letters += initial ?? ` ${word} `;
  }
  return {
    family,
    given: given.replace(/(?<!\S)[A-Z](?!\S)/g, "$&."),
    suffix,
    initials: initials.replace(/^[ -]+/, ""),
    letters: letters.trim().replace(/ +/g, " "),
    "bare_suffix": suffix.replace(/\.+$/, ""),
  };
}

/**
 * @param {string} pages
 * @param {Style} style
 */
function shortPages(pages, { page_ranges: rule }) {
  return pages.replace(/\b(\d+)-(\d+)\b/g, (range, first, last) => {
    if (rule === "expanded" || first.length !== last.length || first >= last) return range;
    let same = [...last].findIndex((digit, at) => digit !== first[at]);
    if (rule === "chicago") {
      const ending = Number(first.slice(-2));
      const isWhole = ending === 0 || first.length < 3;
      same = isWhole ? 0 : Math.min(same, last.length - (ending > 9 ? 2 : 1));
    }
    return `${first}-${last.slice(same)}`;
  });
}
