// The reader's place in the results. They arrive too late for the browser to scroll back by itself.

/**
 * A row and its distance from the top of the screen, which outlast a change of the layout above
 * it; and whether the facets, which on a phone lie there, are unfolded.
 * @typedef {{id?: string, top: number, isUnfolded: boolean}} Place
 */

const SCROLL_PAUSE_MS = 150;

const unfoldButton = /** @type {HTMLElement} */ (document.getElementById("show-facets"));
const shownRows =
  () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll("#results .row")]);

/** Note the place in the history as it changes: a phone may drop the page without `pagehide`. */
export function keepPlace() {
  const note = () => {
    if (!document.querySelector("#results[data-query]")) return;
    const row = scrollY
      ? shownRows().find((one) => one.getBoundingClientRect().bottom > 0)
      : undefined;
    const top = row?.getBoundingClientRect().top ?? 0;
    const place = { id: row?.dataset.id, top, isUnfolded: unfoldButton.ariaExpanded === "true" };
    history.replaceState({ place }, "");
  };
  let pause = 0;
  addEventListener("scroll", () => {
    clearTimeout(pause);
    pause = setTimeout(note, SCROLL_PAUSE_MS);
  });
  addEventListener("click", note);
  history.scrollRestoration = "manual";
}

/** @param {Place} place @param {() => Promise<void>} showFacets */
export async function returnTo({ id, top, isUnfolded }, showFacets) {
  unfoldButton.ariaExpanded = `${isUnfolded}`;
  const scroll = () => {
    const row = shownRows().find((one) => one.dataset.id === id);
    scrollTo(0, row ? scrollY + row.getBoundingClientRect().top - top : 0);
  };
  scroll();
  if (isUnfolded) await showFacets().then(scroll);
}
