// Draws an answer: its rows, and what the reader should know about how the query was read.

/** @typedef {Awaited<ReturnType<import("./worker.js").Services["rows"]>>} Answer */

const ROOT = document.documentElement.dataset.root;
const MOST_MISSING_NAMED = 4;

/**
 * @param {string} tag @param {object} properties
 * @param {(Node | string | 0 | false | undefined)[]} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) made.append(child);
  return made;
}

/** @param {Answer["rows"][number]} row */
export function drawRow(
  { id, titleHtml, authorsHtml, excerptHtml, derived, venue, chips, missing },
) {
  const link = element("a", { href: `${ROOT}papers/${id}/`, innerHTML: titleHtml });
  const item = element(
    "li",
    { className: missing ? "row partial" : "row" },
    element("h3", { className: "row-title" }, link),
    element(
      "p",
      { className: "row-meta" },
      authorsHtml && element("span", { className: "row-authors", innerHTML: authorsHtml }),
      venue && element("span", { className: "row-venue" }, venue),
      derived && element("span", { className: "derived" }, "Derived title"),
    ),
    excerptHtml && element("p", { className: "row-gist", innerHTML: excerptHtml }),
    element(
      "p",
      { className: "chips" },
      ...chips.map(([slug, name, hue]) =>
        element("a", { className: `chip hue-${hue}`, href: `${ROOT}topics/${slug}/` }, name)
      ),
    ),
    missing && element("p", { className: "lacks" }, describeMissing(missing)),
  );
  item.dataset.id = id;
  return item;
}

/** @param {string[]} words */
function describeMissing(words) {
  const isShort = words.length && words.length <= MOST_MISSING_NAMED;
  return isShort ? `Partial match, without ${quoted(words)}` : "Partial match";
}

/** @param {Answer} answer */
export function describeCount({ total, partial }) {
  const full = total - partial;
  const papers = `${full.toLocaleString("en")} paper${full === 1 ? "" : "s"}`;
  const matches = `${partial} partial match${partial === 1 ? "" : "es"}`;
  if (!partial) return total ? papers : "No results";
  return full ? `${papers}, then ${matches}` : `No paper has every word; ${matches}`;
}

/** @param {Answer} answer */
export function describeReading({ corrections, unquoted }) {
  const meant = new Map(corrections.map(([typed, word]) => [typed, word]));
  return [
    unquoted && "The exact phrase finds nothing, so its words are searched one by one.",
    meant.size &&
    `No paper has ${quoted([...meant.keys()])}; showing results for ${
      quoted([...meant.values()])
    }.`,
  ].filter(Boolean).join(" ");
}

/** @param {string[]} words */
const quoted = (words) => words.map((word) => `“${word}”`).join(", ");
