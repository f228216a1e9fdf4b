// Where a word occurs, as papershelf/search/postings.py writes it, and ways to combine that.

/**
 * @typedef {{document: number, field: number, count: number, length: number, at: number[]}} Hit
 *   Only a hit among the authors has its field's `length`.
 * @typedef {Map<number, Hit>} Postings By slot, which is one field of one document.
 */

export const BODY = 0, TITLE = 1, AUTHORS = 2, DETAILS = 3;
const LAST_DIGIT = 35, LAST_BASE = 57, LEAD_DIGIT = 93, LEAD_BASE = 34;

/** @param {string} text */
export function readNumbers(text) {
  const numbers = [];
  for (let i = 0, lead = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code >= LEAD_DIGIT) lead = lead * LEAD_BASE + code - LEAD_DIGIT;
    else {
      numbers.push(lead * LAST_BASE + code - LAST_DIGIT);
      lead = 0;
    }
  }
  return numbers;
}

/** @param {string} entry @param {number} documents How many there are. @returns {Postings} */
export function readPostings(entry, documents, hasPositions = true) {
  const numbers = readNumbers(entry);
  const postings = new Map();
  for (let i = 0, slot = 0; i < numbers.length;) {
    const head = numbers[i++];
    slot += head >> 1;
    const document = slot % documents, field = Math.floor(slot / documents);
    const count = head & 1 ? numbers[i++] : 1;
    const length = field === AUTHORS ? numbers[i++] : 0;
    const at = [];
    let position = 0;
    while (hasPositions && at.length < count) at.push(position += numbers[i++]);
    postings.set(slot, { document, field, count, length, at });
  }
  return postings;
}

/** Count the occurrences of several words as those of one. @param {Postings[]} parts */
export function merge(parts) {
  const [largest = new Map(), ...others] = parts.filter(({ size }) => size)
    .sort((a, b) => b.size - a.size);
  /** @type {Postings} */
  const merged = others.length ? new Map(largest) : largest;
  for (const other of others) {
    for (const [slot, hit] of other) {
      const known = merged.get(slot);
      merged.set(
        slot,
        known ? { ...hit, count: known.count + hit.count, at: known.at.concat(hit.at) } : hit,
      );
    }
  }
  return merged;
}

/** @param {Postings} postings @param {number} weight @returns {Postings} */
export const weighted = (postings, weight) =>
  new Map([...postings].map(([slot, hit]) => [slot, { ...hit, count: hit.count * weight }]));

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
export function inFields(postings, wanted) {
  const kept = new Map();
  for (const [slot, hit] of postings) if (wanted(hit.field)) kept.set(slot, hit);
  return kept;
}

/** @param {Postings} postings */
export const documentsOf = (postings) => new Set([...postings.values()].map((hit) => hit.document));
