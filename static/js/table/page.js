/** A list's table: lets it scroll with the page when it fits, and sorts it where it stands. */

import { byRank, markSorted, offerSorting } from "./order.js";

/** @param {HTMLTableElement} table */
function followWidth(table) {
  const frame = /** @type {HTMLElement} */ (table.parentElement);
  const measure = () => {
    const fits = frame.classList.toggle("fits", table.offsetWidth <= frame.offsetWidth);
    frame.tabIndex = fits ? -1 : 0;
  };
  const observer = new ResizeObserver(() => requestAnimationFrame(measure));
  observer.observe(table);
  observer.observe(frame);
  measure();
}

/** @param {HTMLTableElement} table */
function sortInPlace(table) {
  const sections = [...table.tBodies].map((body) => ({ body, rows: [...body.rows] }));
  // A paper may stand under several headings, and a sorted table has none.
  const papers = [...table.querySelectorAll("[data-id]")].map((
    title,
  ) => /** @type {const} */ ([title.getAttribute("data-id"), title.closest("tr")]));
  const distinct = /** @type {HTMLTableRowElement[]} */ ([...new Map(papers).values()]);

  const show = () => {
    const sort = new URLSearchParams(location.search).get("sort") ?? "";
    const place = markSorted(table, sort);
    for (const { body, rows } of sections) body.replaceChildren(...place < 0 ? rows : []);
    if (place < 0) return;
    /** @param {HTMLTableRowElement} row */
    const rankOf = (row) => Number(row.dataset.ranks?.split(" ")[place]);
    sections[0].body.append(...byRank(distinct, rankOf, sort));
  };
  offerSorting(table, (sort) => {
    history.replaceState(null, "", sort ? `?${new URLSearchParams({ sort })}` : location.pathname);
    show();
    // The header stays in view, so the reader may be far below the new first row.
    table.parentElement?.scrollTo({ top: 0 });
    scrollBy(0, Math.min(table.getBoundingClientRect().top, 0));
  });
  if (location.search) show();
}

const table = document.querySelector(".table > table");
if (table instanceof HTMLTableElement) {
  if (table.querySelector("[data-ranks]") && !table.querySelector("thead a")) sortInPlace(table);
  followWidth(table);
}
