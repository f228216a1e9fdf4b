// Finds authors and editors by name: as written, whatever the case and the accents.
import { union } from "./lookup.js";
import { AUTHORS, inFields, merge, near } from "./postings.js";
import { corrections } from "./spelling.js";
import { checksum } from "./words.js";

/**
 * @import { Index } from "./index.js"
 * @import { Found } from "./lookup.js"
 */

/** Words of one name are at most this far apart, and words of two names are farther. */
const WITHIN_NAME = 3;
const MOST_NAME_COMPLETIONS = 12, MOST_NAME_CORRECTIONS = 6;

/**
 * The people with exactly this full name if there are any, or else those whose name has its words.
 * @param {Index} index @param {string} text @param {boolean} mayBeFull
 */
export async function findName(index, text, mayBeFull = /[\s,]/.test(text.trim())) {
  const { tokeniser } = index;
  const spellings = [text.toLowerCase(), tokeniser.spellOut(text)]
    .flatMap((one) => [one, one.split(",").reverse().join(" ")]);
  const names = [...new Set(spellings)].map((one) => tokeniser.words(one)).filter((one) =>
    one.length
  );
  const fullNames = (mayBeFull ? names : []).map(async (words) => ({
    postings: await index.postings(`@${checksum(words)}`),
    names: [words],
  }));
  const exact = union(await Promise.all(fullNames));
  if (exact.postings.size) return exact;
  return union(await Promise.all(names.map((words) => withWords(index, words))));
}

/**
 * For a name that nobody has: those that it may be the start of, or else it without its
 * initials, or else the nearest spelling.
 * @param {Index} index @param {string} text @param {boolean} open
 * @returns {Promise<Found & {correction?: string}>}
 */
export async function guessName(index, text, open) {
  const words = index.tokeniser.words(text), last = words.length - 1;
  /** @param {number} place @param {string[]} others */
  const replacing = (place, others) =>
    Promise.all(others.map((other) => withWords(index, words.with(place, other))));

  const longer = (open ? await index.continuations(words[last]) : []).filter((one) => one.isName)
    .sort((a, b) => b.count - a.count).slice(0, MOST_NAME_COMPLETIONS);
  const completed = union(await replacing(last, longer.map(({ word }) => word)));
  if (completed.postings.size) return completed;

  // The index does not know for whom an initial stands.
  const spelledOut = words.filter((word) => !/^[a-z]$/.test(word)).join(" ");
  if (spelledOut && spelledOut !== words.join(" ")) {
    const found = await findName(index, spelledOut);
    if (found.postings.size) return { ...found, correction: spelledOut };
  }

  const attempts = await Promise.all(words.map(async (word, place) => {
    const others = await corrections(index, { word, open: false }, true);
    const uses = (await withWords(index, [word])).postings.size;
    return { uses, found: await replacing(place, others.slice(0, MOST_NAME_CORRECTIONS)) };
  }));
  // The rarest word is the likeliest to be misspelt.
  const best = attempts.sort((a, b) => a.uses - b.uses).flatMap(({ found }) => found)
    .find(({ postings }) => postings.size);
  const correction = best?.names[0].join(" ");
  return correction ? { ...await findName(index, correction), correction } : completed;
}

/**
 * Whether a word is more often in a text than in a name.
 * @param {Index} index @param {string} text
 */
export async function isCommonWord(index, text) {
  const word = index.tokeniser.words(text).at(-1);
  if (!word) return true;
  const forms = await index.forms(index.tokeniser.term(word));
  const all = forms.reduce((sum, { postings }) => sum + postings.size, 0);
  return all > 2 * (await withWords(index, [word])).postings.size;
}

/** @param {Index} index @param {string[]} words */
async function withWords(index, words) {
  const parts = await Promise.all(words.map(async (typed) => {
    const forms = await index.forms(index.tokeniser.term(typed));
    const own = forms.filter(({ word }) => word === typed).map(({ postings }) => postings);
    return inFields(merge(own), (field) => field === AUTHORS);
  }));
  // In "Li Li", one Li cannot stand for both.
  const postings = parts.reduce((found, next) =>
    merge([near(found, next, -WITHIN_NAME, -1), near(found, next, 1, WITHIN_NAME)])
  );
  return { postings, names: [words] };
}
