/** Drawing the topics' names. They move with the map, and are placed anew when it comes to rest. */

import { clamp } from "./camera.js";
import { LINE_HEIGHT, placeLabels } from "./labels.js";

/** @import { Camera } from "./camera.js" */
/** @import { Box, PlacedLabel } from "./labels.js" */
/** @import { Label, MapTopic } from "./scene.js" */

/** @typedef {{paper: string, font: string, colours: Map<string, {dot: string, label: string}>}} Inks */

const REST_MS = 150;
const SUBTOPIC_ZOOM = 2.2;
/** With no more topics than this, subtopics are named without zoom. */
const FEW_TOPICS = 8;
/** A name that is more pixels than this from its place gets a leader line. */
const LONGEST_GAP = 14;

export class Lettering {
  /** @type {Label[]} */
  #labels = [];
  /** @type {PlacedLabel[] | null} each box is measured from the label's place on the map */
  #placed = null;
  #view = "";
  #resting = 0;

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {() => void} repaint
   */
  constructor(pen, camera, repaint) {
    this.pen = pen;
    this.camera = camera;
    this.repaint = repaint;
  }

  /** @param {Label[]} labels those that may be shown */
  choose(labels) {
    this.#labels = labels;
    this.forgetPlaces();
  }

  forgetPlaces() {
    this.#placed = null;
  }

  /**
   * @param {Inks} inks
   * @param {Box[]} dots to cover as few of as can be
   */
  draw({ paper, font, colours }, dots) {
    const { pen, camera } = this;
    const size = camera.width < 600 ? 11 : 12;
    /** @param {MapTopic} topic */
    const setFont = (topic) => pen.font = `${topic.parent ? 400 : 600} ${size}px ${font}`;
    this.#awaitRest();
    this.#placed ??= this.#place(size, setFont, dots);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    for (const { topic, x, y, box } of this.#placed) {
      const [right, down] = [
        clamp(0, box.x, box.x + box.width),
        clamp(0, box.y, box.y + box.height),
      ];
      if (Math.hypot(right, down) <= LONGEST_GAP) continue;
      Object.assign(pen, { lineWidth: 1, strokeStyle: colours.get(topic.hue)?.dot });
      pen.beginPath();
      pen.moveTo(camera.left(x), camera.top(y));
      pen.lineTo(camera.left(x) + right, camera.top(y) + down);
      pen.stroke();
    }
    // A halo keeps a name legible and hides fewer dots than a plate would.
    Object.assign(pen, { strokeStyle: paper, lineWidth: 4 });
    for (const { topic, x, y, lines, box } of this.#placed) {
      setFont(topic);
      pen.fillStyle = colours.get(topic.hue)?.label ?? "";
      const left = camera.left(x) + box.x + box.width / 2;
      const middle = camera.top(y) + box.y + box.height / 2;
      const top = (/** @type {number} */ line) =>
        middle + (line - (lines.length - 1) / 2) * size * LINE_HEIGHT;
      lines.forEach((text, line) => pen.strokeText(text, left, top(line)));
      lines.forEach((text, line) => pen.fillText(text, left, top(line)));
    }
  }

  #awaitRest() {
    const { zoom, centreX, centreY } = this.camera;
    const view = `${zoom} ${centreX} ${centreY}`;
    if (view === this.#view) return;
    this.#view = view;
    clearTimeout(this.#resting);
    if (!this.#placed) return;
    this.#resting = setTimeout(() => {
      this.forgetPlaces();
      this.repaint();
    }, REST_MS);
  }

  /**
   * @param {number} size
   * @param {(topic: MapTopic) => void} setFont
   * @param {Box[]} dots
   */
  #place(size, setFont, dots) {
    const { pen, camera } = this;
    const main = this.#labels.filter(({ topic }) => !topic.parent);
    const withSubtopics = camera.zoom >= SUBTOPIC_ZOOM || main.length <= FEW_TOPICS;
    const origin = pen.canvas.getBoundingClientRect();
    const taken = [...document.querySelectorAll(".map-zoom, .map-caption")].map((control) => {
      const { x, y, width, height } = control.getBoundingClientRect();
      return { x: x - origin.x, y: y - origin.y, width, height };
    });
    /** @type {(topic: MapTopic, text: string) => number} */
    const measure = (topic, text) => {
      setFont(topic);
      return pen.measureText(text).width;
    };
    return placeLabels(withSubtopics ? this.#labels : main, camera, { size, taken, dots, measure })
      .map(({ box, ...label }) => ({
        ...label,
        box: { ...box, x: box.x - camera.left(label.x), y: box.y - camera.top(label.y) },
      }));
  }
}
