/** The box that narrows the topic index as the reader types. */

/** @param {string} text */
function wordsOf(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** @param {string} selector */
function all(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

const box = /** @type {HTMLInputElement} */ (document.getElementById("topic-filter"));
const [form] = all(".topic-filter");
const [summary] = all(".topic-filter [role=status]");
const entries = all(".a-to-z li").map((item) => {
  const words = wordsOf(item.firstElementChild?.textContent ?? "");
  // From each word on, without spaces, so that "multiagent" finds "Multi-Agent".
  return { item, tails: words.map((_, at) => words.slice(at).join("")) };
});

function narrow() {
  const typed = wordsOf(box.value);
  for (const { item, tails } of entries) {
    item.hidden = !typed.every((word) => tails.some((tail) => tail.startsWith(word)));
  }
  for (const letter of all(".a-to-z .letter")) {
    letter.hidden = !letter.querySelector("li:not([hidden])");
  }
  for (const overview of all(".topics, .alphabet")) overview.hidden = typed.length > 0;
  const count = new Set(shownLinks().map((link) => link.href)).size;
  const found = ngettext("{count} topic", "{count} topics", count);
  const none = _("No topic has that name. Press Enter to search the papers.");
  summary.textContent = !typed.length ? "" : count ? found : none;
}

function shownLinks() {
  return /** @type {HTMLAnchorElement[]} */ (all(".a-to-z li:not([hidden]) a"));
}

box.addEventListener("input", narrow);
form.addEventListener("submit", (event) => {
  const links = shownLinks();
  if (!links.length) return;
  event.preventDefault();
  if (links.every((link) => link.href === links[0].href)) links[0].click();
  else links[0].focus();
});
// Back restores what was typed, without an input event.
addEventListener("pageshow", narrow);
form.hidden = false;
