/** The page of saved papers: its messages, its exports, and backing it up. */

import { styleMenu } from "../cite/choice.js";
import { fetchRecords, onNewBuild } from "../records.js";
import { element } from "../row.js";
import { download } from "./download.js";
import { exportPapers } from "./export.js";
import { emptyLists, extendLists, listedIds } from "./lists.js";
import { keepingPlace } from "./place.js";
import {
  canStore,
  fetchMoved,
  followRedirects,
  loadShelf,
  onShelfChange,
  parseShelf,
  root,
  storageTrouble,
  storedText,
  updateShelf,
} from "./store.js";

/** @import { Shelf } from "./store.js" */

const MOST_IDS_NAMED = 3;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const exportButtons = /** @type {NodeListOf<HTMLButtonElement>} */ (
  document.querySelectorAll("[data-format]")
);
const backupFile = /** @type {HTMLInputElement} */ (byId("backup-file"));
/** What is wrong with the shelf, for as long as it is. */
const trouble = element("span", {});
/** How the last action ended. It floats, so it is in view and moves no row. */
const outcome = element("span", "notice");

/** @type {Set<string>} ids that were looked for, and are not in the catalog */
let gone = new Set();
let showing = Promise.resolve();

/** @param {Shelf} shelf */
function idsOn({ saved, read }) {
  return [...new Set([...saved, ...read])];
}

/** @param {Shelf} shelf */
function unlistedOn(shelf) {
  const listed = listedIds();
  return idsOn(shelf).filter((id) => !listed.has(id));
}

async function showNow() {
  if (unlistedOn(loadShelf()).some((id) => !gone.has(id))) {
    const isCurrent = await followRedirects();
    const shelf = loadShelf();
    await extendLists(shelf);
    gone = new Set(unlistedOn(shelf));
    // A paper that has only moved must not be offered for removal.
    if (!isCurrent && gone.size > 0) throw new Error("the redirects could not be fetched");
  }
  const shelf = loadShelf();
  const starred = shelf.saved.filter((id) => !gone.has(id)).length;
  byId("shelf-empty").hidden = listedIds().size > 0;
  exportButtons.forEach((button) => button.disabled = starred === 0);
  if (canStore()) offerRemoval(idsOn(shelf).filter((id) => gone.has(id)));
  else trouble.replaceChildren(storageTrouble());
}

/** One at a time, so that no paper gets two rows. */
function show() {
  return showing = showing.then(showNow).catch(() => {
    gone.clear();
    trouble.replaceChildren(_("Your papers could not be loaded. Reload the page to try again."));
  });
}

/** @param {string[]} missing */
function offerRemoval(missing) {
  if (missing.length === 0) return trouble.replaceChildren();
  const named = missing.slice(0, MOST_IDS_NAMED).join(", ");
  const more = missing.length > MOST_IDS_NAMED ? ", …" : "";
  const remove = element("button", { type: "button", className: "button" }, _("Remove from shelf"));
  remove.addEventListener("click", () => {
    const stored = updateShelf((ids) => ids.filter((id) => !missing.includes(id)));
    outcome.textContent = stored
      ? ngettext("Removed {count} paper.", "Removed {count} papers.", missing.length)
      : storageTrouble();
  });
  trouble.replaceChildren(
    ngettext(
      "On your shelf, but no longer in the catalog: {count} paper ({ids}).",
      "On your shelf, but no longer in the catalog: {count} papers ({ids}).",
      missing.length,
      { ids: named + more },
    ),
    " ",
    remove,
  );
}

/** A reader may have shelves in several catalogs, and several backups of each. */
function backupName() {
  const title = document.querySelector(".brand")?.textContent || root.host + root.pathname;
  const words = title.toLowerCase().slice(0, 60).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return `${[...words, "shelf", new Date().toISOString().slice(0, 10)].join("-")}.json`;
}

/** Restoring adds to the shelf, so it can lose nothing. Returns how it went. */
async function restore() {
  const backup = parseShelf(await backupFile.files?.[0]?.text().catch(() => "") ?? "");
  backupFile.value = "";
  if (!backup) return _("That file is not a backup that this site can read. Nothing changed.");
  const moved = await fetchMoved();
  const listed = idsOn(backup);
  const known = (await fetchRecords(listed.map((id) => moved.get(id) ?? id))).length;
  if (listed.length === 0) return _("That backup is empty. Nothing changed.");
  if (known === 0) {
    return _(
      "None of that backup’s papers is in this catalog. Is it another catalog’s? Nothing changed.",
    );
  }
  if (!updateShelf((ids, list) => [...ids, ...backup[list]])) return storageTrouble();
  const missing = listed.length - known;
  const restored = ngettext("Restored {count} paper.", "Restored {count} papers.", known);
  const rest = ngettext(
    "Not in this catalog: {count} paper.",
    "Not in this catalog: {count} papers.",
    missing,
  );
  return missing ? `${restored} ${rest}` : restored;
}

/** A shelf that cannot be read is handed over as it is, so that it is not lost. */
function backUp() {
  const text = canStore() ? JSON.stringify(loadShelf(), null, 2) : storedText();
  if (text === null) outcome.textContent = storageTrouble();
  else download(backupName(), "application/json", text);
}

for (const button of exportButtons) {
  const format = /** @type {"text" | "bibtex" | "ris" | "csv"} */ (button.dataset.format);
  button.addEventListener("click", () => {
    exportPapers(loadShelf().saved, format)
      .catch(() => outcome.textContent = _("The export failed. Try again."));
  });
}
const referencesButton = document.getElementById("export-references");
referencesButton?.after(styleMenu(referencesButton.dataset.style ?? ""));
byId("back-up").addEventListener("click", backUp);
byId("restore").addEventListener("click", () => backupFile.click());
backupFile.addEventListener("change", async () => {
  outcome.textContent = await restore()
    .catch(() => _("The backup could not be checked against the catalog. Nothing changed."));
});
addEventListener("click", () => outcome.replaceChildren(), { capture: true });
byId("shelf-status").replaceChildren(trouble, outcome);

function showAnew() {
  keepingPlace(() => {
    emptyLists();
    gone.clear();
    return show();
  });
}

// A page that the browser kept in memory comes back as one that it loads anew would.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  outcome.replaceChildren();
  showAnew();
});
onNewBuild(showAnew);
onShelfChange(show);
keepingPlace(show);
