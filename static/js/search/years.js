// Reads what follows `year:`.

const YEAR_RANGE = /^(\d{4})?(?:\.\.+|[-–—…+]|to)(\d{1,4})?$/;

/**
 * The first and last year of `2021`, `2021..2023`, `2015-17`, `2021..`, `<=2023` or `2010s`.
 * @param {string} text @returns {[number, number] | undefined}
 */
export function readYears(text) {
  text = text.toLowerCase().replace(/[\s()]/g, "");
  if (/^\d{3,4}$/.test(text)) return [+text, +text];
  if (/^\d{3}0'?s$/.test(text)) return [parseInt(text), parseInt(text) + 9];
  const [, sign, equal, bound] = text.match(/^([<>])(=?)(\d{4})$/) ?? [];
  if (sign) return sign === ">" ? [+bound + +!equal, Infinity] : [0, +bound - +!equal];

  const [, first, last = ""] = text.match(YEAR_RANGE) ?? [];
  if (!first) return last.length === 4 ? [0, +last] : undefined;
  if (!last) return [+first, Infinity];
  if (last.length === 4) return [Math.min(+first, +last), Math.max(+first, +last)];
  // A short end is the next year that ends so.
  const end = +(first.slice(0, -last.length) + last);
  return [+first, end < +first ? end + 10 ** last.length : end];
}
