/** What is on the map: dots grouped by colour, and a label where each topic is densest. */

import { fetchData, fromNewestBuild } from "../records.js";
import { EXTENT } from "./camera.js";

/**
 * @typedef {object} MapTopic
 * @property {string} slug
 * @property {string} name
 * @property {string} hue
 * @property {MapTopic | undefined} parent
 * @property {Set<number>} dots every paper that the topic's page lists
 */

/** @typedef {{topic: MapTopic, x: number, y: number}} Label */

/**
 * A dot is an index into `keys`, `x` and `y`.
 * @typedef {object} Scene
 * @property {number[]} keys
 * @property {number[]} x
 * @property {number[]} y
 * @property {Map<string, number[]>} dotsByHue "none" first, so that it lies beneath the others
 * @property {MapTopic[]} topics in the order of the topic index
 * @property {Map<string, string>} renamed from a topic's former slug to its present one
 * @property {Label[]} labels topics before subtopics, each the largest first
 */

const CANDIDATE_PLACES = 60;
const NEIGHBOURHOOD = 300;

/** @returns {Promise<Scene>} */
export async function loadScene() {
  const [catalog, map] = await fromNewestBuild(async (one) => [one, await fetchData("map")]);
  /** @type {{keys: number[], topic: number[], topics: [string, number][]}} */
  const { keys, topic: mainTopics, topics: slugsAndParents } = map;
  const [x, y] = [spread(map.x), spread(map.y)];
  /** @type {MapTopic[]} */
  const topics = slugsAndParents.map(([slug]) => {
    const [name, hue] = catalog.topics[slug];
    return { slug, name, hue, parent: undefined, dots: new Set() };
  });
  slugsAndParents.forEach(([, parent], place) => topics[place].parent = topics[parent]);
  /** @param {Iterable<[dot: number, place: number]>} memberships */
  const file = (memberships) => {
    for (const [dot, place] of memberships) {
      /** @type {MapTopic | undefined} */
      let topic = topics[place];
      for (; topic; topic = topic.parent) topic.dots.add(dot);
    }
  };
  /** @type {Map<string, number[]>} */
  const dotsByHue = new Map(["none", ...topics.map(({ hue }) => hue)].map((hue) => [hue, []]));
  mainTopics.forEach((place, dot) => dotsByHue.get(topics[place]?.hue ?? "none")?.push(dot));

  // A name stands among the dots of its colour, so the labels come before the further topics.
  file(mainTopics.entries());
  const labels = topics
    .filter(({ hue, dots }) => hue !== "none" && dots.size > 0)
    .sort((one, other) => +!other.parent - +!one.parent || other.dots.size - one.dots.size)
    .map((topic) => ({ topic, ...heart([...topic.dots], x, y) }));
  file(map.further_topics);
  return { keys, x, y, dotsByHue, topics, labels, renamed: new Map(Object.entries(map.renamed)) };
}

/**
 * Use the whole extent, since a phone has no room to spare.
 * @param {number[]} axis
 */
function spread(axis) {
  const low = axis.reduce((one, other) => Math.min(one, other), Infinity);
  const range = axis.reduce((one, other) => Math.max(one, other), low) - low;
  return axis.map((value) => EXTENT * (range ? (value - low) / range : 0.5));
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
