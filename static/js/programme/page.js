/** The programme: narrows it as its address says, and opens it at what is on now. */

import { offerOwnZone } from "./times.js";

/** @param {string} selector @param {ParentNode} inside */
const all = (
  selector,
  inside = document,
) => /** @type {HTMLElement[]} */ ([...inside.querySelectorAll(selector)]);
const form = /** @type {HTMLFormElement} */ (document.getElementById("narrow"));
const menus = [...form.querySelectorAll("select")];
const dayLinks = /** @type {HTMLAnchorElement[]} */ (all(".programme-head nav a"));
const EARLY_MS = 6 * 3_600_000;

function narrow() {
  const chosen = menus.filter((menu) => menu.value);
  const tags = chosen.map((menu) => menu.selectedOptions[0].dataset.tag ?? "");
  const room = tags[chosen.findIndex((menu) => menu.name === "room")];
  const isByField = tags.length > Number(Boolean(room));
  /** @param {HTMLElement} one */
  const fits = (one) => tags.every((tag) => one.dataset.tags?.split(" ").includes(tag));
  for (const item of all(".block [data-tags]")) item.hidden = !fits(item);
  for (const block of all(".block")) {
    const isForAll = block.matches(".break") && !(room && block.dataset.tags);
    const isEmptied = block.matches(":has(details):not(:has(li:not([hidden])))");
    block.hidden = !isForAll && (!fits(block) || isEmptied);
    if (isByField) block.querySelector("details")?.toggleAttribute("open", true);
  }
  for (const band of all(".band")) band.hidden = !band.querySelector(".block:not([hidden])");
  for (const day of all(".day")) {
    day.classList.toggle("one-room", Boolean(room));
    all(".empty", day)[0].hidden = Boolean(day.querySelector(".band:not([hidden])"));
  }
  for (const link of dayLinks) link.search = location.search;
}

/** @param {HTMLElement} one @param {number} early */
function isOn({ dataset: { start = "", end = "" } }, early = 0) {
  return Date.parse(start) - early <= Date.now() && Date.now() < Date.parse(end);
}

function markWhatIsOn() {
  for (const block of all(".block")) block.ariaCurrent = isOn(block) ? "time" : null;
}

/** Only on arriving: a reader who chose a day, or came back, stays where they are. */
function goToNow() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const today = dayLinks.find((link) => isOn(link)) ?? dayLinks.find((a) => isOn(a, EARLY_MS));
  const isFirstPage = location.pathname.replace(/index\.html$/, "") === dayLinks[0].pathname;
  if (!today || (arrival && arrival.type !== "navigate")) return;
  if (location.hash ? location.hash !== "#now" : !isFirstPage) return;
  if (!document.getElementById(today.hash.slice(1))) {
    return location.replace(`${today.pathname}${location.search}#now`);
  }
  const left = all(".block:not([hidden])")
    .filter((block) => Date.now() < Date.parse(block.dataset.end ?? ""));
  // An exhibition that lasts all day is on too, but is not what the reader is looking for.
  const latest = left.findLast((block) => isOn(block))?.closest(".band")?.querySelector(".block");
  (latest ?? left[0])?.closest(".band")?.scrollIntoView({ block: "center" });
}

for (const menu of menus) {
  menu.value = new URLSearchParams(location.search).get(menu.name) ?? "";
  if (menu.selectedIndex < 0) menu.value = "";
}
form.hidden = menus.length === 0;
form.addEventListener("change", () => {
  const url = new URL(location.href);
  url.search = `${new URLSearchParams(menus.filter((m) => m.value).map((m) => [m.name, m.value]))}`;
  history.replaceState(null, "", url);
  narrow();
});
addEventListener(
  "beforeprint",
  () => all("details").forEach((one) => one.setAttribute("open", "")),
);
if (location.search) narrow();
offerOwnZone(all("[data-zone]")[0]);
markWhatIsOn();
setInterval(markWhatIsOn, 30_000);
goToNow();
