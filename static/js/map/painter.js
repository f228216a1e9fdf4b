/** Drawing the map on its canvas. */

import { clamp } from "./camera.js";
import { Lettering } from "./lettering.js";

/** @import { Camera } from "./camera.js" */
/** @import { MapTopic, Scene } from "./scene.js" */

// Squares are several times faster to draw than circles, and small ones look the same.
const LARGEST_SQUARE_RADIUS = 2;
const MOST_DOTS_WHEN_SPARSE = 500;
const SMALLEST_LIT_RADIUS = 3;

export class Painter {
  /** @type {Uint8Array | null} 1 for each dot that is lit up */
  lit = null;
  /** @type {number[]} those that stand out: the lit ones, or all */
  #shownDots = [];
  /** The dot to ring, or -1. */
  marked = -1;
  #frame = 0;
  #style = { paper: "", ink: "", font: "" };
  /** @type {Map<string, {dot: string, label: string}>} */
  #colours = new Map();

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
    this.lettering = new Lettering(this.pen, camera, () => this.repaint());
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
    this.lettering.choose(
      labels.filter(({ topic }) =>
        (!chosen || topic === chosen || topic.parent === chosen) &&
        (!lit || [...topic.dots].some((dot) => lit[dot]))
      ),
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
      this.lettering.forgetPlaces();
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
    const avoided = (sparse ? this.#shownDots : []).map((dot) => ({
      x: camera.left(this.scene.x[dot]) - shownRadius,
      y: camera.top(this.scene.y[dot]) - shownRadius,
      width: 2 * shownRadius,
      height: 2 * shownRadius,
    }));
    this.lettering.draw({ ...this.#style, colours: this.#colours }, avoided);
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

  /** @param {number} radius */
  #ring(radius) {
    const { pen, camera, scene, marked } = this;
    Object.assign(pen, { lineWidth: 2, strokeStyle: this.#style.ink });
    pen.beginPath();
    pen.arc(camera.left(scene.x[marked]), camera.top(scene.y[marked]), radius, 0, 2 * Math.PI);
    pen.stroke();
  }
}
