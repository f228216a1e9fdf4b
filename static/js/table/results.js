/** A search result as a row of the table in templates/table.html. */

import { drawByline, drawCautions, drawChips, drawLinks, element, paperLink } from "../row.js";
import { headersOf, markSorted, offerSorting } from "./order.js";

/** @import { Row } from "../row.js" */

/** @param {HTMLTableElement} table @param {(sort: string) => void} choose */
export function tableOfResults(table, choose) {
  offerSorting(table, choose);
  return {
    drawRow: (/** @type {Row} */ row) => drawTableRow(row, table),
    /** Returns whether a column has that order. @param {string} sort */
    markSorted: (sort) => markSorted(table, sort) >= 0,
  };
}

/** @param {Row} row @param {HTMLTableElement} table */
function drawTableRow(row, table) {
  /** @param {Node[]} nodes */
  const spaced = (nodes) => nodes.flatMap((node) => [" ", node]).slice(1);
  const cells = headersOf(table).map((header, place) => {
    switch (header.dataset.part) {
      case "title": {
        const title = element("div", "row", ...spaced([paperLink(row), ...drawCautions(row)]));
        title.dataset.id = row.id;
        return element("th", { scope: "row" }, title);
      }
      case "authors":
        return element("td", "names", ...row.names.length ? drawByline(row) : []);
      case "topics":
        return element("td", {}, ...drawChips(row));
      case "links":
        return element("td", "links", ...spaced(drawLinks(row)));
      default:
        return element("td", { innerHTML: row.cells?.[place] ?? "" });
    }
  });
  return element("tr", {}, ...cells);
}
