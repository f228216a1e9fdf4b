// Finds words as they are written, for phrases and exclusions: a plural and nothing looser.
import { union } from "./lookup.js";
import { AUTHORS, inFields, merge, near, phrase } from "./postings.js";
import { isStopWord } from "./words.js";

/**
 * @import { Index } from "./index.js"
 * @import { Found } from "./lookup.js"
 */

const SENTENCE_END = /[.!?]["”')\]]*\s|。/;
/** The endings of a singular and of its plural. */
const PLURAL_ENDINGS = [
  ["", "s"],
  ...["s", "x", "z", "ch", "sh", "o"].map((ending) => [ending, `${ending}es`]),
  ...["y ies", "sis ses", "ix ices", "tex tices", "dex dices", "rion ria", "menon mena"]
    .map((pair) => pair.split(" ")),
];
/** They look like the plural of another word. */
const NOT_PLURAL = new RegExp(
  "ss$|^(news|goods|odds|lens|bias|ros|ios|gas|bus|(aerodynam|dynam|robot|semant|graph|opt|" +
    "econom|eth|linguist|mechan|acoust|genom|genet|logist|kinemat|electron|analyt|hapt)ics)$",
);

/** A word, and its singular or plural if it has one. @param {string} word */
function inflections(word) {
  /** @param {string} singular @param {string} plural */
  const isPair = (singular, plural) =>
    singular.length > 1 && !isStopWord(singular) && !isStopWord(plural) && !NOT_PLURAL.test(plural);
  const others = PLURAL_ENDINGS.flatMap(([one, many]) => {
    const plural = word.slice(0, word.length - one.length) + many;
    const singular = word.slice(0, -many.length) + one;
    return [
      word.endsWith(one) && isPair(word, plural) ? plural : word,
      word.endsWith(many) && isPair(singular, word) ? singular : word,
    ];
  });
  return [...new Set(others)];
}

/**
 * British and American spellings count as one. A name has neither a plural nor another spelling.
 * @param {Index} index @param {string} typed @param {boolean} withPositions
 * @returns {Promise<Found>}
 */
async function asWritten(index, typed, withPositions) {
  const { tokeniser } = index, wanted = inflections(typed);
  const spellings = wanted.map(tokeniser.respell);
  const terms = [...new Set(wanted.map((word) => tokeniser.term(word)))];
  const forms = (await Promise.all(terms.map((term) => index.forms(term, withPositions)))).flat()
    .filter(({ word }) => spellings.includes(tokeniser.respell(word)));
  const parts = forms.map(({ word, postings }) =>
    word === typed ? postings : inFields(postings, (field) => field !== AUTHORS)
  );
  return { postings: merge(parts), words: forms.map(({ word }) => word) };
}

/**
 * The index leaves a place empty after a sentence, which only a phrase with that stop gets over.
 * @param {Index} index @param {string} text
 * @param {boolean} inBodies Otherwise a large download may be spared, and bodies left out.
 * @returns {Promise<Found>}
 */
export async function findPhrase(index, text, inBodies) {
  const sentences = text.split(SENTENCE_END).map((one) => index.tokeniser.words(one))
    .filter(({ length }) => length);
  const parts = await Promise.all(
    sentences.map((words) => Promise.all(words.map((word) => asWritten(index, word, inBodies)))),
  );
  const postings = parts.map((some) => phrase(some.map((one) => one.postings)))
    .reduceRight((rest, one, i) => near(one, rest, parts[i].length, parts[i].length + 1));
  return { ...union(parts.flat()), names: [sentences.flat()], postings };
}
