/** "My agenda" on the shelf: the slots of the starred papers, by day, with clashes marked. */

import { asRow, fetchRecords } from "../records.js";
import { element, paperLink } from "../row.js";
import { loadShelf, onShelfChange } from "../shelf/store.js";
import { downloadEvents, uidOf } from "./calendar.js";
import { drawTime, offerOwnZone, paintTimes } from "./times.js";

/** @typedef {Awaited<ReturnType<typeof starredSlots>>[number]} Slot */

const agenda = /** @type {HTMLElement} */ (document.getElementById("agenda"));
/** @param {string} selector */
const part = (selector) => /** @type {HTMLElement} */ (agenda.querySelector(selector));
const dayName = new Intl.DateTimeFormat(document.documentElement.lang, {
  dateStyle: "full",
  timeZone: "UTC",
});
/** @type {string[]} */
let uids = [];
let turn = 0;

async function starredSlots() {
  const records = await fetchRecords(loadShelf().saved);
  return records.flatMap((record) =>
    (record.slots ?? []).map(([start, end, room, session], at) => {
      const [from, to] = [start, end].map(Date.parse);
      return { record, start, end, from, to, room, session, uid: uidOf(record.id, at + 1) };
    })
  ).sort((a, b) => a.from - b.from || a.to - b.to);
}

/** Two posters of one session are no clash. @param {Slot} a @param {Slot} b */
function clash(a, b) {
  const isOnePlace = a.room === b.room && a.session === b.session && (a.room || a.session);
  return a.record !== b.record && a.from < b.to && b.from < a.to && !isOnePlace;
}

/** @param {Slot} slot @param {Slot[]} slots */
function drawSlot(slot, slots) {
  const rivals = slots.filter((other) => clash(slot, other))
    .flatMap(({ record }) => ["; ", paperLink(asRow(record))]).slice(1);
  const place = [slot.room, slot.session].filter(Boolean).map((name) => ` · ${name}`);
  return element(
    "li",
    rivals.length > 0 ? "clash" : "",
    element("p", "muted", drawTime(slot.start), "–", drawTime(slot.end), ...place),
    element("p", "row-title", paperLink(asRow(slot.record))),
    rivals.length > 0 &&
      element("p", "muted", element("span", "badge retracted", _("Clash")), " ", ...rivals),
  );
}

async function show() {
  const mine = ++turn, slots = await starredSlots();
  if (mine !== turn) return;
  const days = [...new Set(slots.map(({ start }) => start.slice(0, 10)))];
  part(".days").replaceChildren(...days.flatMap((day) => [
    element("h3", "list-heading", dayName.format(new Date(day))),
    element(
      "ol",
      {},
      ...slots.filter((s) => s.start.startsWith(day)).map((s) => drawSlot(s, slots)),
    ),
  ]));
  uids = slots.map(({ uid }) => uid);
  agenda.hidden = slots.length === 0;
  paintTimes();
}

// The shelf itself says so when the papers cannot be loaded.
const refresh = () => show().catch(console.warn);
offerOwnZone(part("[data-zone]"));
part("button").addEventListener("click", () => downloadEvents("agenda", uids));
onShelfChange(refresh);
refresh();
