"""What other programs call our keys in a header row."""

import functools
import re
from collections.abc import Iterable, Sequence

from papershelf.sources.entry import EXPORTED_ID
from papershelf.sources.values import Columns

# Zotero, Scopus, Web of Science, PubMed, IEEE Xplore, MiniConf, NeurIPS and ICML; best name first.
_NAMES = {
    "title": "title, paper title, article title, document title, item title, paper name, name, "
    "paper, titles",
    "authors": "author full names, authors, author, speakers/authors, author(s), author names, "
    "speakers, creators",
    "abstract": "abstract, abstract note, abstracts, abstract text, summary, description",
    "summary": "summary, tldr",
    "summary_by": "summary_by",
    "kind": "kind, item type, document type",
    "date": "date, publication date, published, date published",
    "year": "year, publication year, pub year",
    "month": "month",
    "day": "day",
    "venue": "venue, publication title, source title, journal, journal/book, booktitle, "
    "conference name, conference, publication",
    "volume": "volume",
    "issue": "issue",
    "pages": "pages",
    "first_page": "page start, start page",
    "last_page": "page end, end page",
    "publisher": "publisher",
    "doi": "doi, item doi, doi link",
    "arxiv": "arxiv, arxiv id, arxiv url",
    "url": "url, virtualsite_url, link, paper url, forum url",
    "pdf": "pdf, pdf url, pdf link",
    "links": "links, code url",
    "keywords": "keywords, author keywords, manual tags, automatic tags, tags, index keywords",
    "collections": "collections, collection",
    "id": EXPORTED_ID,
}


@functools.lru_cache(1024)
def bare(name: str) -> str:
    """A name without case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


NAMES = {key: [bare(name) for name in names.split(",")] for key, names in _NAMES.items()}
# A row's `name` or `description` is its title or abstract only where no better column exists.
_ONE_COLUMN_ONLY = ("title", "abstract", "summary")


def is_database_export(bare_names: Iterable[str]) -> bool:
    """Whether these are the columns of Zotero, Scopus, Web of Science or IEEE Xplore."""
    return not {"itemtype", "sourcetitle", "documenttitle"}.isdisjoint(bare_names)


def match_columns(header: Sequence[str], columns: Columns) -> dict[str, list[int]]:
    """For each of our keys, the positions of the columns that may hold it, best first."""
    positions = {bare(name): index for index, name in reversed(list(enumerate(header)))}
    positions.pop("", None)
    found = {
        key: [positions[bare(name)]] for key, name in columns.items() if bare(name) in positions
    }
    taken = {index for indexes in found.values() for index in indexes}
    for key, names in NAMES.items():
        free = [positions[n] for n in names if n in positions and positions[n] not in taken]
        if free and key not in found:
            found[key] = free[:1] if key in _ONE_COLUMN_ONLY else free
            taken.update(found[key])
    return found
