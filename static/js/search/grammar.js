// A language's word endings and stop words, which only a site in that language loads.
//
// The index is the same in every language, since a German library has English papers too. A typed
// word also finds those of the catalog's words that have its stem, so one stemmer sees both sides.

/** @import { Index } from "./index.js" */

const HAN = String.raw`\p{Script=Han}`, KATAKANA = String.raw`\p{Script=Katakana}ー`;
/**
 * Where words have no spaces between them, the particles and endings. They are left out of a query.
 * @type {Record<string, RegExp>}
 */
const PARTICLES = {
  ja: new RegExp(String.raw`(?<=[${HAN}${KATAKANA}a-z\d])\p{Script=Hiragana}+`, "giu"),
  // With fewer characters on either side, it may be part of a word, as in 目的.
  zh: new RegExp(`(?<=${HAN}{2}|[a-z\\d])(?:中的|[的和与及或之])(?=${HAN}{2}|[a-z\\d])`, "giu"),
};
/**
 * The index has no accents, and a stemmer knows these endings only with theirs.
 * @type {Record<string, [RegExp, string][]>}
 */
const ENDINGS = {
  de: [],
  es: [[/ion$/, "ión"], [/ia(s?)$/, "ía$1"], [/ces$/, "z"]],
  fr: [[/e(e?s?)$/, "é$1"], [/ere(s?)$/, "ère$1"], [/aux$/, "al"]],
  pt: [[/c(?:ao|oes)$/, "ção"], [/oes$/, "ao"], [/ais$/, "al"], [/[ae]is$/, "el"], [/ns$/, "m"]],
};
/** A stemmer may change this many letters at the end of what it keeps. */
const UNSTEADY_LETTERS = 2;
const SHORTEST_STEM = 3;

export class Grammar {
  /** @param {string} language One of those in papershelf/search/words.py. */
  static async load(language) {
    if (language in ENDINGS) await import(`../../../search/lunr.${language}.js`);
    return new Grammar(language);
  }

  /** @param {string} language */
  constructor(language) {
    this.particles = PARTICLES[language];
    this.endings = ENDINGS[language];
    /** @type {Record<"stemmer" | "stopWordFilter", (token: lunr.Token) => unknown> | undefined} */
    this.snowball = Reflect.get(lunr, language);
  }

  /** @param {import("./query.js").Clause[]} clauses */
  withoutParticles(clauses) {
    const { particles } = this;
    if (!particles) return clauses;
    return clauses.flatMap((one) =>
      one.text.split(particles).filter(Boolean).map((text) => ({ ...one, text }))
    );
  }

  /** Those in a text, as they are written. @param {string} text */
  stopWords(text) {
    const { snowball } = this, words = text.toLowerCase().normalize().match(/\p{L}+/gu) ?? [];
    return words.filter((word) => snowball && !snowball.stopWordFilter(new lunr.Token(word, {})));
  }

  /** The catalog's words that share a stem with this one. @param {Index} index @param {string} word */
  async forms(index, word) {
    const stems = this.#stems(word);
    if (!stems.length) return [];
    const length = Math.min(...stems.map((stem) => stem.length)) - UNSTEADY_LETTERS;
    const known = await index.continuations(word.slice(0, Math.max(length, SHORTEST_STEM)));
    return known.map((one) => one.word)
      .filter((other) => this.#stems(other).some((stem) => stems.includes(stem)));
  }

  /** @param {string} word */
  #stems(word) {
    const { snowball } = this;
    if (!snowball) return [];
    return [...new Set([word, ...this.endings.map((ending) => word.replace(...ending))])]
      .map((spelling) => `${snowball.stemmer(new lunr.Token(spelling, {}))}`)
      .map((stem) => stem.normalize("NFD").replace(/\p{M}/gu, ""))
      .filter((stem) => stem.length >= SHORTEST_STEM);
  }
}
