// The search page. The URL holds all of its state: each control changes that, and `show` follows.
import { element } from "../row.js";
import { paintStars } from "../shelf/stars.js";
import { ask } from "./client.js";
import { drawFacets } from "./facet-panel.js";
import { keepPlace, returnTo } from "./place.js";
import { describeCount, describePapers, drawResult } from "./results.js";

/** @typedef {keyof typeof EXPORT_FORMATS} Format */

const EXPORT_FORMATS =
  /** @type {const} */ ({ bibtex: "BibTeX", ris: "RIS", csv: "CSV", text: "references" });
const FIRST_ROWS = 10, MORE_ROWS = 20, MOST_RESTORED_ROWS = 500;
const TYPING_PAUSE_MS = 80;
/** The facets' data waits this long, so that on a slow link it does not hold up the next letter. */
const FACET_PAUSE_MS = 400;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const box = /** @type {HTMLInputElement} */ (part("q"));
const sort = /** @type {HTMLSelectElement} */ (part("sort"));
const results = part("results");
const exportFailure = element("p", { id: "export-failure", role: "alert" });
const pageTitle = document.title;

let turn = 0, timer = 0, isTyping = false, shownVersion = "";

function readUrl() {
  const url = new URLSearchParams(location.search);
  // Only the index knows which parameters are facets.
  const ticked = [...url].filter(([, value]) => value).map((
    [name],
  ) => [name, url.getAll(name).filter(Boolean)]);
  return {
    query: url.get("q") ?? "",
    chosen: /** @type {import("./facets.js").Chosen} */ (Object.fromEntries(ticked)),
    byDate: url.get("sort") === "date",
    to: Math.max(FIRST_ROWS, Math.floor(Number(url.get("n"))) || 0),
  };
}

/** @param {Record<string, string[]>} changes @param {boolean} isNewStep Back undoes it. */
function writeUrl(changes, isNewStep) {
  const url = new URL(location.href);
  for (const [name, values] of Object.entries({ n: [], ...changes })) {
    url.searchParams.delete(name);
    for (const value of values) if (value) url.searchParams.append(name, value);
  }
  if (url.href !== location.href) history[isNewStep ? "pushState" : "replaceState"](null, "", url);
}

/**
 * Show what the URL asks for.
 * @param {number} from How many rows are already right.
 * @param {import("./place.js").Place} [place] Where the reader was.
 */
async function show(from = 0, place) {
  const mine = ++turn, search = readUrl();
  if (!from) search.to = Math.min(search.to, MOST_RESTORED_ROWS);
  sort.value = search.byDate ? "date" : "";
  results.removeAttribute("data-query");
  results.ariaBusy = "true";
  try {
    const answer = await ask("rows", { ...search, from });
    if (mine !== turn) return;
    if (from && answer.version !== shownVersion) return void show();
    draw(answer, search.query, from);
    if (place) await returnTo(place, showFacets);
    if (!part("facets").dataset.drawn) await new Promise((go) => setTimeout(go, FACET_PAUSE_MS));
    if (mine === turn) await showFacets();
    // Results that needed no download cannot tell that the site was deployed again.
    if (mine === turn && await ask("version", null) !== answer.version && mine === turn) show();
  } catch (error) {
    if (mine === turn) fail(error);
  }
}

/** On a phone the facets are folded away, and their data is not fetched until they are opened. */
async function showFacets() {
  if (!part("refine").offsetParent) return;
  const mine = turn, search = readUrl();
  const facets = await ask("facets", search);
  if (mine === turn) drawFacets(part("facets"), facets, search.chosen);
}

/** @param {import("./results.js").Answer} answer @param {string} query @param {number} from */
function draw(answer, query, from) {
  const rows = answer.rows.map(drawResult);
  results[from ? "append" : "replaceChildren"](...rows);
  paintStars(results);
  if (from) rows[0]?.querySelector("a")?.focus();
  part("count").textContent = describeCount(answer);
  part("reading").textContent = answer.notes.join(" ");
  part("ticked").textContent = `${answer.ticked || ""}`;
  part("failure").hidden = true;
  exportFailure.remove();
  part("nothing").hidden = answer.full + answer.partial > 0;
  part("more").hidden = results.children.length >= answer.full + answer.partial;
  part("export").hidden = !answer.full;
  for (const [format, name] of Object.entries(EXPORT_FORMATS)) {
    part(`export-${format}`).textContent = `${describePapers(answer.full)} as ${name}`;
  }
  document.title = [query.trim().slice(0, 60), pageTitle].filter(Boolean).join(" · ");
  shownVersion = answer.version;
  results.ariaBusy = null;
  results.dataset.query = query;
}

