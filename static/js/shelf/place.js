/** The reader's place on the shelf. The rows come too late for the browser to return to it. */

/** @typedef {{scrollY: number, rows: [selector: string, top: number][]}} ScrollPlace */

const SETTLE_MS = 150;

let settling = 0;

function remember() {
  const rows = [...document.querySelectorAll("#shelf .row")].flatMap((row) => {
    const { top, bottom } = row.getBoundingClientRect();
    const id = CSS.escape(row.getAttribute("data-id") ?? "");
    const selector = `#${row.closest("section")?.id} [data-id="${id}"]`;
    return bottom > 0 && top < innerHeight ? [[selector, top]] : [];
  });
  history.replaceState({ scrollY, rows }, "");
}

/**
 * Draw the rows, and then return to the place: to the first row that was in view and is still in
 * its list, since those above it may have gone to another.
 * @param {() => Promise<void>} draw
 */
export async function keepingPlace(draw) {
  /** @type {ScrollPlace | null} */
  const place = history.state;
  await draw();
  if (!place?.scrollY) return;
  for (const [selector, top] of place.rows) {
    const row = document.querySelector(selector);
    if (row) return scrollBy(0, row.getBoundingClientRect().top - top);
  }
  scrollTo(0, place.scrollY);
}

history.scrollRestoration = "manual";
// Not every browser keeps a state that is set while the page is being left.
addEventListener("click", remember);
addEventListener("scroll", () => {
  clearTimeout(settling);
  settling = setTimeout(remember, SETTLE_MS);
});
