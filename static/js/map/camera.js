/** Which part of the map is in view, and how its places become pixels. */

/** @import { Scene } from "./scene.js" */

export const EXTENT = 4096;
const MARGIN = 28;
const MOST_ZOOM = 60;
// Distances on the map are rough, so it may stretch a little to fill the screen.
const MOST_STRETCH = 1.8;

export class Camera {
  width = 1;
  height = 1;
  zoom = 1;
  centreX = EXTENT / 2;
  centreY = EXTENT / 2;
  #fitX = 1;
  #fitY = 1;

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    Object.assign(this, { width, height });
    const [fitX, fitY] = [width, height].map((side) => Math.max(side - 2 * MARGIN, 1) / EXTENT);
    this.#fitX = Math.min(fitX, fitY * MOST_STRETCH);
    this.#fitY = Math.min(fitY, fitX * MOST_STRETCH);
  }

  /** @param {number} x */
  left(x) {
    return (x - this.centreX) * this.#fitX * this.zoom + this.width / 2;
  }

  /** @param {number} y */
  top(y) {
    return (y - this.centreY) * this.#fitY * this.zoom + this.height / 2;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  sees(x, y) {
    const [left, top] = [this.left(x), this.top(y)];
    return left >= 0 && left <= this.width && top >= 0 && top <= this.height;
  }

  /**
   * Move the map by some pixels, but never out of sight.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.centreX = clamp(this.centreX - right / (this.#fitX * this.zoom), 0, EXTENT);
    this.centreY = clamp(this.centreY - down / (this.#fitY * this.zoom), 0, EXTENT);
  }

  /**
   * Zoom, keeping what is at a pixel in its place.
   * @param {number} factor
   */
  zoomBy(factor, left = this.width / 2, top = this.height / 2) {
    const before = this.zoom;
    this.zoom = clamp(before * factor, 1, MOST_ZOOM);
    const drift = 1 - this.zoom / before;
    this.pan((left - this.width / 2) * drift, (top - this.height / 2) * drift);
  }

  reset() {
    Object.assign(this, { zoom: 1, centreX: EXTENT / 2, centreY: EXTENT / 2 });
  }

  /**
   * The dot nearest to a pixel, or -1 if none is within reach.
   * @param {Scene} scene
   * @param {number} left
   * @param {number} top
   * @param {number} reach
   * @param {Uint8Array | null} lit if given, only these dots count
   */
  nearest({ x, y }, left, top, reach, lit) {
    let [nearest, least] = [-1, reach ** 2];
    for (let dot = 0; dot < x.length; dot++) {
      const distance = (this.left(x[dot]) - left) ** 2 + (this.top(y[dot]) - top) ** 2;
      if (distance < least && (!lit || lit[dot])) [nearest, least] = [dot, distance];
    }
    return nearest;
  }
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(value, high));
}
