// Phrases, exclusions and operators: the parts of a query that every result must satisfy.
import { loadFacets } from "./facets.js";
import { lookUpWords, typedWords, union } from "./lookup.js";
import { findName, findPrinted, findQuotedName, guessName } from "./names.js";
import { joinOperands } from "./operands.js";
import { findPhrase } from "./phrases.js";
import { documentsOf, inFields, TITLE } from "./postings.js";
import { describeCorrection, inQuotes, isFacet, isPlain, plainClause } from "./query.js";
import { checksum } from "./words.js";
import { readYears } from "./years.js";

/**
 * @import { Index } from "./index.js"
 * @import { Chosen } from "./facets.js"
 * @import { Found } from "./lookup.js"
 * @import { Clause } from "./query.js"
 *
 * @typedef {object} Filter
 * @property {Clause} clause
 * @property {Set<number>} documents Those that match, whether or not the clause excludes them.
 * @property {string[]} [values] Those of a facet that it names.
 * @property {Found} found
 * @property {string[]} notes
 */

/**
 * The filters, the clauses that are plain words, and the tests of a full and a partial match.
 * Those leave out the values that are `typed` for a facet, which go with the ticked ones.
 * @param {Index} index @param {Clause[]} parsed @param {string[]} authors Those in the address.
 */
export async function readFilters(index, parsed, authors) {
  const { clauses, notes } = await joinOperands(index, parsed);
  /** @param {Clause} clause @returns {Promise<{plain?: Clause, filter?: Filter}[]>} */
  const read = async (clause) => {
    if (isPlain(clause)) return [{ plain: clause }];
    if (!isFacet(clause) && !index.tokeniser.words(clause.text).length) return [];
    const filter = await filterFor(clause)(index, clause);
    notes.push(...filter.notes);
    const isPhrase = clause.quoted && ["", "title"].includes(clause.scope);
    if (!isPhrase || filter.documents.size || clause.excluded || clause.isAlternative) {
      return [{ filter }];
    }
    notes.push(
      _("No paper has the exact phrase {text}, so its words are searched one by one.", {
        text: inQuotes(clause.text),
      }),
    );
    const words = clause.text.trim().split(/\s+/).map(plainClause);
    return (await Promise.all(words.map((word) => read({ ...word, scope: clause.scope })))).flat();
  };
  const parts = (await Promise.all(clauses.map(read))).flat();
  const filters = parts.flatMap(({ filter }) => filter ?? []);
  if (authors.length) {
    filters.push(
      asFilter({ ...plainClause(""), scope: "author" }, await findPrinted(index, authors)),
    );
  }
  const { typed, required } = typedValues(alternatives(filters));
  return {
    filters,
    typed,
    notes,
    plain: parts.flatMap(({ plain }) => plain ?? []),
    allows: satisfying(required),
    allowsPartial: satisfying(
      required.filter((any) => !any.some(({ clause }) => clause.isOptional)),
    ),
  };
}

/**
 * The filters in groups, of each of which a paper must satisfy one. A paper has one venue and one
 * identifier, so two of those mean either; but `year:>2018 year:<2022` is a range.
 * @param {Filter[]} filters
 */
function alternatives(filters) {
  /** @type {Map<string | Filter, Filter[]>} */
  const groups = new Map();
  /** @type {string | Filter} */
  let key = "";
  for (const filter of filters) {
    const { scope, text, excluded, joiner } = filter.clause;
    const isBound = scope === "year" && readYears(text)?.some((end) => !end || end === Infinity);
    const isEither = (isFacet(filter.clause) || scope === "id") && !excluded && !isBound;
    if (joiner !== "OR") key = isEither && joiner !== "AND" ? scope : filter;
    groups.set(key, [...groups.get(key) ?? [], filter]);
  }
  return [...groups.values()];
}

/** Set apart the groups that only choose among one facet's values. @param {Filter[][]} groups */
function typedValues(groups) {
  /** @type {Map<string, string[]>} */
  const typed = new Map();
  const required = [];
  for (const group of groups) {
    const { scope } = group[0].clause, earlier = typed.get(scope);
    const isChoice = group.every(({ clause, values }) =>
      values && clause.scope === scope && !clause.excluded
    );
    const values = group.flatMap((one) => one.values ?? []);
    if (!isChoice || (earlier && scope !== "year")) required.push(group);
    else typed.set(scope, values.filter((value) => earlier?.includes(value) ?? true));
  }
  return { typed: /** @type {Chosen} */ (Object.fromEntries(typed)), required };
}

