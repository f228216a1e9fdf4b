// Reads what was typed. Any text is a query: what is no operator is plain words.

/**
 * @typedef {object} Clause
 * @property {string} text
 * @property {string} scope A field, a facet, or empty.
 * @property {boolean} quoted
 * @property {boolean} excluded
 * @property {boolean} open It ends the query, maybe in the middle of a word.
 */

const PASTED_WORDS = 12;
const SCOPES = ["title", "author", "topic", "venue", "collection", "year"].join("|");
// Only a lower-case scope may be followed by a space: "Hot Topic: Ice" has none.
const SPACED_SCOPE = new RegExp(`(?<=(?:^|\\s)-?(?:${SCOPES}):)\\s+`, "g");
// Outside quotes. Few papers have these two words, so they would outweigh the name before them.
const ET_AL = /("[^"]*")| et al\b\.?/g;
const OPERATORS = String.raw`(?<!\S)(-(?=["\p{L}\p{N}]))?(?:(${SCOPES}):)?`;
// In quotes; after a scope, in a quote not yet closed; bare; or, after a scope, not yet typed.
const TEXT = String.raw`"([^"]*)"|(?<=:)"([^"]*)$|([^\s"]+)|(?<=:)$`;
const CLAUSE = new RegExp(`(?:${OPERATORS})?(?:${TEXT})`, "giu");

/** @param {string} query @returns {Clause[]} */
export function parse(query) {
  query = query.replace(/[“”„«»＂]/g, '"').replace(SPACED_SCOPE, "").replace(ET_AL, "$1");
  const clauses = [...query.matchAll(CLAUSE)].map((found) => {
    const [whole, minus, scope = "", closed, unclosed, bare] = found;
    return {
      text: closed ?? unclosed ?? bare ?? "",
      scope: scope.toLowerCase(),
      quoted: bare === undefined,
      excluded: !!minus,
      open: found.index + whole.length === query.length && /[\p{L}\p{N}\p{M}]$/u.test(whole),
    };
  }).filter((clause) => clause.text.trim());
  // Amid this many words, a minus was pasted with them: "from -5 to 5".
  if (clauses.filter(isPlain).length < PASTED_WORDS) return clauses;
  for (const clause of clauses.slice(clauses.findIndex(isPlain), clauses.findLastIndex(isPlain))) {
    if (!clause.scope && !clause.quoted) clause.excluded = false;
  }
  return clauses;
}

/** The query with no operators. @param {string} text @returns {Clause[]} */
export const literally = (
  text,
) => [{ text, scope: "", quoted: false, excluded: false, open: false }];

/** @param {Clause} clause */
export const isPlain = (clause) => !clause.scope && !clause.quoted && !clause.excluded;

/** @param {Clause} clause */
export const isPhrase = ({ scope, quoted, excluded }) =>
  quoted && !excluded && (scope === "" || scope === "title");

/** The same query with each phrase as separate words. @param {Clause[]} clauses */
export const unquote = (clauses) =>
  clauses.flatMap((clause) =>
    isPhrase(clause)
      ? clause.text.split(/\s+/).map((text) => ({ ...clause, text, quoted: false }))
      : clause
  );
