// Marks the query's words in a result, and picks the passage that has most of them. It works on
// HTML that the build has escaped and adds only <mark>, so nothing of the query reaches the page.
import { isStopWord } from "./words.js";

/** @typedef {{start: number, end: number, words: string[], hit: string}} Span */

const SHOWN_WORDS = 30, LEAD_WORDS = 5;
// From the start of a word to the first letter of the next. "e.g." and "et al." end nothing.
const SENTENCE_END = /^(?!([a-z]|al|vs)\.).*[.!?][^\s,]* [^]*[^a-z]$|。/;

export class Highlighter {
  /** @param {import("./words.js").Tokeniser} tokeniser @param {import("./lookup.js").Found[]} found */
  constructor(tokeniser, found) {
    const terms = found.flatMap(({ terms }) => terms ?? []);
    this.tokeniser = tokeniser;
    this.terms = new Set(terms);
    this.words = new Set(found.flatMap(({ words }) => words ?? []));
    this.names = found.flatMap(({ names }) => names ?? []);
    this.acronyms = terms.filter((term) => term.endsWith(" ^")).map((term) => term.slice(0, -2));
    const { unspaced } = tokeniser.rules;
    const word = `${unspaced}|(?:(?!${unspaced})[\\p{L}\\p{N}\\p{M}\\xad])+(?:\\+\\+|[#*])?`;
    this.pattern = new RegExp(`<[^m>][^>]*>|&#?\\w+;|(<math[^]*?</math>|${word})`, "gu");
  }

  /** @param {string} html */
  whole(html) {
    return marked(html, this.#spans(html), 0, html.length);
  }

  /** Whether the query asks for this person. @param {string} name */
  isNamed(name) {
    const { tokeniser } = this;
    const words = [name, tokeniser.spellOut(name)]
      .flatMap((one) => tokeniser.words(`${one} ${one.replaceAll("-", "")}`));
    return this.names.some((wanted) => wanted.every((word) => words.includes(word)));
  }

  /**
   * The best passage of the body or, if only they match, of the details.
   * @param {string} bodyHtml @param {number} gistStart @param {string} details Plain text.
   */
  passage(bodyHtml, gistStart, details) {
    const detailsHtml = details.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
    const [inBody, inDetails] = [bodyHtml, detailsHtml].map((html) => this.#spans(html));
    return inDetails.some(({ hit }) => hit) && !inBody.some(({ hit }) => hit)
      ? this.#excerpt(detailsHtml, inDetails, 0)
      : this.#excerpt(bodyHtml, inBody, gistStart);
  }

  /**
   * @param {string} html @param {Span[]} spans
   * @param {number} gistStart Where to start when no place is better.
   */
  #excerpt(html, spans, gistStart) {
    if (!spans.length) return html;
    /** @param {number} i */
    const gapBefore = (i) => html.slice(spans[i - 1]?.end ?? 0, spans[i].start);
    const places = [...spans.keys()];
    const sentences = places.filter((i) =>
      !i || SENTENCE_END.test(html.slice(spans[i - 1].start, spans[i].start + 1))
    );
    const gist = Math.max(0, spans.findIndex(({ start }) => start >= gistStart));
    const beforeHits = places.filter((i) => spans[i].hit).map((i) => Math.max(0, i - LEAD_WORDS));
    /** @param {number} i */
    const distinctHits = (i) =>
      new Set(["", ...spans.slice(i, i + SHOWN_WORDS).map((p) => p.hit)]).size;
    const withHits = sentences.filter((i, n) =>
      spans.slice(i, sentences[n + 1]).some((p) => p.hit)
    );
    const first = [gist, ...withHits, ...beforeHits].reduce((a, b) =>
      distinctHits(b) > distinctHits(a) ? b : a
    );
    // End with a sentence if that makes the excerpt neither much shorter nor much longer.
    const least = Math.max(first + SHOWN_WORDS / 2, lastHit(spans, first) + 1);
    const end = [...sentences, spans.length].find((i) => i >= least) ?? spans.length;
    let stop = end < first + 1.3 * SHOWN_WORDS ? end : first + SHOWN_WORDS;

    // A hyphenated word stays whole.
    while (stop < spans.length && gapBefore(stop) === "-") stop++;

    // Cut at a space, which keeps brackets and stops with their words.
    /** @param {number} i */
    const cut = (i) => {
      if (!i || i >= spans.length) return i && html.length;
      const bare = gapBefore(i).replace(/<[^>]*>/g, (tag) => "x".repeat(tag.length));
      return spans[i - 1].end + bare.lastIndexOf(" ") + 1;
    };
    const text = marked(html, spans.slice(first, stop), cut(first), cut(stop)).trim();
    const isCutShort = stop < spans.length && !sentences.includes(stop);
    return `${sentences.includes(first) ? "" : "… "}${text}${isCutShort ? " …" : ""}`;
  }

  /** The words and formulas, each with the term that it matches, if any. @param {string} html */
  #spans(html) {
    const { tokeniser, terms } = this;
    /** @param {string[]} words */
    const hitOf = (words) =>
      words.map((word) => this.words.has(word) ? word : tokeniser.term(word))
        .find((one) => terms.has(one) || (this.words.has(one) && words.includes(one))) ?? "";
    const spans = [...html.matchAll(this.pattern)].filter((found) => found[1]).map((found) => {
      const words = tokeniser.words(found[1].replace(/<[^>]*>|&#?\w+;/g, " "));
      const hit = hitOf([...words, words.join("")]);
      return { start: found.index, end: found.index + found[1].length, words, hit };
    });
    spans.forEach((span, i) => {
      const next = spans[i + 1];
      const joined = next && html[span.end] === "-" && hitOf([span.words[0] + next.words[0]]);
      if (joined) [span, next].forEach((one) => one.hit ||= joined);
      for (const acronym of this.acronyms) {
        for (const one of spelling(acronym, spans, i)) one.hit ||= acronym;
      }
    });
    return spans;
  }
}

/**
 * The spans from a place on whose initials make the acronym.
 * @param {string} acronym @param {Span[]} spans @param {number} start
 */
function spelling(acronym, spans, start) {
  let end = start;
  for (let letter = 0; letter < acronym.length; end++) {
    const word = spans[end]?.words[0] ?? "";
    if (word[0] === acronym[letter]) letter++;
    else if (!letter || !word || !isStopWord(word)) return [];
  }
  return isStopWord(spans[start].words[0]) ? [] : spans.slice(start, end);
}

/** @param {Span[]} spans @param {number} first */
const lastHit = (spans, first) =>
  first + spans.slice(first, first + SHOWN_WORDS).findLastIndex(({ hit }) => hit);

/** @param {string} html @param {Span[]} spans @param {number} from @param {number} to */
function marked(html, spans, from, to) {
  let text = "";
  for (const { start, end } of spans.filter(({ hit }) => hit)) {
    text += `${html.slice(from, start)}<mark>${html.slice(start, end)}</mark>`;
    from = end;
  }
  return (text + html.slice(from, to)).replace(/<\/mark>([ -]?)<mark>/g, "$1");
}
