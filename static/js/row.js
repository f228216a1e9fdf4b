/** The list row of templates/rows.html, made from a record. */

import { root } from "./shelf/store.js";

/** @import { Catalog, PaperRecord } from "./records.js" */

const ROW_AUTHORS = 4;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @param {PaperRecord} record */
export function paperLink(record) {
  const link = element("a", "", record.title);
  link.href = new URL(`papers/${record.id}/`, root).href;
  // The build escaped this HTML, as it did every page's.
  if (record.html) link.innerHTML = record.html;
  return link;
}

/**
 * @param {PaperRecord} record
 * @param {Catalog} catalog
 */
export function paperRow(record, catalog) {
  const gist = element("p", "row-gist");
  gist.innerHTML = record.gist ?? "";
  const row = element(
    "li",
    "row",
    element("h3", "row-title", paperLink(record)),
    element("p", "row-meta", ...facts(record)),
    gist,
    element("p", "chips", ...(record.topics ?? []).flatMap((slug) => chip(slug, catalog))),
  );
  row.dataset.id = record.id;
  return row;
}

/** @param {PaperRecord} record */
function facts({ authors = [], venue = "", year, derived }) {
  const names = authors.map(([family, given, suffix = ""]) =>
    `${given} ${family} ${suffix}`.trim()
  );
  const shown = names.length > ROW_AUTHORS
    ? `${names.slice(0, 3).join(", ")} et al.`
    : names.join(", ");
  return [
    ["row-authors", shown],
    ["row-venue", !year || venue.includes(String(year)) ? venue : `${venue} ${year}`.trim()],
    ["derived", derived ? "Derived title" : ""],
  ].filter(([, text]) => text).map(([className, text]) => element("span", className, text));
}

/**
 * @param {string} slug
 * @param {Catalog} catalog
 */
function chip(slug, catalog) {
  if (!Object.hasOwn(catalog.topics, slug)) return [];
  const [name, hue] = catalog.topics[slug];
  const link = element("a", `chip hue-${hue}`, name);
  link.href = new URL(`topics/${slug}/`, root).href;
  return [link];
}
