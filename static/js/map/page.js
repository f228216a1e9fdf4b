/** The map's page: joins the scene, the camera, the painter and what the reader does. */

import { asRow, fromNewestBuild, onNewBuild, recordByKey } from "../records.js";
import { paperLink } from "../row.js";
import { Camera } from "./camera.js";
import { offerUnseen, say } from "./caption.js";
import { cardIsPinned, hideCard, showCard } from "./card.js";
import { followChoices } from "./choices.js";
import { followGestures, ZOOM_STEP } from "./gestures.js";
import { Painter } from "./painter.js";
import { loadScene } from "./scene.js";

/** @type {Record<string, number>} pixels */
const REACH = { mouse: 12, pen: 12, touch: 24, key: Infinity };
// A card waits for the pointer to rest, or a sweep across the map would fetch every record.
const HOVER_MS = 70;
const SETTLE_MS = 300;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector(".map canvas"));
const camera = new Camera();
let hoverTimer = 0;
let settleTimer = 0;

function sayFailed() {
  say(_("Part of the map could not be loaded. Reload the page to try again."));
}

/**
 * Ring a dot and show its card; -1 clears both.
 * @param {Painter} painter
 * @param {number} dot
 */
function mark(painter, dot, pinned = false) {
  painter.marked = dot;
  painter.repaint();
  clearTimeout(hoverTimer);
  hideCard();
  canvas.classList.toggle("on-dot", dot >= 0);
  if (dot < 0) return;
  const { keys, x, y } = painter.scene;
  const place = { left: camera.left(x[dot]), top: camera.top(y[dot]), pinned };
  hoverTimer = setTimeout(() => showCard(keys[dot], place).catch(sayFailed), pinned ? 0 : HOVER_MS);
}

/** Back from a paper returns to the same part of the map, even if the browser loads it anew. */
function rememberView() {
  const { zoom, centreX, centreY } = camera;
  history.replaceState({ zoom, centreX, centreY }, "");
}

/**
 * The view has changed, or what is lit up.
 * @param {Painter} painter
 */
function moved(painter) {
  mark(painter, -1);
  const { lit, scene: { x, y } } = painter;
  const unseen = lit?.reduce((sum, on, dot) => sum + +(on && !camera.sees(x[dot], y[dot])), 0);
  offerUnseen(unseen ?? 0, () => {
    camera.reset();
    moved(painter);
    canvas.focus({ preventScroll: true });
  });
  clearTimeout(settleTimer);
  settleTimer = setTimeout(rememberView, SETTLE_MS);
}

/** @param {number} key @param {boolean} inNewTab */
async function openPaper(key, inNewTab) {
  const record = await recordByKey(key).catch(() => undefined) ??
    await fromNewestBuild(() => recordByKey(key));
  if (!record) return;
  const { href } = paperLink(asRow(record));
  if (inNewTab) open(href, "_blank", "noopener");
  else location.assign(href);
}

/** @param {Painter} painter */
function followCanvas(painter) {
  /** @type {(left: number, top: number, how: string) => number} */
  const dotAt = (left, top, how) =>
    camera.nearest(painter.scene, left, top, REACH[how] ?? REACH.mouse, painter.lit);
  followGestures(canvas, camera, {
    moved: () => moved(painter),
    hovered(left, top) {
      const dot = dotAt(left, top, "mouse");
      if (dot !== painter.marked && !cardIsPinned()) mark(painter, dot);
    },
    picked(left, top, how, inNewTab = false) {
      const dot = dotAt(left, top, how);
      // A mouse has shown the card already; a finger or a key has not.
      if (dot < 0 || how !== "mouse") mark(painter, dot, true);
      else openPaper(painter.scene.keys[dot], inNewTab).catch(sayFailed);
    },
  });
  canvas.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType === "mouse" && !cardIsPinned()) mark(painter, -1);
  });
  new ResizeObserver(() => {
    camera.resize(canvas.clientWidth, canvas.clientHeight);
    moved(painter);
  }).observe(canvas);
}

/** @param {Painter} painter */
function followControls(painter) {
  const moves = {
    "zoom-in": () => camera.zoomBy(ZOOM_STEP),
    "zoom-out": () => camera.zoomBy(1 / ZOOM_STEP),
    "zoom-reset": () => camera.reset(),
  };
  for (const [id, move] of Object.entries(moves)) {
    byId(id).addEventListener("click", () => {
      move();
      moved(painter);
    });
  }
  addEventListener("keydown", ({ key }) => key === "Escape" && mark(painter, -1));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
    painter.readColours();
    painter.repaint();
  });
}

Object.assign(camera, history.state);
addEventListener("click", rememberView);
byId("map-search").addEventListener("submit", (event) => event.preventDefault());
loadScene().then((scene) => {
  const painter = new Painter(canvas, scene, camera);
  followCanvas(painter);
  followControls(painter);
  followChoices(painter, () => moved(painter));
  // The address and the history keep the reader's choices and view.
  onNewBuild(() => location.reload());
}).catch(sayFailed);
