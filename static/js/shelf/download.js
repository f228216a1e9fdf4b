/** Handing the reader a file. */

const KEEP_MS = 60_000;
const DOUBLE_CLICK_MS = 700;

let last = { text: "", time: 0 };

/**
 * A double click asks twice for one file, and gets it once.
 * @param {string} name
 * @param {string} type
 * @param {string} text
 */
export function download(name, type, text) {
  if (text === last.text && Date.now() - last.time < DOUBLE_CLICK_MS) return;
  last = { text, time: Date.now() };
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: `${type};charset=utf-8` }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
}
