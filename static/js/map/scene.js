/** What is on the map: dots grouped by colour, and a label where each topic is densest. */

import { fetchCatalog, fetchData } from "../records.js";

/**
 * @typedef {object} Label
 * @property {string} text
 * @property {string} hue
 * @property {number} x
 * @property {number} y
 * @property {number} size how many papers the topic has
 * @property {boolean} isSubtopic
 */

/**
 * A dot is an index into `keys`, `x` and `y`.
 * @typedef {object} Scene
 * @property {number[]} keys
 * @property {number[]} x
 * @property {number[]} y
 * @property {Map<string, number[]>} dotsByHue "none" first, so that it lies beneath the others
 * @property {Label[]} labels topics before subtopics, each the largest first
 */

const CANDIDATE_PLACES = 60;
const NEIGHBOURHOOD = 300;

/** @returns {Promise<Scene>} */
export async function loadScene() {
  const [catalog, map] = await Promise.all([fetchCatalog(), fetchData("map")]);
  /** @type {{keys: number[], x: number[], y: number[], topic: number[]}} */
  const { keys, x, y, topic } = map;
  const topics = /** @type {[string, number][]} */ (map.topics).map(([slug, parent]) => {
    const [text, hue] = catalog.topics[slug];
    return { text, hue, parent, dots: /** @type {number[]} */ ([]) };
  });
  /** @type {Map<string, number[]>} */
  const dotsByHue = new Map(["none", ...topics.map(({ hue }) => hue)].map((hue) => [hue, []]));
  for (const [dot, place] of topic.entries()) {
    const own = topics[place];
    dotsByHue.get(own?.hue ?? "none")?.push(dot);
    own?.dots.push(dot);
    topics[own?.parent]?.dots.push(dot);
  }
  const labels = topics
    .filter(({ hue, dots }) => hue !== "none" && dots.length > 0)
    .map(({ text, hue, parent, dots }) => {
      return { text, hue, size: dots.length, isSubtopic: parent >= 0, ...heart(dots, x, y) };
    })
    .sort((one, other) => +one.isSubtopic - +other.isSubtopic || other.size - one.size);
  return { keys, x, y, dotsByHue, labels };
}

/**
 * The middle of a topic's densest part. The mean of all its dots could lie in another topic.
 * @param {number[]} dots
 * @param {number[]} x
 * @param {number[]} y
 */
function heart(dots, x, y) {
  /** @type {number[]} */
  let crowd = [];
  for (let index = 0; index < dots.length; index += Math.ceil(dots.length / CANDIDATE_PLACES)) {
    const centre = dots[index];
    const near = dots.filter((dot) =>
      (x[dot] - x[centre]) ** 2 + (y[dot] - y[centre]) ** 2 < NEIGHBOURHOOD ** 2
    );
    if (near.length > crowd.length) crowd = near;
  }
  /** @param {number[]} axis */
  const mean = (axis) => crowd.reduce((sum, dot) => sum + axis[dot], 0) / crowd.length;
  return { x: mean(x), y: mean(y) };
}
