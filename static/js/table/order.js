/** A table's order is `sort` in the address: a column's name, after a minus sign if descending. */

/** @param {HTMLTableElement} table */
export function headersOf(table) {
  return [...table.rows[0].cells];
}

/**
 * Make the headers buttons, which go from ascending to descending, and back to the list's order.
 * @param {HTMLTableElement} table @param {(sort: string) => void} choose
 */
export function offerSorting(table, choose) {
  for (const header of headersOf(table).filter((one) => one.dataset.sort)) {
    const button = document.createElement("button"), name = header.dataset.sort ?? "";
    button.type = "button";
    button.append(...header.childNodes);
    button.addEventListener("click", () => {
      choose(!header.ariaSort ? name : header.ariaSort === "ascending" ? `-${name}` : "");
    });
    header.append(button);
  }
}

/** Returns the place of the column, or -1. @param {HTMLTableElement} table @param {string} sort */
export function markSorted(table, sort) {
  const headers = headersOf(table), direction = sort[0] === "-" ? "descending" : "ascending";
  const place = headers.findIndex((one) => one.dataset.sort === sort.replace(/^-/, ""));
  headers.forEach((header, at) => header.ariaSort = at === place ? direction : null);
  return place;
}

/**
 * A stable sort by the ranks that the build gives, in which 0 is an empty cell and comes last.
 * @template Item
 * @param {Item[]} items @param {(item: Item) => number} rankOf @param {string} sort
 */
export function byRank(items, rankOf, sort) {
  const sign = sort[0] === "-" ? -1 : 1;
  return items.map((item) => ({ item, key: sign * rankOf(item) || Number.MAX_VALUE }))
    .sort((a, b) => a.key - b.key).map(({ item }) => item);
}
