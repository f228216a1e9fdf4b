/** The switch from the event's times to the reader's own. Each time is a `<time>` with its offset. */

import { element } from "../row.js";
import { root } from "../shelf/store.js";

const KEY = `papershelf-own-zone:${root.pathname}`;
const language = document.documentElement.lang;
const clock = new Intl.DateTimeFormat(language, { timeStyle: "short", hourCycle: "h23" });
const weekday = new Intl.DateTimeFormat(language, { weekday: "short" });
const box = element("input", { type: "checkbox" });

/** @param {string} time in ISO 8601 */
export const drawTime = (time) => element("time", { dateTime: time }, time.slice(11, 16));

/** Days stay the event's, so a time that falls on another for the reader names it. */
export function paintTimes() {
  for (const time of document.querySelectorAll("main time[datetime*=T]")) {
    const written = time.getAttribute("datetime") ?? "", moment = new Date(written);
    const isSameDay = moment.getDate() === Number(written.slice(8, 10));
    const own = `${isSameDay ? "" : weekday.format(moment)} ${clock.format(moment)}`.trim();
    time.textContent = box.checked ? own : written.slice(11, 16);
  }
  const note = /** @type {HTMLElement} */ (box.closest("[data-zone]")?.firstElementChild);
  const zone = clock.resolvedOptions().timeZone.replaceAll("_", " ");
  note.textContent = box.checked
    ? _("Times are yours: {zone}.", { zone })
    : note.dataset.event ?? "";
}

/** @param {Element} line says whose the times are */
export function offerOwnZone(line) {
  const note = element("span", {}, ...line.childNodes);
  note.dataset.event = note.textContent ?? "";
  line.replaceChildren(note, " ", element("label", "own-zone", box, " ", _("Use my time zone")));
  box.addEventListener("change", () => {
    paintTimes();
    try {
      localStorage[KEY] = box.checked;
    } catch { /* The choice then lasts for this page. */ }
  });
  try {
    box.checked = localStorage[KEY] === "true";
  } catch { /* Storage is blocked. */ }
  if (box.checked) paintTimes();
}
