/** Where the topics' names go on the screen: greedily, each in the free place nearest its dots. */

import { clamp } from "./camera.js";

/** @import { Camera } from "./camera.js" */
/** @import { Label, MapTopic } from "./scene.js" */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {Label & {lines: string[], box: Box}} PlacedLabel */
/** @typedef {{line: number, text: number}} Form the widest line and the longest name, in ems */

/**
 * @typedef {object} Room
 * @property {number} size of the font, in pixels
 * @property {(topic: MapTopic, text: string) => number} measure the width of a line
 * @property {Box[]} taken what no name may cover
 * @property {Box[]} dots what a name should cover as few of as it can
 */

export const LINE_HEIGHT = 1.12;
const PADDING = 2;
/** From the most generous to the least. */
const FORMS = [{ line: 13, text: 39 }, { line: 9, text: 26 }, { line: 7, text: 14 }];
const SHIFTS = shiftsWithin(6, 7);
const FAR_SHIFTS = shiftsWithin(11, 10);
/** So many of the first places count as equally near. */
const NEAR = 37;

/**
 * The pixels by which a name may move to find room, the nearest first.
 * @param {number} steps
 * @param {number} stride
 */
function shiftsWithin(steps, stride) {
  const axis = Array.from({ length: 2 * steps + 1 }, (_, step) => (step - steps) * stride);
  return axis.flatMap((right) => axis.map((down) => [right, down]))
    .sort((one, other) => Math.hypot(...one) - Math.hypot(...other));
}

/**
 * The first labels choose first. All names are shortened until every topic has one, and each is
 * then written out again if there is room. A name that finds no room waits for more zoom.
 * @param {Label[]} labels
 * @param {Camera} camera
 * @param {Room} room
 */
export function placeLabels(labels, camera, room) {
  const inView = labels.filter(({ x, y }) => camera.sees(x, y));
  /** @type {Map<Label, PlacedLabel>} */
  const placed = new Map();
  /** @type {(label: Label, form: Form, shifts: number[][]) => void} */
  const tryToPlace = (label, form, shifts) => {
    const others = [...placed.values()].filter(({ topic }) => topic !== label.topic);
    const taken = [...room.taken, ...others.map(({ box }) => box)];
    const one = place(label, form, shifts, camera, { ...room, taken });
    if (one) placed.set(label, one);
  };
  const main = inView.filter(({ topic }) => !topic.parent);
  let form = FORMS[0];
  for (form of FORMS) {
    placed.clear();
    for (const label of main) tryToPlace(label, form, SHIFTS);
    if (placed.size === main.length) break;
  }
  for (const label of inView.filter((one) => !placed.has(one))) {
    tryToPlace(label, form, label.topic.parent ? SHIFTS : FAR_SHIFTS);
  }
  for (const [label, { lines }] of placed) {
    if (lines.join(" ") !== label.topic.name) tryToPlace(label, FORMS[1], SHIFTS.slice(0, NEAR));
  }
  return [...placed.values()];
}

/**
 * @param {Label} label
 * @param {Form} form
 * @param {number[][]} shifts
 * @param {Camera} camera
 * @param {Room} room
 * @returns {PlacedLabel | undefined}
 */
function place({ topic, x, y }, form, shifts, camera, { size, measure, taken, dots }) {
  const ems = (/** @type {string} */ text) => measure(topic, text) / size;
  const lines = wrap(shorten(topic.name, form.text, ems), form.line, ems);
  const width = Math.max(...lines.map(ems)) * size + 2 * PADDING;
  const height = lines.length * size * LINE_HEIGHT + 2 * PADDING;
  const free = [];
  for (const [right, down] of shifts) {
    const box = {
      x: clamp(camera.left(x) + right - width / 2, 0, camera.width - width),
      y: clamp(camera.top(y) + down - height / 2, 0, camera.height - height),
      width,
      height,
    };
    if (!taken.some((other) => overlap(box, other))) free.push(box);
    if (free.length === (dots.length > 0 ? NEAR : 1)) break;
  }
  const hidden = free.map((box) => dots.filter((dot) => overlap(box, dot)).length);
  return free[0] && { topic, x, y, lines, box: free[hidden.indexOf(Math.min(...hidden))] };
}

/**
 * Cut a name that is too long after its first phrase, or failing that after a word.
 * @param {string} name
 * @param {number} most
 * @param {(text: string) => number} ems
 */
function shorten(name, most, ems) {
  if (ems(name) <= most) return name;
  const words = name.split(/[,:;] | and | & | \(/)[0].split(" ");
  // Two words stay, since one seldom names a subject.
  const isTooLong = () => ems(words.join(" ")) > most || /^[a-z]{1,4}$/.test(words.at(-1) ?? "");
  while (words.length > 2 && isTooLong()) words.pop();
  return words.join(" ") === name ? name : `${words.join(" ")}…`;
}

/**
 * @param {string} text
 * @param {number} most
 * @param {(text: string) => number} ems
 */
function wrap(text, most, ems) {
  const lines = [""];
  for (const word of text.split(" ")) {
    const line = lines[lines.length - 1];
    if (line && ems(`${line} ${word}`) > most) lines.push(word);
    else lines[lines.length - 1] = `${line} ${word}`.trim();
  }
  return lines;
}

/**
 * @param {Box} one
 * @param {Box} other
 */
function overlap(one, other) {
  return one.x < other.x + other.width && other.x < one.x + one.width &&
    one.y < other.y + other.height && other.y < one.y + one.height;
}
