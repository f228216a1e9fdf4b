// The search page. The URL holds all of its state: each control changes that, and `show` follows.
import { element } from "../row.js";
import { paintStars } from "../shelf/stars.js";
import { ask } from "./client.js";
import { keepPlace, returnTo } from "./place.js";
import { describeCount, describeExport, drawResult } from "./results.js";

/** @import { Answer } from "./results.js" */
/** @typedef {keyof typeof EXPORT_FORMATS} Format */

const EXPORT_FORMATS =
  /** @type {const} */ ({ bibtex: "BibTeX", ris: "RIS", csv: "CSV", text: _("references") });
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
const tableElement = results.closest("table");
/** Only in the table layout. */
const loadingTable = tableElement && import("../table/results.js")
  .then(({ tableOfResults }) => tableOfResults(tableElement, (order) => change({ sort: [order] })));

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
    sort: url.get("sort") ?? "",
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
  markOutdated();
  try {
    const [answer, table] = await Promise.all([ask("rows", { ...search, from }), loadingTable]);
    if (mine !== turn) return;
    if (from && answer.version !== shownVersion) return void show();
    spellAsStored(answer.ticked);
    draw(answer, search, from, table);
    if (place) await returnTo(place, showFacets);
    if (!part("facets").dataset.drawn) await new Promise((go) => setTimeout(go, FACET_PAUSE_MS));
    if (mine === turn) await showFacets();
    if (mine === turn) await followBuild();
  } catch (error) {
    if (mine === turn) fail(error);
  }
}

/** The address may have a topic's former slug, which no tick could remove. @param {Answer["ticked"]} ticked */
function spellAsStored(ticked) {
  const url = new URL(location.href);
  if (ticked.every(({ name, value }) => url.searchParams.has(name, value))) return;
  for (const { name } of ticked) url.searchParams.delete(name);
  for (const { name, value } of ticked) url.searchParams.append(name, value);
  history.replaceState(history.state, "", url);
}

/** What shows answers an earlier question, and must look so. */
function markOutdated() {
  results.removeAttribute("data-query");
  results.ariaBusy = "true";
}

/** Results that needed no download cannot tell that the site was deployed again. */
async function followBuild() {
  const mine = turn;
  if (await ask("version", null) !== shownVersion && mine === turn) show();
}

/** On a phone the facets are folded away, and their data is not fetched until they are opened. */
async function showFacets() {
  if (!part("refine").offsetParent) return;
  const mine = turn;
  const [facets, panel] = await Promise.all([ask("facets", readUrl()), import("./facet-panel.js")]);
  if (mine === turn) panel.drawFacets(part("facets"), facets);
}

/**
 * @param {Answer} answer @param {{query: string, sort: string}} search @param {number} from
 * @param {Awaited<typeof loadingTable>} table
 */
function draw(answer, { query, sort: order }, from, table) {
  const rows = answer.rows.map((row) => drawResult(row, table?.drawRow));
  results[from ? "append" : "replaceChildren"](...rows);
  paintStars(results);
  if (from) rows[0]?.querySelector("a")?.focus();
  // Without words no paper matches best, and the latest come first.
  sort.options[0].disabled = !answer.isRanked;
  sort.value = order;
  if (table?.markSorted(order) && !sort.value) sort.value = "column";
  if (!sort.value) sort.value = answer.isRanked ? "" : "date";
  part("count").textContent = describeCount(answer);
  part("reading").textContent = answer.notes.join(" ");
  part("ticked").textContent = `${answer.ticked.length || ""}`;
  part("chosen").replaceChildren(...answer.ticked.map(drawTicked));
  part("failure").hidden = true;
  exportFailure.remove();
  part("nothing").hidden = answer.full + answer.partial > 0;
  part("more").hidden = results.children.length >= answer.full + answer.partial;
  part("export").hidden = !answer.full;
  for (const [format, name] of Object.entries(EXPORT_FORMATS)) {
    part(`export-${format}`).textContent = describeExport(answer.full, name);
  }
  document.title = [query.trim().slice(0, 60), pageTitle].filter(Boolean).join(" · ");
  shownVersion = answer.version;
  results.ariaBusy = null;
  results.dataset.query = query;
}

/** @param {Answer["ticked"][number]} ticked */
function drawTicked({ name, value, facet, label }) {
  const onclick = () => {
    tick(name, value, false);
    part("chosen").focus({ preventScroll: true });
  };
  const text = label === facet || label.startsWith(`${facet} `) || label.startsWith(`${facet}:`)
    ? label
    : `${facet}: ${label}`;
  const ariaLabel = _("Remove the filter {filter}", { filter: text });
  return element("button", { type: "button", className: "button", ariaLabel, onclick }, text);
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
    const [{ full, version }, shelf] = await Promise.all([
      ask("ids", readUrl()),
      import("../shelf/export.js"),
    ]);
    if (version !== shownVersion) show();
    await shelf.exportPapers(full, format);
  } catch (error) {
    console.warn(error);
    exportFailure.textContent = _(
      "The export failed. Check your connection and try again, or reload the page.",
    );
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

/** @param {string} name @param {string} value @param {boolean} isTicked */
function tick(name, value, isTicked) {
  const others = new URLSearchParams(location.search).getAll(name).filter((one) => one !== value);
  change({ [name]: isTicked ? [...others, value] : others });
}

/** A run of typing is one step in the history. */
function onInput() {
  turn++;
  markOutdated();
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
  const row = /** @type {Element} */ (event.target).closest("#results > *");
  const links =
    /** @type {NodeListOf<HTMLElement>} */ (results.querySelectorAll(":is(h3, th > .row) > a"));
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
  tick(name, value, checked);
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
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && !results.ariaBusy) followBuild().catch(console.warn);
});
addEventListener("popstate", restore);
keepPlace();

if (box.value && !location.search) onInput();
else restore();
