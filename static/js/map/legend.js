/** The list of topics beside the map. */

import { element } from "../row.js";

/** @import { MapTopic } from "./scene.js" */

const MOST_TOPICS_UNFOLDED = 30;

const legend = /** @type {HTMLElement} */ (document.getElementById("map-topics"));
const list = /** @type {HTMLElement} */ (legend.querySelector("ul"));

/**
 * @param {MapTopic[]} topics
 * @param {(slug: string) => void} press
 */
export function drawLegend(topics, press) {
  /** @type {(parent?: MapTopic) => HTMLElement[]} */
  const items = (parent) =>
    topics.filter((topic) => topic.parent === parent && topic.dots.size > 0).map((topic) => {
      const { slug, name, hue, dots } = topic;
      const button = element(
        "button",
        { type: "button", className: `chip hue-${hue}`, value: slug, onclick: () => press(slug) },
        `${name} `,
        element("small", {}, dots.size.toLocaleString(LOCALE)),
      );
      const subtopics = items(topic);
      const folder = subtopics.length > 0 && element(
        "details",
        { open: topics.length <= MOST_TOPICS_UNFOLDED },
        element(
          "summary",
          {},
          element("span", "visually-hidden", _("Subtopics of {topic}", { topic: name })),
        ),
        element("ul", {}, ...subtopics),
      );
      return element("li", {}, button, folder);
    });
  list.replaceChildren(...items());
  legend.toggleAttribute("hidden", topics.every(({ hue }) => hue === "none"));
}

/** @param {string} slug of the chosen topic, or empty */
export function markInLegend(slug) {
  for (const button of list.querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(button.value === slug));
    if (button.value !== slug) continue;
    button.closest("details")?.toggleAttribute("open", true);
    // Only the list scrolls: on a phone, `scrollIntoView` would take the page away from the map.
    const top = button.getBoundingClientRect().top - list.getBoundingClientRect().top;
    if (top < 0 || top > list.clientHeight) list.scrollTop += top - list.clientHeight / 2;
  }
}
