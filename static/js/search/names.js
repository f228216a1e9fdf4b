// Finds authors and editors by name: as written, whatever the case and the accents.
import { union } from "./lookup.js";
import { AUTHORS, documentsOf, inFields, merge, near } from "./postings.js";
import { inQuotes } from "./query.js";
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
 * The people with this full name, with or without middle names, if there are any; or else those
 * whose name has its words.
 * @param {Index} index @param {string} text
 */
export async function findName(index, text) {
  const people = /[\s,]/.test(text.trim()) ? await namesakes(index, text) : [];
  if (people.length) return union(people);
  const names = spellingsOf(index, text).map((one) => index.tokeniser.words(one))
    .filter(({ length }) => length);
  return union(await Promise.all(names.map((words) => withWords(index, words))));
}

/**
 * The people whose bylines print one of these names.
 * @param {Index} index @param {string[]} names
 */
export async function findPrinted(index, names) {
  const found = names.map(async (name) => printedAs(await namesakes(index, name), name) ?? []);
  return union((await Promise.all(found)).flat());
}

/**
 * A key has a space for each character that tokens.py keeps out of it.
 * @template {{printed: string}} Person @param {Person[]} people @param {string} name
 */
function printedAs(people, name) {
  const written = name.replace(/[\s"“”„«»\\]+/g, " ").trim();
  return people.find(({ printed }) => printed === written);
}

/**
 * A name in quotes is that one alone, if somebody is printed so.
 * @param {Index} index @param {string} text
 */
export async function findQuotedName(index, text) {
  const people = await namesakes(index, text), exact = printedAs(people, text);
  if (!exact) {
    return { found: people.length ? union(people) : await findName(index, text), notes: [] };
  }
  const own = documentsOf(exact.postings);
  const others = people.filter(({ postings }) =>
    [...documentsOf(postings)].some((d) => !own.has(d))
  );
  const names = [...new Set(others.map(({ printed }) => inQuotes(printed)))].join(", ");
  return {
    found: exact,
    notes: names ? [_("Without the quotes, this also finds {names}.", { names })] : [],
  };
}

/** As typed, with ü as ue, and turned round at a comma. @param {Index} index @param {string} text */
function spellingsOf({ tokeniser }, text) {
  const spellings = [text.toLowerCase(), tokeniser.spellOut(text)]
    .flatMap((one) => [one, one.split(",").reverse().join(" ").trim()]);
  return [...new Set(spellings)];
}

/**
 * Those with the same first and last name, whose middle names do not differ. tokens.py files them.
 * @param {Index} index @param {string} text
 */
async function namesakes(index, text) {
  const { tokeniser } = index;
  const found = spellingsOf(index, text).flatMap((spelling) => {
    const typed = tokeniser.words(spelling), parts = spelling.split(/\s+/);
    const spelledOut = parts.filter((part) => !part.endsWith("."));
    const ends = [parts, spelledOut].filter(({ length }) => length > 1)
      .map((some) => tokeniser.words(`${some[0]} ${some.at(-1)}`).join(" "));
    return [...new Set([typed.join(" "), ...ends])].map(async (key) => {
      const entries = await index.detailed(`@${checksum([key])}`);
      return entries.flatMap(({ detail, postings }) => {
        const printed = detail || key.replace(/\b./g, (letter) => letter.toUpperCase());
        const names = [printed, tokeniser.spellOut(printed)].map((one) => tokeniser.words(one));
        const agrees = names.some((words) => shortens(words, typed) || shortens(typed, words));
        return agrees ? { printed, postings, names: [...names, typed] } : [];
      });
    });
  });
  return (await Promise.all(found)).flat();
}

/**
 * Whether a name's words are among another's, in order. An initial stands for any word.
 * @param {string[]} shorter @param {string[]} longer
 */
function shortens(shorter, longer) {
  let matched = 0;
  for (const word of longer) {
    const wanted = shorter[matched];
    if (word === wanted || word[0] === wanted || word === wanted?.[0]) matched++;
  }
  return matched === shorter.length;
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
 * Whether a text's last word is in anybody's name, and whether it is more often in other text.
 * @param {Index} index @param {string} text
 */
export async function usesOf(index, text) {
  const word = index.tokeniser.words(text).at(-1);
  if (!word) return { isName: false, isCommon: true };
  const forms = await index.forms(index.tokeniser.term(word));
  const all = forms.reduce((sum, { postings }) => sum + postings.size, 0);
  const inNames = (await withWords(index, [word])).postings.size;
  return { isName: inNames > 0, isCommon: all > 2 * inNames };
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
