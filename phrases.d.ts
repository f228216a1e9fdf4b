// The build writes the site's own wording in place of these: see papershelf/render/translation.py.
// A phrase must be one string in double quotes.

/** A phrase, with a value for each `{name}` in it. */
declare function _(english: string, values?: Record<string, string>): string;

/** The form of a phrase that suits the count, which also fills `{count}`. */
declare function ngettext(
  one: string,
  many: string,
  count: number,
  values?: Record<string, string>,
): string;

/** For `Intl` and `toLocaleString`. */
declare const LOCALE: string;
