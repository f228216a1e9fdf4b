// Reads what was typed. Any text is a query: what is no operator is plain words.

/**
 * @typedef {object} Clause
 * @property {string} text
 * @property {string} scope `title`, `author`, `id`, a facet's name, or empty.
 * @property {boolean} quoted
 * @property {boolean} excluded
 * @property {boolean} open It may end in the middle of a word.
 * @property {string} joiner `OR` or `AND`, if one stands between it and the clause before.
 * @property {boolean} [isOptional] A partial match may lack it.
 * @property {boolean} [isAlternative] It has an `OR` on one side; operands.js says so.
 */

/** A query of this many words was probably pasted, with its dashes and colons. */
const PASTED_WORDS = 12;
/** One of this many is an abstract, where a dash may stand before any word. */
const ABSTRACT_WORDS = 40;
/** What a phone or a word processor puts in place of a minus. */
const DASH = /(?<![^\s(])[‐‑‒–—−－](?=["\p{L}\p{N}])/gu;
const TEXT_OPERATORS = { title: "title", author: "author", authors: "author", editor: "author" };
/** Unlike "Hot Topic: Ice", no title has one of these before a colon. */
const UNMISTAKABLE = /^(authors?|year|venue)$/i;
// Outside quotes. Few papers have these two words, so they would outweigh the name before them.
const ET_AL = /("[^"]*")| et al\b\.?/g;
// In quotes; after an operator, in a quote not yet closed; bare; or, after one, not yet typed.
const VALUE = String.raw`"([^"]*)"|(?<=:)"([^"]*)$|([^\s"]+)|(?<=:)$`;
const ARXIV_ID =
  /(?:^\W*|arxiv[.:]|(?:abs|pdf|html|papers)\/)(\d{4}\.\d{4,5}|[a-z-]+\/\d{7})(?:v\d+)?(?!\w)/i;
const DOI = /(?:^\W*|doi[:=]|\/)(10\.\d{4,9}\/[^?#]+)/i;

/**
 * @param {string} query @param {Record<string, string>} facets By operator.
 * @returns {{clauses: Clause[], notes: string[]}} The notes say what was not understood.
 */
export function parse(query, facets) {
  const scopes = new Map(Object.entries({ ...facets, ...TEXT_OPERATORS }));
  const names = [...scopes.keys()].join("|");
  query = query.replace(/[“”„«»＂]/g, '"').replace(DASH, "-").replace(/(?<=\S)\xad\s*|\xad/g, "");
  const { length } = query.split(/\s+/).filter((word) => !/[:"]|^-|^OR$/.test(word));
  const isPasted = length >= PASTED_WORDS;
  query = closeUp(query.replace(ET_AL, "$1"), names, isPasted);
  const operators = String.raw`(?<![^\s(])\(?(-(?=["\p{L}\p{N}]))?(?:(${names}):)?`;
  const matches = query.matchAll(new RegExp(`(?:${operators})?(?:${VALUE})`, "giu"));
  const all = [...matches].filter(([whole]) => whole).map((found) => {
    const [whole, minus, operator = "", closed, unclosed, bare] = found;
    const isLast = found.index + whole.length === query.length;
    const id = !operator && !isPasted && identifierIn(closed ?? bare ?? "");
    return {
      text: id || (closed ?? unclosed ?? bare ?? ""),
      scope: id ? "id" : scopes.get(operator.toLowerCase()) ?? "",
      quoted: bare === undefined,
      excluded: !!minus,
      open: (isLast && /[\p{L}\p{N}\p{M}]$/u.test(whole)) || /\p{L}{2}\*$/u.test(whole),
      joiner: "",
    };
  });
  const clauses = readJoiners(all.filter(({ text }) => text.trim()), isPasted);
  if (!isPasted) return { clauses, notes: all.flatMap((one) => misunderstood(one, facets)) };
  const notes = [];
  // Amid the words, a minus or a quote may have been pasted with them: "from -5 to 5".
  for (const clause of clauses.slice(clauses.findIndex(isPlain), clauses.findLastIndex(isPlain))) {
    if (clause.excluded && !clause.scope && !clause.quoted) {
      clause.excluded = length < ABSTRACT_WORDS && !/^\d/.test(clause.text);
      const word = inQuotes(clause.text);
      notes.push(
        clause.excluded
          ? _("Papers with {word} are left out.", { word })
          : _("The minus before {word} is taken as text. To leave that word out, put it last.", {
            word,
          }),
      );
    }
    clause.isOptional = !clause.scope && !clause.excluded;
  }
  return { clauses, notes };
}

/**
 * Take out the space in `Author: Levine` and `arXiv: 2305.18290`.
 * @param {string} query @param {string} names @param {boolean} isPasted
 */
function closeUp(query, names, isPasted) {
  const spaced = new RegExp(String.raw`(?<![^\s(])-?(${names}):\s+(?!\s|-?(?:${names}):)`, "giu");
  return query.replace(spaced, (whole, name, start) => {
    const before = query.slice(0, start);
    const isInTitle = /^\p{Lu}/u.test(name) && /^[^:]*\p{Lu}\S*\s+$/u.test(before);
    return UNMISTAKABLE.test(name) || !(isPasted || isInTitle) ? whole.trim() : whole;
  }).replace(/\b(arxiv|doi):?\s+(?=\d+\.\d)/gi, "$1:");
}

/** An arXiv id or a DOI, bare or in a link. @param {string} text */
function identifierIn(text) {
  if (/\s/.test(text)) return "";
  text = text.replace(/%[2-7][\da-f]/gi, decodeURIComponent);
  const arxiv = text.replace(/\.[A-Z]{2}\/(?=\d{7})/, "/").match(ARXIV_ID)?.[1];
  return arxiv ?? text.match(DOI)?.[1].replace(/(\/(full|abstract|e?pdf)|\.pdf)$/, "") ?? "";
}

/**
 * Fold each `OR` and `AND` into the clause after it.
 * @param {Clause[]} all @param {boolean} isPasted
 */
function readJoiners(all, isPasted) {
  /** @type {Clause[]} */
  const clauses = [];
  let joiner = "";
  for (const [place, clause] of all.entries()) {
    const before = clauses.at(-1), next = all[place + 1], word = isPlain(clause) ? clause.text : "";
    const isAmidOperators = next?.scope && clauses.some(({ scope }) => scope);
    if (before && next && /^(or|and)$/i.test(word)) {
      if (isAmidOperators || (!isPasted && /OR|AND/.test(word))) {
        joiner = word.toUpperCase();
        continue;
      }
    }
    // The comma in a list whose values are quoted.
    if (before?.scope && before.quoted && word[0] === ",") joiner = "OR";
    if (before?.scope && before.text.endsWith(",") && clause.quoted) joiner = "OR";
    if (word === ",") continue;
    clauses.push(Object.assign(clause, { joiner }));
    joiner = "";
  }
  return clauses;
}

/** @param {Clause} clause @param {Record<string, string>} facets */
function misunderstood({ text, scope, quoted }, facets) {
  if (scope && !text.trim()) return [_("“{filter}:” needs something after it.", { filter: scope })];
  if (scope || quoted) return [];
  if (text === "NOT") {
    return [_("“NOT” is no operator. To leave a word out, put a minus before it.")];
  }
  const [unknown] = text.match(/^\p{L}[\p{Ll}_]+:(?=[\p{L}\p{N}<>])/u) ?? [];
  if (!unknown) return [];
  const known = ["title", "author", ...new Set(Object.values(facets))].join(":, ");
  return [
    _("“{unknown}” is searched as a word, since the filters here are {known}:.", {
      unknown,
      known,
    }),
  ];
}

/** @param {string} text @returns {Clause} */
export const plainClause = (text) => ({
  text,
  scope: "",
  quoted: false,
  excluded: false,
  open: false,
  joiner: "",
});

/** @param {Clause} clause */
export const isPlain = ({ scope, quoted, excluded, isAlternative }) =>
  !scope && !quoted && !excluded && !isAlternative;

/** @param {Clause} clause */
export const isFacet = ({ scope }) => !["", "title", "author", "id"].includes(scope);

/** @param {{word: string, correction?: string}} word */
export const describeCorrection = ({ word, correction }) =>
  correction
    ? [
      _("No paper has {word}; showing results for {other}.", {
        word: inQuotes(word),
        other: inQuotes(correction),
      }),
    ]
    : [];

/** Words as a note shows them. @param {string} text */
export const inQuotes = (text) => _("“{text}”", { text: text.trim() });
