/** The page of saved papers: its lists, its exports, and backing it up. */

import { asRow, fetchCatalog, fetchRecords } from "../records.js";
import { drawRow, element, paperLink } from "../row.js";
import { download } from "./download.js";
import { exportPapers } from "./export.js";
import { paintStars, shelfIsCurrent, toggleButton } from "./stars.js";
import {
  canStore,
  followRedirects,
  loadShelf,
  onShelfChange,
  parseShelf,
  updateShelf,
} from "./store.js";
import { suggest } from "./suggest.js";

/** @import { Catalog, PaperRecord } from "../records.js" */
/** @import { Suggestion } from "./suggest.js" */

const MOST_SUGGESTIONS = 8;
const BLOCKED = "This browser is not letting the site store your shelf.";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const exportButtons = /** @type {NodeListOf<HTMLButtonElement>} */ (
  document.querySelectorAll("[data-format]")
);
const backupFile = /** @type {HTMLInputElement} */ (byId("backup-file"));

/**
 * Papers unstarred on this page stay until it is left, so that a slip can be undone.
 * @type {Set<string>}
 */
const listed = new Set();
let latestShow = 0;

/** @param {string} message */
function say(message) {
  byId("shelf-status").textContent = message;
}

/** @param {number} count */
function papers(count) {
  return count === 1 ? "1 paper" : `${count} papers`;
}

async function show() {
  const turn = ++latestShow;
  const { saved, read } = loadShelf();
  saved.forEach((id) => listed.add(id));
  const [catalog, records] = await Promise.all([
    fetchCatalog(),
    fetchRecords([...listed].reverse()),
  ]);
  const starred = records.filter(({ id }) => saved.includes(id));
  const suggestions = suggest(starred, new Set([...listed, ...read])).slice(0, MOST_SUGGESTIONS);
  const suggested = await fetchRecords(suggestions.map(({ id }) => id));
  if (turn !== latestShow) return;

  const rows = (/** @type {boolean} */ isRead) =>
    records.filter(({ id }) => read.includes(id) === isRead).map((one) => shelfRow(one, catalog));
  keepingFocus(() => {
    fill("unread", rows(false));
    fill("finished", rows(true));
    fill("suggested", suggested.map((record) => suggestedRow(record, catalog, suggestions)));
  });
  byId("shelf-empty").hidden = records.length > 0;
  exportButtons.forEach((button) => button.disabled = starred.length === 0);
  const gone = saved.length - starred.length;
  if (gone > 0) say(`Saved, but no longer in the catalog: ${papers(gone)}.`);
}

function showOrExplain() {
  return show().catch(() => say("Your papers could not be loaded. Reload the page to try again."));
}

/**
 * @param {string} section
 * @param {HTMLElement[]} rows
 */
function fill(section, rows) {
  byId(section).hidden = rows.length === 0;
  byId(section).querySelector(".rows")?.replaceChildren(...rows);
  paintStars(byId(section));
}

/** @param {() => void} replaceRows */
function keepingFocus(replaceRows) {
  const focused = document.activeElement;
  const id = focused?.closest(".row")?.getAttribute("data-id");
  replaceRows();
  if (!id) return;
  const control = focused?.matches(".read-mark") ? ".read-mark" : ".star";
  const again = byId("shelf").querySelector(`[data-id="${CSS.escape(id)}"] ${control}`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/**
 * @param {PaperRecord} record
 * @param {Catalog} catalog
 */
function shelfRow(record, catalog) {
  const row = drawRow(asRow(record, catalog));
  row.querySelector(".chips")?.append(toggleButton("read-mark", "Mark as read"));
  return row;
}

/**
 * @param {PaperRecord} record
 * @param {Catalog} catalog
 * @param {Suggestion[]} suggestions
 */
function suggestedRow(record, catalog, suggestions) {
  const [best, ...others] = suggestions.find(({ id }) => id === record.id)?.reasons ?? [];
  const why = element("p", "row-why", "Because you saved ", paperLink(asRow(best.saved)));
  if (others.length > 0) why.append(` and ${others.length} more`);
  if (best.phrases.length > 0) why.append(`. In common: ${best.phrases.join(", ")}`);
  const row = shelfRow(record, catalog);
  row.append(why);
  return row;
}

/** Restoring adds to the shelf, so it can lose nothing. */
async function restore() {
  const backup = parseShelf(await backupFile.files?.[0]?.text().catch(() => "") ?? "");
  backupFile.value = "";
  if (!backup) return say("That file is not a backup that this site can read. Nothing changed.");
  if (!updateShelf((ids, list) => [...ids, ...backup[list]])) return say(BLOCKED);
  say(`Restored ${papers(backup.saved.length)}.`);
  await followRedirects();
}

for (const button of exportButtons) {
  const format = /** @type {"bibtex" | "ris" | "csv"} */ (button.dataset.format);
  button.addEventListener("click", () => {
    exportPapers(loadShelf().saved, format).catch(() => say("The export failed. Try again."));
  });
}
byId("back-up").addEventListener("click", () => {
  download("shelf.json", "application/json", JSON.stringify(loadShelf(), null, 2));
});
byId("restore").addEventListener("click", () => backupFile.click());
backupFile.addEventListener("change", restore);

if (!canStore()) say(BLOCKED);
await shelfIsCurrent;
onShelfChange(showOrExplain);
await showOrExplain();
