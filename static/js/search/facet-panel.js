// The lists of topics, venues, years and so on beside the results.
import { element } from "../row.js";

/** @import { CountedFacet, Option } from "./facets.js" */

const FIRST_SHOWN = 7, MORE_SHOWN = 50;

/**
 * How many values each facet shows, once the reader has asked for more.
 * @type {Map<string, number>}
 */
const limits = new Map();

/** @param {HTMLElement} panel @param {CountedFacet[]} facets */
export function drawFacets(panel, facets) {
  const focused = panel.contains(document.activeElement) && document.activeElement?.id;
  const lists = facets.map(({ name, label, options, ticked }) => {
    const items = drawFacet(name, options, ticked, () => drawFacets(panel, facets));
    return items.length ? element("fieldset", {}, element("legend", "label", label), ...items) : "";
  });
  panel.replaceChildren(...lists);
  panel.dataset.drawn = "true";
  if (focused) (document.getElementById(focused) ?? panel).focus({ preventScroll: true });
}

/**
 * @param {string} name @param {Option[]} options @param {string[]} chosen
 * @param {() => void} redraw
 * @returns {HTMLElement[]}
 */
function drawFacet(name, options, chosen, redraw) {
  // A value from an old link stays in sight, so that it can be unticked.
  const gone = chosen.filter((value) => !options.some((option) => option.value === value));
  const live = [...options, ...gone.map((value) => ({ value, label: value, parent: "", count: 0 }))]
    .filter(({ value, count }) => count || chosen.includes(value));
  /** @param {Option} option */
  const childrenOf = (option) => live.filter(({ parent }) => parent === option.value);
  /** @param {Option} option @returns {boolean} */
  const isOpen = (option) => chosen.includes(option.value) || childrenOf(option).some(isOpen);
  /** @param {Option} option @param {number} depth @returns {HTMLElement[]} */
  const drawBranch = (option, depth) => [
    drawOption(name, option, chosen.includes(option.value), depth),
    ...isOpen(option) ? childrenOf(option).flatMap((child) => drawBranch(child, depth + 1)) : [],
  ];

  const tops = live.filter(({ parent, value }) =>
    !parent || (chosen.includes(value) && !live.some((other) => other.value === parent))
  );
  const limit = limits.get(name) ?? FIRST_SHOWN;
  const shown = tops.filter((top, place) => place < limit || isOpen(top));
  const items = shown.flatMap((top) => drawBranch(top, 0));
  if (shown.length === tops.length) return items;

  const label = ngettext("{count} more", "{count} more", tops.length - shown.length);
  const more = element("button", { id: `more-${name}s` }, label);
  more.addEventListener("click", () => {
    limits.set(name, limit + MORE_SHOWN);
    redraw();
    document.getElementById(optionId(name, tops[limit].value))?.focus();
  });
  return [...items, more];
}

/** @param {string} name @param {string} value */
const optionId = (name, value) => `facet-${name}-${encodeURIComponent(value)}`;

/** @param {string} name @param {Option} option @param {boolean} checked @param {number} depth */
function drawOption(name, { value, label, count }, checked, depth) {
  const id = optionId(name, value);
  const option = element(
    "label",
    "option",
    element("input", { type: "checkbox", id, name, value, checked }),
    element("span", {}, label),
    element("span", "count", count.toLocaleString(LOCALE)),
  );
  option.style.setProperty("--depth", `${depth}`);
  return option;
}
