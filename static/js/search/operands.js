// Decides how far an operator reaches: `author:Wei Wang` is one name, but `author:Wang robots` is
// a name and a word, and only the catalog can tell.
import { loadFacets } from "./facets.js";
import { findName, guessName, usesOf } from "./names.js";
import { inQuotes, isFacet, isPlain } from "./query.js";

/**
 * @import { Index } from "./index.js"
 * @import { Clause } from "./query.js"
 */

const MOST_OPERAND_WORDS = 8;

/**
 * The clauses, with each operator's words in one. In `author:a OR b`, both are authors.
 * @param {Index} index @param {Clause[]} parsed
 */
export async function joinOperands(index, parsed) {
  /** @type {Clause[]} */
  const clauses = [];
  /** @type {string[]} */
  const notes = [];
  for (let place = 0; place < parsed.length; place++) {
    const clause = { ...parsed[place] }, before = clauses.at(-1);
    if (before && clause.joiner === "OR") {
      const { scope, excluded } = before;
      if (scope && scope !== "id" && !clause.scope) Object.assign(clause, { scope, excluded });
      // `-a OR -b` is how people say "neither".
      if (excluded && clause.excluded) clause.joiner = "";
      else before.isAlternative = clause.isAlternative = true;
    }
    const after = parsed.slice(place + 1, place + MOST_OPERAND_WORDS);
    const end = after.findIndex((one) => !isPlain(one) || one.joiner);
    const words = [clause, ...after.slice(0, end < 0 ? undefined : end)];
    if (words.length > 1 && !clause.quoted && (clause.scope === "author" || isFacet(clause))) {
      const length = await (isFacet(clause) ? valueLength : nameLength)(index, words, notes);
      Object.assign(clause, { text: textOf(words, length), open: words[length - 1].open });
      place += length - 1;
    }
    clauses.push(clause);
  }
  return { clauses, notes };
}

/** @param {Clause[]} words @param {number} length */
const textOf = (words, length) => words.slice(0, length).map(({ text }) => text).join(" ");

/** How many of the words name values of the facet. @param {Index} index @param {Clause[]} words */
async function valueLength(index, words) {
  const facets = await loadFacets(index);
  return 1 +
    Math.max(0, words.findLastIndex((_, i) => facets.has(words[0].scope, textOf(words, i + 1))));
}

/** How many of the words are a name. @param {Index} index @param {Clause[]} words @param {string[]} notes */
async function nameLength(index, words, notes) {
  const uses = await Promise.all(words.map(({ text }) => usesOf(index, text)));
  const end = uses.findIndex(({ isName, isCommon }, place) => place && isCommon && !isName);
  /** @param {string} text */
  const isName = async (text) => (await findName(index, text)).postings.size > 0;
  for (let length = end < 0 ? words.length : end; length > 1; length--) {
    const text = textOf(words, length), listed = text.split(",");
    if (await isName(text)) return length;
    if (listed.length > 1 && (await Promise.all(listed.map(isName))).every(Boolean)) return length;
  }
  const both = textOf(words, 2), { isName: isSomeName, isCommon } = uses[1];
  if (!isCommon && (await guessName(index, both, words[1].open)).postings.size) return 2;
  if (isSomeName || (!isCommon && /^\p{Lu}/u.test(words[1].text))) {
    notes.push(
      _("No author is named {name}, so {word} is searched as a word.", {
        name: inQuotes(both),
        word: inQuotes(words[1].text),
      }),
    );
  }
  return 1;
}
