/** Filling in a citation style's patterns, as papershelf/export/references/patterns.py does. */

/**
 * @typedef {{conditions: Part[], texts: string[], parts: Part[]}} Choice
 * @typedef {string | Choice[]} Part
 * @typedef {{minor: string[], english: string[], foreign: string[]}} CaseWords
 */

const PIECE = /<(\w+)>.*?<\/\1>[\p{L}\p{N}_]*|&\w+;|[\p{L}\p{N}_]+(?:['’.][\p{L}\p{N}_]+)*/gu;

/**
 * The facts and the result are HTML.
 * @param {Part} part
 * @param {Record<string, unknown>} facts
 * @param {CaseWords} words
 * @returns {string}
 */
export function fill(part, facts, words) {
  if (typeof part === "string") {
    const fact = String(facts[part.replace("^", "")] || "");
    return part[0] === "^" ? titleCase(fact, words) : fact;
  }
  for (const { conditions, texts, parts } of part) {
    if (!conditions.every((condition) => fill(condition, facts, words))) continue;
    if (parts.length === 0) return texts[0];
    let shown = "";
    for (const [index, inner] of parts.entries()) {
      const value = fill(inner, facts, words);
      if (value) shown = shown ? punctuated(shown, texts[index]) + value : value;
    }
    if (shown) return punctuated(texts[0] + shown, texts[parts.length]);
  }
  return "";
}

/**
 * A period or a comma goes inside a closing quote, and a sentence ends only once.
 * @param {string} text
 * @param {string} ending
 */
function punctuated(text, ending) {
  if (!/^[.,]/.test(ending)) return text + ending;
  const [inside, quote] = text.endsWith("”") ? [text.slice(0, -1), "”"] : [text, ""];
  const isSpare = (ending[0] === "." ? /[.?!](<\/\w+>|’)*$/ : /[,?!](<\/\w+>|’)*$/).test(inside);
  return inside + (isSpare ? "" : ending[0]) + quote + ending.slice(1);
}

/**
 * @param {string} html
 * @param {CaseWords} words
 */
function titleCase(html, { minor, english, foreign }) {
  const pieces = [...html.matchAll(PIECE)];
  /** @param {string[]} list */
  const hasAny = (list) => pieces.some(([word]) => list.includes(word.toLowerCase()));
  if (hasAny(foreign) && !hasAny(english)) return html;
  const edges = [pieces[0]?.index, pieces.at(-1)?.index];
  return html.replace(PIECE, (word, _tag, start) => {
    const isEdge = edges.includes(start) || /[:?!] $/.test(html.slice(0, start));
    const isCased = /^[a-z][^A-Z\d._]*$/.test(word) && (isEdge || !minor.includes(word));
    return isCased ? word[0].toUpperCase() + word.slice(1) : word;
  });
}
