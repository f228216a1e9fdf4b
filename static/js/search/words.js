// From text to words and terms, by the steps and the rules of papershelf/search/words.py.
import "../../../search/lunr.js";

/**
 * @typedef {Record<"dropped" | "loneGreek" | "unspaced" | "wholeStems" | "stemmable", string>
 *   & Record<"letters" | "greekNames" | "umlauts", Record<string, string>>
 *   & Record<"rewrites" | "spellings", [string, string][]>} Rules
 */

/** @param {string} word */
export const isStopWord = (word) => !lunr.stopWordFilter(new lunr.Token(word, {}));

/** @param {[string, string][]} pairs @returns {(text: string) => string} */
function replacer(pairs) {
  const patterns = pairs.map(([pattern]) => new RegExp(pattern, "gu"));
  return (text) => patterns.reduce((text, pattern, i) => text.replace(pattern, pairs[i][1]), text);
}

export class Tokeniser {
  /** @type {Map<string, string>} */
  #terms = new Map();

  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    this.drop = replacer([[rules.dropped, ""]]);
    this.rewrite = replacer(rules.rewrites);
    this.respell = replacer(rules.spellings);
    this.loneGreek = new RegExp(rules.loneGreek, "gu");
    this.unspaced = new RegExp(rules.unspaced, "u");
    this.wholeStem = new RegExp(rules.wholeStems);
    this.stemmable = new RegExp(rules.stemmable);
  }

  /** @param {string} text */
  words(text) {
    return this.markedWords(text).map((word) => word.replace("-", ""));
  }

  /** A word that a hyphen joins to the one before starts with it. @param {string} text */
  markedWords(text) {
    if (/^[A-Za-z0-9]+$/.test(text)) return [text.toLowerCase()];
    const folded = this.drop(text.replaceAll("™", " ").normalize("NFKD"))
      .normalize("NFC")
      .toLowerCase()
      .replace(/[^ -~]/gu, (character) => this.#fold(character))
      .replace(this.loneGreek, (letter) => ` ${this.rules.greekNames[letter]} `);
    return [...this.rewrite(folded).match(/-?[\p{L}\p{N}\p{M}]+/gu) ?? []];
  }

  /** In lower case, with ü as ue. @param {string} text */
  spellOut(text) {
    return text.toLowerCase().normalize("NFC").replace(
      /[^ -~]/g,
      (one) => this.rules.umlauts[one] ?? one,
    );
  }

  /** @param {string} word */
  term(word) {
    const term = this.#terms.get(word) ??
      (isStopWord(word) ? word : this.#stem(this.respell(word)));
    this.#terms.set(word, term);
    return term;
  }

  /** @param {string} word */
  #stem(word) {
    const cut = word.match(this.wholeStem)?.[0] ??
      (this.stemmable.test(word) ? `${lunr.stemmer(new lunr.Token(word, {}))}` : word);
    return isStopWord(cut) ? `${cut}_` : cut;
  }

  /** @param {string} character */
  #fold(character) {
    if (character in this.rules.letters) return this.rules.letters[character];
    if (!/[\p{L}\p{N}\p{M}]/u.test(character)) return " ";
    return this.unspaced.test(character) ? ` ${character} ` : character;
  }
}

/** The CRC-32 by which a whole title or name is filed. @param {string[]} words */
export function checksum(words) {
  let sum = -1;
  for (const byte of new TextEncoder().encode(words.join(" "))) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return (~sum >>> 0).toString(16);
}
