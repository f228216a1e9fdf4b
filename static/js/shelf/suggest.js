/** "Because you saved…": which unread papers the saved ones point to, and why. */

/** @import { PaperRecord } from "../records.js" */

/**
 * @typedef {object} Suggestion
 * @property {string} id
 * @property {number} score
 * @property {{saved: PaperRecord, phrases: string[], weight: number}[]} reasons strongest first
 */

/**
 * Each saved paper votes for its relatives, the closest most. A tie goes to the later star.
 * @param {PaperRecord[]} saved the latest first
 * @param {Set<string>} known ids not to suggest
 * @returns {Suggestion[]} the best first
 */
export function suggest(saved, known) {
  /** @type {Map<string, Suggestion>} */
  const suggestions = new Map();
  for (const record of saved) {
    for (const [rank, [id, ...phrases]] of (record.related ?? []).entries()) {
      if (known.has(id)) continue;
      const suggestion = suggestions.get(id) ?? { id, score: 0, reasons: [] };
      const weight = 1 / (rank + 2);
      suggestion.score += weight;
      suggestion.reasons.push({ saved: record, phrases, weight });
      suggestion.reasons.sort((one, other) => other.weight - one.weight);
      suggestions.set(id, suggestion);
    }
  }
  return [...suggestions.values()].sort((one, other) => other.score - one.score);
}
