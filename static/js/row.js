/** The list row of templates/rows.html, for search results, the shelf and the map. */

import { root } from "./shelf/store.js";

/**
 * The build escaped the HTML, as it did every page's.
 * @typedef {object} Row
 * @property {string} id
 * @property {string} titleHtml
 * @property {boolean} derived
 * @property {string} authorsHtml
 * @property {string} published The venue and the year.
 * @property {string} gistHtml
 * @property {string[][]} topics Each one's slug, name and hue.
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties A string is the class.
 * @param {...(Node | string | false)} children
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, typeof properties === "string" ? { className: properties } : properties);
  for (const child of children) if (child) made.append(child);
  return made;
}

/** @param {Pick<Row, "id" | "titleHtml">} row */
export function paperLink({ id, titleHtml }) {
  return element("a", { href: `${root}papers/${id}/`, innerHTML: titleHtml });
}

/** @param {Row} row */
export function drawRow(row) {
  const chips = row.topics.map(([slug, name, hue]) =>
    element("a", { className: `chip hue-${hue}`, href: `${root}topics/${slug}/` }, name)
  );
  const item = element(
    "li",
    "row",
    element("h3", "row-title", paperLink(row)),
    element(
      "p",
      "row-meta",
      row.authorsHtml && element("span", { className: "row-authors", innerHTML: row.authorsHtml }),
      row.published && element("span", "row-venue", row.published),
      row.derived && element("span", "derived", "Derived title"),
    ),
    row.gistHtml && element("p", { className: "row-gist", innerHTML: row.gistHtml }),
    element("p", "chips", ...chips),
  );
  item.dataset.id = row.id;
  return item;
}