/** @param {Filter[][]} groups @returns {(document: number) => boolean} */
const satisfying = (groups) => (document) =>
  groups.every((any) => any.some((one) => one.documents.has(document) !== one.clause.excluded));

/** @param {Clause} clause @returns {(index: Index, clause: Clause) => Promise<Filter>} */
function filterFor(clause) {
  if (isFacet(clause)) return facetFilter;
  if (clause.scope === "author") return authorFilter;
  if (clause.scope === "id") return identifierFilter;
  return clause.quoted || clause.excluded ? phraseFilter : wordFilter;
}

/** @param {Clause} clause @param {Found} found @param {string[]} notes @returns {Filter} */
const asFilter = (clause, found, notes = []) => ({
  clause,
  documents: documentsOf(found.postings),
  found,
  notes,
});

/** @param {Index} index @param {Clause} clause */
async function facetFilter(index, clause) {
  const { documents, values, notes } = (await loadFacets(index)).named(clause.scope, clause.text);
  return { ...asFilter(clause, union([]), notes), documents, values };
}

/** `author:Wang,Wei` is one person if there is one, and else two. @param {Index} index @param {Clause} clause */
async function authorFilter(index, clause) {
  const whole = clause.quoted
    ? await findQuotedName(index, clause.text)
    : { found: await findName(index, clause.text), notes: [] };
  if (whole.found.postings.size) return asFilter(clause, whole.found, whole.notes);
  const names = (clause.quoted ? [clause.text] : clause.text.split(","))
    .filter((name) => index.tokeniser.words(name).length);
  /** @type {string[]} */
  const notes = [];
  const people = await Promise.all(names.map(async (name, place) => {
    const exact = await findName(index, name);
    if (exact.postings.size) return exact;
    const open = clause.open && place === names.length - 1;
    const guess = clause.excluded ? undefined : await guessName(index, name, open);
    const asked = inQuotes(name);
    if (guess?.correction) {
      notes.push(
        _("No author is named {name}; showing results for {other}.", {
          name: asked,
          other: inQuotes(guess.correction),
        }),
      );
    }
    if (!guess?.postings.size) notes.push(_("No author is named {name}.", { name: asked }));
    return guess ?? exact;
  }));
  return asFilter(clause, union(people), notes);
}

/** The paper with this arXiv id or DOI, or else those that cite it. @param {Index} index @param {Clause} clause */
async function identifierFilter(index, clause) {
  const words = index.tokeniser.words(clause.text);
  const postings = await index.postings(`#${checksum(words)}`);
  if (postings.size) return asFilter(clause, { postings });
  const note = _("No paper here has the identifier {text}.", { text: inQuotes(clause.text) });
  return asFilter(clause, await findPhrase(index, clause.text, true), [note]);
}

/** @param {Index} index @param {Clause} clause */
async function phraseFilter(index, clause) {
  const words = index.tokeniser.words(clause.text);
  // `-pre-training` leaves out `pretraining` too.
  const phrases = !clause.quoted && words.length === 2
    ? [clause.text, words.join("")]
    : [clause.text];
  const found = await Promise.all(phrases.map((one) => findPhrase(index, one, !clause.scope)));
  if (found[0].postings.size || !clause.open || clause.excluded || !clause.scope) {
    return asFilter(clause, inScope(clause, union(found)));
  }
  // The quote is not closed yet, and the last word may not be finished.
  return wordFilter(index, clause);
}

/**
 * A word after `title:` or beside `OR`, in all its forms.
 * @param {Index} index @param {Clause} clause
 */
async function wordFilter(index, clause) {
  const words = await lookUpWords(index, typedWords(index, [clause]));
  const parts = words.map((word) => inScope(clause, word));
  const [first = [], ...others] = parts.map(({ postings }) => documentsOf(postings));
  const documents = new Set([...first].filter((one) => others.every((some) => some.has(one))));
  return { ...asFilter(clause, union(parts), words.flatMap(describeCorrection)), documents };
}

/** @param {Clause} clause @param {Found} found @returns {Found} */
function inScope({ scope }, found) {
  if (!scope) return found;
  return { ...found, names: [], postings: inFields(found.postings, (field) => field === TITLE) };
}
