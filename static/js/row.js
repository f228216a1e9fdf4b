/** The list row of templates/fragments.html, for search results, the shelf and the map. */

import { root } from "./shelf/store.js";

/**
 * The parts that only some rows have. A local file's address is its path from the site's root.
 * @typedef {object} RowExtras
 * @property {boolean} [derived] The title is.
 * @property {string[]} [marks] Each name's, such as `*`.
 * @property {boolean} [edited] The names are those of editors.
 * @property {boolean} [more_authors]
 * @property {string} [retraction] `retracted` or `withdrawn`.
 * @property {string[]} [badges]
 * @property {string[]} [when] Each slot's time and room.
 * @property {[label: string, address: string][]} [links]
 * @property {[address: string, width: number, height: number]} [image]
 * @property {string[]} [cells] In the table layout, each column's HTML.
 *
 * @typedef {object} RowParts The build escaped the HTML, as it did every page's.
 * @property {string} id
 * @property {string} titleHtml
 * @property {string[]} names
 * @property {{first: number, last: boolean, highlighted: string[]}} byline Which names show.
 * @property {number[]} [matchedNames] The places of those that a search asked for.
 * @property {string} published The venue and the year.
 * @property {string} gistHtml
 * @property {string[][]} topics Each one's slug, name and hue.
 *
 * @typedef {RowParts & RowExtras} Row
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties A string is the class.
 * @param {...(Node | string | false | undefined)} children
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
  const { names, published, badges = [], gistHtml, image } = row;
  const facts = [
    names.length > 0 && element("span", "row-authors", ...drawByline(row)),
    published && element("span", "row-venue", published),
    ...drawCautions(row),
    ...badges.map((badge) => element("span", "badge", badge)),
    ...drawLinks(row),
  ].filter(Boolean);
  const chips = drawChips(row);
  const item = element(
    "li",
    "row",
    element("h3", "row-title", paperLink(row)),
    facts.length > 0 && element("p", "row-meta", ...facts.flatMap((fact) => [" ", fact]).slice(1)),
    row.when && element("p", "row-when", ...row.when.map((line) => element("span", {}, line))),
    gistHtml && element("p", { className: "row-gist", innerHTML: gistHtml }),
    chips.length > 0 && element("p", "chips", ...chips),
    image && drawImage(...image),
  );
  item.dataset.id = row.id;
  return item;
}

/** @param {Row} row */
export function drawCautions({ derived, retraction }) {
  const caution = retraction === "retracted" ? _("Retracted") : _("Withdrawn");
  return [
    ...derived ? [element("span", "derived", _("Derived title"))] : [],
    ...retraction ? [element("span", "badge retracted", caution)] : [],
  ];
}

/** @param {Row} row */
export function drawLinks({ links = [] }) {
  return links.map(([label, address]) => element("a", { href: linkTarget(address) }, label));
}

/** @param {Row} row */
export function drawChips({ topics }) {
  return topics.slice(0, 1).filter(([, , hue]) => hue !== "none").map(([slug, name, hue]) =>
    element("a", { className: `chip hue-${hue}`, href: `${root}topics/${slug}/` }, name)
  );
}

/** @param {string} address @param {number} width @param {number} height */
function drawImage(address, width, height) {
  const src = linkTarget(address);
  return element("img", { className: "row-image", alt: "", loading: "lazy", width, height, src });
}

/** A run of names that are cut is an ellipsis or, at the end, "et al.". @param {Row} row */
export function drawByline({ names, byline, matchedNames = [], marks = [], edited, more_authors }) {
  /** @param {number} place */
  const isShown = (place) =>
    place < byline.first || (byline.last && place === names.length - 1) ||
    byline.highlighted.includes(names[place]) || matchedNames.includes(place);
  const parts = names.flatMap((name, place) => {
    if (!isShown(place)) return [];
    const named = byline.highlighted.includes(name) ? element("b", {}, name) : name;
    const before = !place ? "" : isShown(place - 1) ? ", " : ", …, ";
    return [
      before,
      matchedNames.includes(place) ? element("mark", {}, named) : named,
      marks[place],
    ];
  });
  const isCut = more_authors || !isShown(names.length - 1);
  const role = names.length > 1 ? _("(eds.)") : _("(ed.)");
  return [...parts, isCut && " " + _("et al."), edited && ` ${role}`];
}

/** @param {string} address */
function linkTarget(address) {
  if (/^https?:\/\//i.test(address)) return address;
  return root + address.split("/").map(encodeURIComponent).join("/");
}
