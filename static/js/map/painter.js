/** Drawing the map on its canvas. */

import { clamp } from "./camera.js";
import { LINE_HEIGHT, placeLabels } from "./labels.js";

/** @import { Camera } from "./camera.js" */
/** @import { Label, MapTopic, Scene } from "./scene.js" */

// Squares are several times faster to draw than circles, and small ones look the same.
const LARGEST_SQUARE_RADIUS = 2;
const MOST_DOTS_WHEN_SPARSE = 500;
const SMALLEST_LIT_RADIUS = 3;
const SUBTOPIC_ZOOM = 2.2;
/** With no more topics than this, subtopics are named without zoom. */
const FEW_TOPICS = 8;
/** A name that is more pixels than this from its place gets a leader line. */
const LONGEST_GAP = 14;

export class Painter {
  /** @type {Uint8Array | null} 1 for each dot that is lit up */
  lit = null;
  /** @type {number[]} those that stand out: the lit ones, or all */
  #shownDots = [];
  /** @type {Label[]} */
  #shownLabels = [];
  /** The dot to ring, or -1. */
  marked = -1;
  #frame = 0;
  #style = { paper: "", ink: "", font: "" };
  /** @type {Map<string, {dot: string, label: string}>} */
  #colours = new Map();
  /** @type {Map<string, number>} */
  #widths = new Map();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Scene} scene
   * @param {Camera} camera
   */
  constructor(canvas, scene, camera) {
    this.canvas = canvas;
    this.scene = scene;
    this.camera = camera;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.readColours();
    this.light(null);
  }

