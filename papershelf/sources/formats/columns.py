"""What other programs call our keys in a header row."""

from collections.abc import Sequence

from papershelf.sources.entry import EXPORTED_ID
from papershelf.sources.formats.programs import Program, program_of
from papershelf.sources.values import Columns, bare

__all__ = ["NAMES", "bare", "match_columns"]

# Zotero, Scopus, Web of Science, PubMed, IEEE Xplore, MiniConf, NeurIPS and ICML; best name first.
_NAMES = {
    "title": "title, paper title, article title, document title, item title, paper name, name, "
    "paper, titles",
    "authors": "author full names, authors, author, speakers/authors, author(s), author names, "
    "speakers, creators",
    "editors": "editors, editor",
    "author_note": "author_note, authors_note",
    "abstract": "abstract, abstract note, abstracts, abstract text, summary, description",
    "summary": "summary, tldr, tl;dr",
    "summary_by": "summary_by",
    "kind": "kind, item type, document type",
    "genre": "genre",
    "retraction": "retraction",
    "date": "date, publication date, published, date published",
    "year": "year, publication year, pub year",
    "month": "month",
    "day": "day",
    "venue": "venue, publication title, source title, journal, journal/book, booktitle, "
    "conference name, conference, publication, journal title, journal name, proceedings, "
    "published in, publication venue",
    "volume": "volume",
    "issue": "issue, number",
    "pages": "pages",
    "first_page": "page start, start page, first page",
    "last_page": "page end, end page, last page",
    "article_number": "article number",
    "publisher": "publisher",
    "doi": "doi, item doi, doi link",
    "arxiv": "arxiv, arxiv id, arxiv url, arxiv link",
    "url": "url, link, paper url, paper link, forum url, article url, article link",
    "pdf": "pdf, pdf url, pdf link",
    "links": "links",
    "labelled_links": "labelled_links",
    "keywords": "keywords, author keywords, manual tags, automatic tags, tags, index keywords",
    "collections": "collections, collection",
    "id": EXPORTED_ID,
}


NAMES = {key: [bare(name) for name in names.split(",")] for key, names in _NAMES.items()}
# A row's `name` or `description` is its title or abstract only where no better column exists.
_ONE_COLUMN_ONLY = ("title", "abstract", "summary")


def match_columns(
    header: Sequence[str], columns: Columns, program: Program | None = None
) -> dict[str, list[int]]:
    """For each of our keys, the positions of the columns that may hold it, best first."""
    positions = {bare(name): index for index, name in reversed(list(enumerate(header)))}
    positions.pop("", None)
    found = {
        key: [positions[bare(name)]] for key, name in columns.items() if bare(name) in positions
    }
    taken = {index for indexes in found.values() for index in indexes}
    program = program or program_of(positions)
    if program or "volume" not in positions:  # Then it numbers papers or reports, not issues.
        positions.pop("number", None)
    for key, usual in NAMES.items():
        names = dict.fromkeys([*(program.names.get(key, "").split() if program else ()), *usual])
        free = [positions[n] for n in names if n in positions and positions[n] not in taken]
        if free and key not in found:
            found[key] = free[:1] if key in _ONE_COLUMN_ONLY else free
            taken.update(found[key])
    return found
