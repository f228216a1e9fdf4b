/** Mouse, touch and keys, turned into moves of the camera and picks of a place. */

/** @import { Camera } from "./camera.js" */

/**
 * @typedef {object} Listener
 * @property {() => void} moved
 * @property {(left: number, top: number) => void} hovered
 * @property {(left: number, top: number, how: string, inNewTab?: boolean) => void} picked
 *   by mouse, touch, pen or key
 */

export const ZOOM_STEP = 1.6;
const KEY_STEP = 60;
/** How far a press may stray before it is a drag, in pixels. A finger is less steady. */
const MOUSE_SLOP = 6, TOUCH_SLOP = 15;
const MIDDLE_BUTTON = 1;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Camera} camera
 * @param {Listener} listener
 */
export function followGestures(canvas, camera, listener) {
  followPointers(canvas, camera, listener);
  followKeys(canvas, camera, listener);
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a trackpad arrives as small steps of the wheel, with Control held.
    camera.zoomBy(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), event.offsetX, event.offsetY);
    listener.moved();
  }, { passive: false });
}

/** @type {typeof followGestures} */
function followPointers(canvas, camera, listener) {
  /** @type {Map<number, {left: number, top: number}>} */
  const pointers = new Map();
  let isDrag = false, how = "mouse";

  canvas.addEventListener("pointerdown", (event) => {
    how = event.pointerType;
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    isDrag = pointers.size > 0;
    pointers.set(event.pointerId, { left: event.offsetX, top: event.offsetY });
  });
  canvas.addEventListener("pointermove", ({ pointerId, offsetX: left, offsetY: top }) => {
    const last = pointers.get(pointerId);
    if (!last) return listener.hovered(left, top);
    const slop = how === "mouse" ? MOUSE_SLOP : TOUCH_SLOP;
    isDrag ||= Math.hypot(left - last.left, top - last.top) > slop;
    if (!isDrag) return;
    const before = grip([...pointers.values()]);
    const after = grip([...pointers.set(pointerId, { left, top }).values()]);
    camera.pan(after.left - before.left, after.top - before.top);
    if (before.span > 0) camera.zoomBy(after.span / before.span, after.left, after.top);
    listener.moved();
  });
  canvas.addEventListener("pointerup", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  // Picking waits for the click, which would otherwise land on the card that the pick shows.
  canvas.addEventListener("click", ({ offsetX, offsetY, ctrlKey, metaKey, shiftKey }) => {
    if (!isDrag) listener.picked(offsetX, offsetY, how, ctrlKey || metaKey || shiftKey);
  });
  canvas.addEventListener("auxclick", ({ offsetX, offsetY, button }) => {
    if (button === MIDDLE_BUTTON) listener.picked(offsetX, offsetY, how, true);
  });
  // Otherwise the middle button starts to scroll.
  canvas.addEventListener("mousedown", (event) => {
    if (event.button === MIDDLE_BUTTON) event.preventDefault();
  });
}

/**
 * The middle of one or two pointers, and the distance between them.
 * @param {{left: number, top: number}[]} pointers
 */
function grip([one, other = one]) {
  return {
    left: (one.left + other.left) / 2,
    top: (one.top + other.top) / 2,
    span: Math.hypot(one.left - other.left, one.top - other.top),
  };
}

/** @type {typeof followGestures} */
function followKeys(canvas, camera, listener) {
  /** @type {Record<string, (() => void) | undefined>} */
  const moves = {
    "ArrowLeft": () => camera.pan(KEY_STEP, 0),
    "ArrowRight": () => camera.pan(-KEY_STEP, 0),
    "ArrowUp": () => camera.pan(0, KEY_STEP),
    "ArrowDown": () => camera.pan(0, -KEY_STEP),
    "+": () => camera.zoomBy(ZOOM_STEP),
    "=": () => camera.zoomBy(ZOOM_STEP),
    "-": () => camera.zoomBy(1 / ZOOM_STEP),
  };
  canvas.addEventListener("keydown", (event) => {
    if (event.key === "Enter") listener.picked(camera.width / 2, camera.height / 2, "key");
    const move = moves[event.key];
    if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    move();
    listener.moved();
  });
}
