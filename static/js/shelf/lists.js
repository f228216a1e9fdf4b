/** The shelf's three lists. A row stays where it was first put, whatever the reader does to it. */

import { asRow, fetchCatalog, fetchRecords } from "../records.js";
import { drawRow, element, paperLink } from "../row.js";
import { paintStars, toggleButton } from "./stars.js";
import { suggest } from "./suggest.js";

/** @import { Catalog, PaperRecord } from "../records.js" */
/** @import { Shelf } from "./store.js" */
/** @import { Suggestion } from "./suggest.js" */

const MOST_SUGGESTIONS = 8;

/** @param {string} name */
const section = (name) => /** @type {HTMLElement} */ (document.getElementById(name));

export function listedIds() {
  const rows = document.querySelectorAll("#shelf .row");
  return new Set([...rows].map((row) => row.getAttribute("data-id") ?? ""));
}

export function emptyLists() {
  for (const name of ["unread", "suggested", "finished"]) {
    section(name).querySelector(".rows")?.replaceChildren();
    section(name).hidden = true;
  }
}

/**
 * Give a row to each paper of the shelf that has none, and suggest more if there is room.
 * @param {Shelf} shelf
 */
export async function extendLists({ saved, read }) {
  const latestFirst = [...new Set([...read, ...saved].reverse())];
  const [catalog, records] = await Promise.all([fetchCatalog(), fetchRecords(latestFirst)]);
  const listed = listedIds();
  const added = records.filter(({ id }) => !listed.has(id));
  const starred = records.filter(({ id }) => saved.includes(id));
  const room = MOST_SUGGESTIONS - section("suggested").querySelectorAll(".row").length;
  const suggestions = suggest(starred, new Set([...listed, ...latestFirst])).slice(0, room);
  const suggested = await fetchRecords(suggestions.map(({ id }) => id));

  const rows = (/** @type {boolean} */ isRead) =>
    added.filter(({ id }) => read.includes(id) === isRead).map((one) => shelfRow(one, catalog));
  extend("unread", rows(false));
  extend("finished", rows(true));
  extend("suggested", suggested.map((record) => suggestedRow(record, catalog, suggestions)));
}

/**
 * @param {string} name
 * @param {HTMLElement[]} rows
 */
function extend(name, rows) {
  section(name).querySelector(".rows")?.prepend(...rows);
  section(name).hidden = !section(name).querySelector(".row");
  paintStars(section(name));
}

/**
 * @param {PaperRecord} record
 * @param {Catalog} catalog
 */
function shelfRow(record, catalog) {
  const row = drawRow(asRow(record, catalog));
  const chips = row.querySelector(".chips") ?? row.appendChild(element("p", "chips"));
  chips.append(toggleButton("read-mark", _("Mark as read")));
  return row;
}

/**
 * @param {PaperRecord} record
 * @param {Catalog} catalog
 * @param {Suggestion[]} suggestions
 */
function suggestedRow(record, catalog, suggestions) {
  const [best, ...others] = suggestions.find(({ id }) => id === record.id)?.reasons ?? [];
  const place = { title: "\0" }, phrases = best.phrases.join(", ");
  const reason = others.length > 0
    ? ngettext(
      "Because you saved {title} and {count} more",
      "Because you saved {title} and {count} more",
      others.length,
      place,
    )
    : _("Because you saved {title}", place);
  const [before, after] =
    (phrases ? _("{reason}. In common: {phrases}", { reason, phrases }) : reason).split(
      place.title,
    );
  const why = element("p", "row-why", before, paperLink(asRow(best.saved)), after);
  const row = shelfRow(record, catalog);
  row.append(why);
  return row;
}