/** @param {unknown} error */
function fail(error) {
  console.warn(error);
  part("failure").hidden = false;
  // What an earlier query found would pass for this one's.
  part("facets").replaceChildren();
  if (results.ariaBusy) {
    for (const id of ["results", "count", "reading"]) part(id).replaceChildren();
    for (const id of ["nothing", "export", "more"]) part(id).hidden = true;
    results.ariaBusy = null;
  }
  part("failure").scrollIntoView({ block: "nearest" });
}

/** Of the full matches only. @param {Format} format */
async function exportResults(format) {
  exportFailure.remove();
  try {
    const [{ full }, shelf] = await Promise.all([
      ask("ids", readUrl()),
      import("../shelf/export.js"),
    ]);
    await shelf.exportPapers(full, format);
  } catch (error) {
    console.warn(error);
    exportFailure.textContent =
      "The export failed. Check your connection and try again, or reload the page.";
    part("export").append(exportFailure);
    exportFailure.scrollIntoView({ block: "nearest" });
  }
}

/** @param {Record<string, string[]>} changes */
function change(changes) {
  clearTimeout(timer);
  writeUrl({ q: [box.value], ...changes }, !(isTyping && "q" in changes));
  isTyping = false;
  show();
}

/** A run of typing is one step in the history. */
function onInput() {
  turn++;
  results.removeAttribute("data-query");
  clearTimeout(timer);
  timer = setTimeout(() => {
    change({ q: [box.value] });
    isTyping = true;
  }, TYPING_PAUSE_MS);
}

/** @param {KeyboardEvent} event */
function onArrow(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.isComposing || event.altKey || event.metaKey) return;
  const row = /** @type {Element} */ (event.target).closest(".row");
  const links = /** @type {NodeListOf<HTMLElement>} */ (results.querySelectorAll("h3 > a"));
  const stops = [box, ...links, part("more")];
  const here = stops.findIndex((stop) => row ? row.contains(stop) : stop === event.target);
  // On arriving from another page's search box, nothing has the focus yet.
  const isArrival = event.target === document.body && step > 0 && !scrollY;
  if (here < 0 && !isArrival) return;
  event.preventDefault();
  stops[Math.max(here, 0) + step]?.focus();
}

function restore() {
  clearTimeout(timer);
  isTyping = false;
  box.value = readUrl().query;
  show(0, history.state?.place);
}

box.addEventListener("input", onInput);
box.addEventListener("blur", () => isTyping = false);
box.form?.addEventListener("submit", (event) => {
  event.preventDefault();
  change({ q: [box.value] });
});
sort.addEventListener("change", () => change({ sort: [sort.value] }));
part("facets").addEventListener("change", ({ target }) => {
  const { name, value, checked } = /** @type {HTMLInputElement} */ (target);
  const others = new URLSearchParams(location.search).getAll(name).filter((other) =>
    other !== value
  );
  change({ [name]: checked ? [...others, value] : others });
});
part("more").addEventListener("click", () => {
  if (!results.hasAttribute("data-query")) return;
  writeUrl({ n: [`${results.children.length + MORE_ROWS}`] }, false);
  show(results.children.length);
});
part("retry").addEventListener("click", () => show());
for (const format of /** @type {Format[]} */ (Object.keys(EXPORT_FORMATS))) {
  part(`export-${format}`).addEventListener("click", () => exportResults(format));
}
part("show-facets").addEventListener("click", ({ currentTarget }) => {
  const button = /** @type {HTMLElement} */ (currentTarget);
  button.ariaExpanded = `${button.ariaExpanded !== "true"}`;
  if (button.ariaExpanded === "true") part("facets").focus({ preventScroll: true });
  showFacets().catch(fail);
});
matchMedia("(max-width: 46rem)").addEventListener("change", () => showFacets().catch(console.warn));
document.addEventListener("keydown", onArrow);
addEventListener("popstate", restore);
keepPlace();

if (box.value && !location.search) onInput();
else restore();
