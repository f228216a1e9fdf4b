/** The reader's shelf in localStorage. docs/reading.md describes the stored form. */

/** @typedef {"saved" | "read"} List */
/** @typedef {{version: number, saved: string[], read: string[]}} Shelf */
/** @typedef {{list: List, id: string, isOn: boolean}} Change */

const VERSION = 1;
const LISTS = /** @type {const} */ (["saved", "read"]);

/** The site's root, whatever sub-path it is under. */
export const root = new URL(document.documentElement.dataset.root || ".", location.href);

// Sites on one host share their storage, so the key names the site.
const KEY = `papershelf:${root.pathname}`;

// Each tab has its own copy of the storage for a moment, so one can write over another's change.
// They therefore tell each other of each change, and put back any recent one that goes missing.
const tabs = new BroadcastChannel(KEY);
const RECENT_MS = 2000;
/** @type {Map<string, Change & {until: number}>} */
const recent = new Map();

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

/** @returns {string | null} null if storage is blocked */
export function storedText() {
  try {
    return localStorage.getItem(KEY) ?? JSON.stringify(emptyShelf());
  } catch {
    return null;
  }
}

function stored() {
  return parseShelf(storedText() ?? "");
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

/** Why a change could not be stored. */
export function storageTrouble() {
  return storedText() === null || canStore()
    ? _("This browser is not letting the site store your shelf.")
    : _("Your shelf is stored in a form that this site cannot read. It is left as it is.");
}

/**
 * Change both lists. A stored value that cannot be read is never overwritten.
 * @param {(ids: string[], list: List) => string[]} change
 * @returns {boolean} whether the change was stored
 */
export function updateShelf(change) {
  const before = stored();
  if (!before) return false;
  const after = { ...before };
  const changes = LISTS.flatMap((list) => {
    const [had, has] = [new Set(before[list]), new Set(change(before[list], list))];
    after[list] = [...has];
    return [...had, ...has].filter((id) => had.has(id) !== has.has(id))
      .map((id) => ({ list, id, isOn: has.has(id) }));
  });
  if (!store(after)) return false;
  noteChanges(changes);
  tabs.postMessage(changes);
  return true;
}

/** @param {Shelf} shelf */
function store(shelf) {
  try {
    localStorage.setItem(KEY, JSON.stringify(shelf));
  } catch {
    return false;
  }
  dispatchEvent(new Event("shelfchange"));
  return true;
}

/** @param {Change[]} changes */
function noteChanges(changes) {
  const until = Date.now() + RECENT_MS;
  for (const change of changes) recent.set(`${change.list} ${change.id}`, { ...change, until });
}

function restoreRecentChanges() {
  const shelf = stored();
  if (!shelf) return;
  const lost = [...recent.values()]
    .filter(({ list, id, isOn, until }) => until > Date.now() && shelf[list].includes(id) !== isOn);
  for (const { list, id, isOn } of lost) {
    shelf[list] = isOn ? [...shelf[list], id] : shelf[list].filter((other) => other !== id);
  }
  if (lost.length > 0) store(shelf);
}

tabs.addEventListener("message", ({ data }) => {
  noteChanges(data);
  restoreRecentChanges();
});
addEventListener("storage", restoreRecentChanges);

/** @param {() => void} listener called after a change, in this tab or in another */
export function onShelfChange(listener) {
  addEventListener("shelfchange", listener);
  addEventListener("storage", listener);
  addEventListener("pageshow", (event) => event.persisted && listener());
}

/** @returns {Promise<Map<string, string>>} from an id that is gone to its paper's present one */
export async function fetchMoved() {
  const response = await fetch(new URL("data/moved.json", root), { cache: "no-cache" });
  return new Map(Object.entries(await response.json()));
}

/**
 * Replace the ids of papers that were renamed or merged since they were stored.
 * @returns {Promise<boolean>} whether the ids are known to be current
 */
export async function followRedirects() {
  const { saved, read } = loadShelf();
  if (saved.length + read.length === 0) return true;
  try {
    const moved = await fetchMoved();
    if ([...saved, ...read].some((id) => moved.has(id))) {
      updateShelf((ids) => ids.map((id) => moved.get(id) ?? id));
    }
    return true;
  } catch {
    // The old ids stay, and the next page tries again.
    return false;
  }
}
