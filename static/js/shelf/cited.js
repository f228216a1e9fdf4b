/** What all of the citation formats work out from a record in the same way. */

/** @import { Citation } from "./export.js" */

/**
 * Most styles print no arXiv id, so a paper that has no other address gets arXiv's.
 * @param {Citation} paper
 */
export function citedUrl({ url, doi, arxiv }) {
  return url || (arxiv && !doi ? `https://arxiv.org/abs/${arxiv}` : "");
}

/**
 * A local file's path means nothing outside the site.
 * @param {Citation} paper
 */
export function citedPdf({ pdf = "" }) {
  return /^https?:\/\//i.test(pdf) ? pdf : "";
}
