// Papers that are alike tend to answer the same questions, so a question's best scores are
// smoothed over each paper's related papers. papershelf/search/related.py writes those.
import { readNumbers } from "./postings.js";

/** @import { Index } from "./index.js" */

const MOST_SMOOTHED = 25;
/** Keeps first a paper that matches far better than any other, though it is alone of its kind. */
const SCORE_POWER = 2.5;
/** What the related papers count, against 1 for them and the paper together. */
const RELATED_SHARE = 0.5;
/** The fifth related paper counts half as much as the first. */
const RANK_DECAY = 0.25;

/**
 * The documents, with the first few in a new order.
 * @param {Index} index @param {number[]} documents Best first. @param {Map<number, number>} scores
 */
export async function smooth(index, documents, scores) {
  /** @param {number} document */
  const raised = (document) => (scores.get(document) ?? 0) ** SCORE_POWER;
  const best = documents.slice(0, MOST_SMOOTHED).map(async (document) => {
    let total = 0, weights = 0;
    for (const [rank, other] of (await relatedTo(index, document)).entries()) {
      const weight = 1 / (1 + RANK_DECAY * rank);
      total += weight * raised(other);
      weights += weight;
    }
    const own = raised(document), around = weights ? total / weights : own;
    return { document, score: (1 - RELATED_SHARE) * own + RELATED_SHARE * around };
  });
  const smoothed = (await Promise.all(best)).sort((a, b) => b.score - a.score);
  return [...smoothed.map(({ document }) => document), ...documents.slice(MOST_SMOOTHED)];
}

/** @param {Index} index @param {number} document */
async function relatedTo(index, document) {
  const { relatedPerFile } = index.manifest;
  const numbers = readNumbers(await index.file(`related-${Math.floor(document / relatedPerFile)}`));
  let start = 0;
  for (let before = document % relatedPerFile; before--;) start += numbers[start] + 1;
  return numbers.slice(start + 1, start + 1 + numbers[start]);
}
