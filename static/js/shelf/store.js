/** The reader's shelf in localStorage. docs/reading.md describes the stored form. */

/** @typedef {"saved" | "read"} List */
/** @typedef {{version: number, saved: string[], read: string[]}} Shelf */

const VERSION = 1;

/** The site's root, whatever sub-path it is under. */
export const root = new URL(document.documentElement.dataset.root || ".", location.href);

// Sites on one host share their storage, so the key names the site.
const KEY = `papershelf:${root.pathname}`;

/**
 * @param {string} text
 * @returns {Shelf | null} null for anything but a shelf of this version
 */
export function parseShelf(text) {
  /** @param {unknown} list */
  const isIds = (list) => Array.isArray(list) && list.every((id) => typeof id === "string");
  try {
    const { version, saved, read } = JSON.parse(text);
    return version === VERSION && isIds(saved) && isIds(read) ? { version, saved, read } : null;
  } catch {
    return null;
  }
}

/** @returns {Shelf | null} null if storage is blocked, or holds what this version cannot read */
function stored() {
  try {
    const text = localStorage.getItem(KEY);
    return text === null ? emptyShelf() : parseShelf(text);
  } catch {
    return null;
  }
}

/** @returns {Shelf} */
function emptyShelf() {
  return { version: VERSION, saved: [], read: [] };
}

export function loadShelf() {
  return stored() ?? emptyShelf();
}

export function canStore() {
  return stored() !== null;
}

/**
 * Change both lists. A stored value that cannot be read is never overwritten.
 * @param {(ids: string[], list: List) => string[]} change
 * @returns {boolean} whether the change was stored
 */
export function updateShelf(change) {
  const shelf = stored();
  if (!shelf) return false;
  shelf.saved = [...new Set(change(shelf.saved, "saved"))];
  shelf.read = [...new Set(change(shelf.read, "read"))];
  try {
    localStorage.setItem(KEY, JSON.stringify(shelf));
  } catch {
    return false;
  }
  dispatchEvent(new Event("shelfchange"));
  return true;
}

/** @param {() => void} listener called after a change, in this tab or in another */
export function onShelfChange(listener) {
  addEventListener("shelfchange", listener);
  addEventListener("storage", listener);
  addEventListener("pageshow", (event) => event.persisted && listener());
}

/**
 * Replace the ids of papers that were renamed or merged since they were stored.
 * @returns {Promise<boolean>} whether the ids are known to be current
 */
export async function followRedirects() {
  const { saved, read } = loadShelf();
  if (saved.length + read.length === 0) return true;
  try {
    const response = await fetch(new URL("data/moved.json", root), { cache: "no-cache" });
    /** @type {Map<string, string>} */
    const moved = new Map(Object.entries(await response.json()));
    if ([...saved, ...read].some((id) => moved.has(id))) {
      updateShelf((ids) => ids.map((id) => moved.get(id) ?? id));
    }
    return true;
  } catch {
    // The old ids stay, and the next page tries again.
    return false;
  }
}
