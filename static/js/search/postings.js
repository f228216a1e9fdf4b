// Where a term occurs, as papershelf/search/postings.py writes it, and ways to combine that.

/**
 * @typedef {{document: number, field: number, count: number, length: number, at: number[]}} Hit
 * @typedef {Map<number, Hit>} Postings By slot, which is one field of one document.
 */

export const BODY = 0, TITLE = 1, AUTHORS = 2;
export const BRIEF = "!";

/** @param {string} text */
export function readNumbers(text) {
  const numbers = [];
  for (let i = 0, lead = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code >= 93) lead = lead * 34 + code - 93;
    else {
      numbers.push(lead * 57 + code - 35);
      lead = 0;
    }
  }
  return numbers;
}

/** @param {string} entry @param {number[]} textLengths @returns {Postings} */
export function readPostings(entry, textLengths) {
  const brief = entry[0] === BRIEF;
  const numbers = readNumbers(entry.slice(+brief));
  const postings = new Map();
  for (let i = 0, slot = 0; i < numbers.length;) {
    slot += numbers[i++];
    const document = slot % textLengths.length, field = Math.floor(slot / textLengths.length);
    const count = numbers[i++];
    const length = field === AUTHORS ? numbers[i++] : textLengths[document];
    const at = [];
    let position = 0;
    while (at.length < count && !(brief && field === BODY)) at.push(position += numbers[i++]);
    postings.set(slot, { document, field, count, length, at });
  }
  return postings;
}

/**
 * Count other forms of a word as the word itself.
 * @param {Postings} postings @param {Postings[]} others
 */
export function merge(postings, others, weight = 1) {
  if (!others.some((other) => other.size)) return postings;
  const merged = new Map(postings);
  for (const other of others) {
    for (const [slot, hit] of other) {
      const { count = 0, at = [] } = merged.get(slot) ?? {};
      merged.set(slot, { ...hit, count: count + hit.count * weight, at: at.concat(hit.at) });
    }
  }
  return merged;
}

/**
 * The first's occurrences that have one of the second's from `least` to `most` places after them.
 * @param {Postings} first @param {Postings} second @param {number} least @returns {Postings}
 */
export function near(first, second, least, most = least) {
  const found = new Map();
  for (const [slot, hit] of first) {
    const others = second.get(slot)?.at;
    const at = others && hit.at.filter((a) => others.some((b) => b - a >= least && b - a <= most));
    if (at?.length) found.set(slot, { ...hit, count: at.length, at });
  }
  return found;
}

/** @param {Postings[]} parts */
export const phrase = (parts) => parts.reduce((found, next, step) => near(found, next, step));

/** @param {Postings} postings @param {(field: number) => boolean} wanted @returns {Postings} */
export const inFields = (postings, wanted) =>
  new Map([...postings].filter(([, hit]) => wanted(hit.field)));

/** @param {Postings} postings */
export const documentsOf = (postings) => new Set([...postings.values()].map((hit) => hit.document));