  /**
   * Only the topics of the lit dots keep their names.
   * @param {Uint8Array | null} lit
   * @param {MapTopic} [chosen] if given, only it and its subtopics do
   */
  light(lit, chosen) {
    const { keys, labels } = this.scene;
    this.lit = lit;
    this.#shownDots = [...keys.keys()].filter((dot) => !lit || lit[dot]);
    this.#shownLabels = labels.filter(({ topic }) =>
      (!chosen || topic === chosen || topic.parent === chosen) &&
      (!lit || [...topic.dots].some((dot) => lit[dot]))
    );
  }

  /** The stylesheet decides, so that a topic's dots match its chips in either scheme. */
  readColours() {
    const page = getComputedStyle(document.body);
    this.#style = { paper: page.backgroundColor, ink: page.color, font: page.fontFamily };
    const probe = this.canvas.appendChild(document.createElement("span"));
    probe.style.backgroundColor = "var(--topic)";
    probe.style.color = "color-mix(in oklab, var(--topic) 45%, var(--ink))";
    for (const hue of this.scene.dotsByHue.keys()) {
      probe.className = `hue-${hue}`;
      const { backgroundColor, color } = getComputedStyle(probe);
      this.#colours.set(hue, { dot: backgroundColor, label: color });
    }
    probe.remove();
  }

  /** Ask for one drawing before the next frame, however often it is called. */
  repaint() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#paint();
    });
  }

  #paint() {
    const { pen, canvas, camera, lit } = this;
    const [width, height] = [camera.width, camera.height].map((n) =>
      Math.round(n * devicePixelRatio)
    );
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, camera.width, camera.height);
    const room = Math.sqrt(camera.width * camera.height / this.scene.keys.length);
    const radius = clamp(0.2 * room * camera.zoom ** 0.5, 0.6, 5);
    const sparse = this.#shownDots.length <= MOST_DOTS_WHEN_SPARSE;
    if (sparse && !lit) this.#regions(0.42 * room * camera.zoom ** 0.5);
    if (lit) this.#dots(radius, 0.13, (dot) => !lit[dot]);
    const shownRadius = lit ? Math.max(radius + 1, sparse ? SMALLEST_LIT_RADIUS : 0) : radius;
    this.#dots(shownRadius, 0.88, (dot) => !lit || lit[dot] === 1);
    pen.globalAlpha = 1;
    this.#labels(sparse ? this.#shownDots : [], shownRadius);
    if (this.marked >= 0) this.#ring(radius + 4);
  }

  /**
   * @param {number} radius
   * @param {number} opacity
   * @param {(dot: number) => boolean} wanted
   */
  #dots(radius, opacity, wanted) {
    const { pen, camera, scene } = this;
    for (const [hue, dots] of scene.dotsByHue) {
      pen.fillStyle = this.#colours.get(hue)?.dot ?? "";
      pen.globalAlpha = hue === "none" && !this.lit ? opacity / 2 : opacity;
      for (const dot of dots) {
        const left = camera.left(scene.x[dot]);
        const top = camera.top(scene.y[dot]);
        const outside = left < -radius || left > camera.width + radius ||
          top < -radius || top > camera.height + radius;
        if (outside || !wanted(dot)) continue;
        if (radius <= LARGEST_SQUARE_RADIUS) {
          pen.fillRect(left - 0.85 * radius, top - 0.85 * radius, 1.7 * radius, 1.7 * radius);
        } else {
          pen.beginPath();
          pen.arc(left, top, radius, 0, 2 * Math.PI);
          pen.fill();
        }
      }
    }
  }

  /**
   * Tint the ground around each topic's dots, which are otherwise too far apart to look related.
   * @param {number} radius
   */
  #regions(radius) {
    const { pen, camera, scene } = this;
    pen.globalAlpha = 0.1;
    for (const [hue, dots] of scene.dotsByHue) {
      if (hue === "none") continue;
      pen.fillStyle = this.#colours.get(hue)?.dot ?? "";
      pen.beginPath();
      for (const dot of dots) {
        const [left, top] = [camera.left(scene.x[dot]), camera.top(scene.y[dot])];
        pen.moveTo(left + radius, top);
        pen.arc(left, top, radius, 0, 2 * Math.PI);
      }
      pen.fill();
    }
  }

  /**
   * @param {number[]} avoided dots
   * @param {number} radius
   */
  #labels(avoided, radius) {
    const { pen, camera, scene } = this;
    Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
    const size = camera.width < 600 ? 11 : 12;
    /** @param {MapTopic} topic */
    const setFont = (topic) =>
      pen.font = `${topic.parent ? 400 : 600} ${size}px ${this.#style.font}`;
    const main = this.#shownLabels.filter(({ topic }) => !topic.parent);
    const withSubtopics = camera.zoom >= SUBTOPIC_ZOOM || main.length <= FEW_TOPICS;
    const labels = withSubtopics ? this.#shownLabels : main;
    const placed = placeLabels(labels, camera, {
      size,
      taken: this.#controls(),
      dots: avoided.map((dot) => ({
        x: camera.left(scene.x[dot]) - radius,
        y: camera.top(scene.y[dot]) - radius,
        width: 2 * radius,
        height: 2 * radius,
      })),
      measure: (topic, text) => {
        const key = `${size} ${topic.slug} ${text}`;
        if (!this.#widths.has(key)) {
          setFont(topic);
          this.#widths.set(key, pen.measureText(text).width);
        }
        return this.#widths.get(key) ?? 0;
      },
    });
    placed.forEach((label) => this.#leader(label));
    // A halo keeps a name legible and hides fewer dots than a plate would.
    Object.assign(pen, { strokeStyle: this.#style.paper, lineWidth: 4, lineJoin: "round" });
    for (const { topic, lines, box } of placed) {
      setFont(topic);
      pen.fillStyle = this.#colours.get(topic.hue)?.label ?? "";
      for (const draw of [pen.strokeText, pen.fillText]) {
        lines.forEach((line, number) => {
          const down = (number - (lines.length - 1) / 2) * size * LINE_HEIGHT;
          draw.call(pen, line, box.x + box.width / 2, box.y + box.height / 2 + down);
        });
      }
    }
  }

  /** @param {import("./labels.js").PlacedLabel} label */
  #leader({ topic, x, y, box }) {
    const { pen, camera } = this;
    const [left, top] = [camera.left(x), camera.top(y)];
    const [endLeft, endTop] = [
      clamp(left, box.x, box.x + box.width),
      clamp(top, box.y, box.y + box.height),
    ];
    if (Math.hypot(endLeft - left, endTop - top) <= LONGEST_GAP) return;
    Object.assign(pen, { lineWidth: 1, strokeStyle: this.#colours.get(topic.hue)?.dot });
    pen.beginPath();
    pen.moveTo(left, top);
    pen.lineTo(endLeft, endTop);
    pen.stroke();
  }

  /** The parts of the canvas that the page covers. */
  #controls() {
    const origin = this.canvas.getBoundingClientRect();
    return [...document.querySelectorAll(".map-zoom, .map-caption")].map((control) => {
      const { x, y, width, height } = control.getBoundingClientRect();
      return { x: x - origin.x, y: y - origin.y, width, height };
    });
  }

  /** @param {number} radius */
  #ring(radius) {
    const { pen, camera, scene, marked } = this;
    Object.assign(pen, { lineWidth: 2, strokeStyle: this.#style.ink });
    pen.beginPath();
    pen.arc(camera.left(scene.x[marked]), camera.top(scene.y[marked]), radius, 0, 2 * Math.PI);
    pen.stroke();
  }
}
