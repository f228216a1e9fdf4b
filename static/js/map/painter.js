/** Drawing the map on its canvas. */

import { clamp } from "./camera.js";

/** @import { Camera } from "./camera.js" */
/** @import { Label, Scene } from "./scene.js" */

// Squares are several times faster to draw than circles, and small ones look the same.
const LARGEST_SQUARE_RADIUS = 2;
const SUBTOPIC_ZOOM = 2.2;
const LABEL_GAP = 5;

export class Painter {
  /** @type {Uint8Array | null} 1 for each dot that a search found */
  lit = null;
  /** The dot to ring, or -1. */
  marked = -1;
  #frame = 0;
  #style = { paper: "", ink: "", font: "" };
  /** @type {Map<string, string>} */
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
    this.readColours();
  }

  /** The stylesheet decides, so that a topic's dots match its chips in either scheme. */
  readColours() {
    const page = getComputedStyle(document.body);
    this.#style = { paper: page.backgroundColor, ink: page.color, font: page.fontFamily };
    const probe = this.canvas.appendChild(document.createElement("span"));
    probe.style.color = "var(--topic)";
    for (const hue of this.scene.dotsByHue.keys()) {
      probe.className = `hue-${hue}`;
      this.#colours.set(hue, getComputedStyle(probe).color);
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
    const radius = clamp(0.2 * room * camera.zoom ** 0.5, 0.6, 6);
    if (lit) this.#dots(radius, 0.13, (dot) => !lit[dot]);
    this.#dots(lit ? radius + 1 : radius, 0.88, (dot) => !lit || lit[dot] === 1);
    pen.globalAlpha = 1;
    this.#labels();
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
      pen.fillStyle = this.#colours.get(hue) ?? this.#style.ink;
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

  /** Larger topics are named first, and a name that would touch another waits for more zoom. */
  #labels() {
    const { pen, camera } = this;
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    Object.assign(pen, {
      lineWidth: 4,
      strokeStyle: this.#style.paper,
      fillStyle: this.#style.ink,
    });
    /** @type {DOMRect[]} */
    const taken = [];
    for (const label of this.scene.labels) {
      if (label.isSubtopic && camera.zoom < SUBTOPIC_ZOOM) break;
      const box = this.#box(label);
      if (!box || taken.some((other) => overlap(box, other))) continue;
      taken.push(box);
      pen.strokeText(label.text, box.x + box.width / 2, box.y + box.height / 2);
      pen.fillText(label.text, box.x + box.width / 2, box.y + box.height / 2);
    }
  }

  /**
   * Set the label's font, and find the room that it needs; null when it is out of view.
   * @param {Label} label
   */
  #box(label) {
    const { pen, camera } = this;
    const [left, top] = [camera.left(label.x), camera.top(label.y)];
    if (left < 0 || left > camera.width || top < 0 || top > camera.height) return null;
    const size = label.isSubtopic || camera.width < 600 ? 12 : 13;
    pen.font = `${label.isSubtopic ? 400 : 600} ${size}px ${this.#style.font}`;
    const [width, height] = [pen.measureText(label.text).width, size].map((n) => n + 2 * LABEL_GAP);
    return new DOMRect(
      clamp(left - width / 2, 0, camera.width - width),
      top - height / 2,
      width,
      height,
    );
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

/**
 * @param {DOMRect} one
 * @param {DOMRect} other
 */
function overlap(one, other) {
  return one.left < other.right && other.left < one.right &&
    one.top < other.bottom && other.top < one.bottom;
}
