/** Some of the programme's events, as a calendar to download. The build writes each event. */

import { notify } from "../notice.js";
import { download } from "../shelf/download.js";
import { root } from "../shelf/store.js";

/** @param {string} id a paper's @param {number | string} number its slot's, from 1 */
export const uidOf = (id, number) => `${id}/${number}@papershelf`;

/** @param {string} name @param {string[]} uids */
export async function downloadEvents(name, uids) {
  try {
    const response = await fetch(new URL("programme.ics", root), { cache: "no-cache" });
    const text = await response.text();
    const events = (text.match(/^BEGIN:VEVENT\r\n[^]*?\r\nEND:VEVENT\r\n/gm) ?? [])
      .filter((event) => uids.includes(event.replaceAll("\r\n ", "").split("\r\n")[1].slice(4)));
    if (events.length < uids.length) throw new Error("the programme has changed");
    // A calendar takes an event that it has for a newer one only if the stamp is later.
    const stamp = new Date().toISOString().replace(/[-:]|\.\d+/g, "");
    const stamped = events.join("").replace(/^DTSTAMP:.*/gm, `DTSTAMP:${stamp}`);
    const opening = text.slice(0, text.indexOf("X-WR-CALNAME"));
    download(`${name}.ics`, "text/calendar", `${opening}${stamped}END:VCALENDAR\r\n`);
  } catch {
    notify(_("The calendar could not be made. Reload the page to try again."));
  }
}
