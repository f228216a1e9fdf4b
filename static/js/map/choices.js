/** What the reader lights up: a search, a topic, or the papers of both. The address keeps them. */

import { followBuild, keyOf } from "../records.js";
import { element } from "../row.js";
import { root } from "../shelf/store.js";
import { say } from "./caption.js";
import { drawLegend, markInLegend } from "./legend.js";

/** @import { Painter } from "./painter.js" */
/** @import { MapTopic } from "./scene.js" */

const TYPING_MS = 200;

const query = /** @type {HTMLInputElement} */ (document.getElementById("map-query"));
const arrival = new URLSearchParams(location.search);
let slug = arrival.get("topic") ?? "";
let latest = 0;
query.value = arrival.get("q") ?? query.value;

/**
 * @param {Painter} painter
 * @param {() => void} changed
 */
export function followChoices(painter, changed) {
  let typingTimer = 0;
  slug = painter.scene.renamed.get(slug) ?? slug;
  const update = () => lightUp(painter, clear).then(changed);
  function clear() {
    slug = query.value = "";
    painter.canvas.focus({ preventScroll: true });
    update();
  }
  query.addEventListener("input", () => {
    clearTimeout(typingTimer);
    typingTimer = setTimeout(update, TYPING_MS);
  });
  query.form?.addEventListener("submit", update);
  drawLegend(painter.scene.topics, (pressed) => {
    slug = pressed === slug ? "" : pressed;
    // On a phone the list is below the map.
    if (painter.canvas.getBoundingClientRect().top < 0) painter.canvas.scrollIntoView();
    update();
  });
  update();
}

/**
 * @param {Painter} painter
 * @param {() => void} clear
 */
async function lightUp(painter, clear) {
  const turn = ++latest;
  const { keys, topics } = painter.scene;
  const text = query.value.trim();
  const topic = topics.find((one) => one.slug === slug);
  const parameters = keepInAddress({ q: text, topic: topic?.slug ?? "" });
  markInLegend(slug);
  const matches = text ? await search(text).catch(() => null) : undefined;
  if (turn !== latest) return;

  const found = new Set(matches?.full.map(keyOf));
  const isLit = (/** @type {number} */ key, /** @type {number} */ dot) =>
    +((!text || found.has(key)) && (!topic || topic.dots.has(dot)));
  painter.light(matches || (topic && !text) ? Uint8Array.from(keys, isLit) : null, topic);
  if (matches === null) return say(_("The search failed. Press Enter to retry."));
  if (!painter.lit) return say(slug ? _("That topic is no longer in the catalog.") : "");

  const count = painter.lit.reduce((sum, on) => sum + on, 0);
  const href = root + (text ? `search/?${parameters}` : `topics/${slug}/`);
  const listing = count > 0 ? _("List") : matches?.partial.length && _("See partial matches");
  say(
    [...matches?.notes ?? [], tally(count, topic, text)].join(" "),
    ...listing ? [element("a", { href }, listing)] : [],
    element("button", { type: "button", onclick: clear }, _("Clear")),
  );
}

/** @param {string} text */
async function search(text) {
  const { findPapers } = await import("../search/client.js");
  // The search answers from the newest build, whose papers the dots must be.
  return (await Promise.all([findPapers(text), followBuild()]))[0];
}

/**
 * @param {number} count
 * @param {MapTopic | undefined} topic
 * @param {string} text
 */
function tally(count, topic, text) {
  if (!topic) {
    if (!count) return _("No paper matches");
    return ngettext("{count} paper matches", "{count} papers match", count);
  }
  const named = { topic: topic.name };
  if (!count) {
    return text ? _("No paper in {topic} matches", named) : _("No paper in {topic}", named);
  }
  return text
    ? ngettext("{count} paper in {topic} matches", "{count} papers in {topic} match", count, named)
    : ngettext("{count} paper in {topic}", "{count} papers in {topic}", count, named);
}

/** @param {Record<string, string>} choices */
function keepInAddress(choices) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(choices)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  history.replaceState(history.state, "", address);
  return address.searchParams;
}
