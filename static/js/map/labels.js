/** Where the topics' names go on the screen. */

import { clamp } from "./camera.js";

/** @import { Camera } from "./camera.js" */
/** @import { Label, Scene } from "./scene.js" */

const SUBTOPIC_ZOOM = 2.2;
const PADDING = 4;
/** Pixels by which a name may move up or down to find room, the best first. */
const SHIFTS = [0, -8, 8, -16, 16, -24, 24];

/**
 * Larger topics are named first, and a name that finds no room waits for more zoom.
 * @param {Scene} scene
 * @param {Camera} camera
 * @param {(label: Label) => {width: number, height: number}} measure
 * @param {boolean} avoidDots
 */
export function placeLabels(scene, camera, measure, avoidDots) {
  /** @type {{label: Label, box: DOMRect, overDots: boolean}[]} */
  const placed = [];
  for (const label of scene.labels) {
    if (label.isSubtopic && camera.zoom < SUBTOPIC_ZOOM) break;
    const [left, top] = [camera.left(label.x), camera.top(label.y)];
    if (left < 0 || left > camera.width || top < 0 || top > camera.height) continue;
    const text = measure(label);
    const [width, height] = [text.width + 2 * PADDING, text.height + 2 * PADDING];
    const start = clamp(left - width / 2, 0, camera.width - width);
    const free = SHIFTS
      .map((shift) => new DOMRect(start, top + shift - height / 2, width, height))
      .filter((box) => box.top >= 0 && box.bottom <= camera.height)
      .filter((box) => !placed.some((other) => overlap(box, other.box)));
    if (free.length === 0) continue;
    const hidden = free.map((box) => avoidDots ? dotsUnder(box, scene, camera) : Infinity);
    const fewest = Math.min(...hidden);
    placed.push({ label, box: free[hidden.indexOf(fewest)], overDots: fewest > 0 });
  }
  return placed;
}

/**
 * @param {DOMRect} box
 * @param {Scene} scene
 * @param {Camera} camera
 */
function dotsUnder({ left, right, top, bottom }, { x, y }, camera) {
  return x.filter((_, dot) => {
    const [across, down] = [camera.left(x[dot]), camera.top(y[dot])];
    return across > left && across < right && down > top && down < bottom;
  }).length;
}

/**
 * @param {DOMRect} one
 * @param {DOMRect} other
 */
function overlap(one, other) {
  return one.left < other.right && other.left < one.right &&
    one.top < other.bottom && other.top < one.bottom;
}
