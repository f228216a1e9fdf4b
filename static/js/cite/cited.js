/** What all of the citation formats work out from a record in the same way. */

/** @import { PaperRecord } from "../records.js" */

/**
 * Most styles print no arXiv id and no PDF, so either stands in for a missing address.
 * @param {PaperRecord} paper
 */
export function citedUrl(paper) {
  if (paper.url || paper.doi) return paper.url ?? "";
  return paper.arxiv ? `https://arxiv.org/abs/${paper.arxiv}` : citedPdf(paper);
}

/**
 * A local file's path means nothing outside the site.
 * @param {PaperRecord} paper
 */
export function citedPdf({ pdf = "" }) {
  return /^https?:\/\//i.test(pdf) ? pdf : "";
}
