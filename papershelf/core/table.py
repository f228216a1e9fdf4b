"""The table layout: its columns, and each paper's cells. Pages, search and exports share these."""

import difflib
import functools
from collections.abc import Callable, Sequence

from msgspec import Struct

from papershelf.core.alphabets import natural
from papershelf.core.config import BUILT_IN_FIELDS, Config
from papershelf.core.model import OTHER, Catalog, Paper
from papershelf.core.problems import error
from papershelf.core.rows import SortKey, short_venue, shown_value, value_order
from papershelf.core.wording import Wording, phrase
from papershelf.text import EMPTY, Text, parse_text

LABELS = {
    "title": phrase("Title"),
    "authors": phrase("Authors"),
    "year": phrase("Year"),
    "venue": phrase("Venue"),
    "kind": phrase("Kind"),
    "topics": phrase("Topics"),
    "collections": phrase("Collections"),
    "keywords": phrase("Keywords"),
    "summary": phrase("Summary"),
    "notes": phrase("Notes"),
    "links": phrase("Links"),
}
"""Of the columns that are not the owner's fields."""
KINDS = {
    "article": phrase("Article"),
    "conference": phrase("Conference"),
    "preprint": phrase("Preprint"),
    "book": phrase("Book"),
    "chapter": phrase("Chapter"),
    "thesis": phrase("Thesis"),
    "report": phrase("Report"),
}
FIRST_COLUMNS = ("title", "authors", "venue", "year")
MOST_VALUES_A_CELL = 12


class Column(Struct, frozen=True, gc=False, array_like=True):
    name: str
    label: str
    is_field: bool

    @property
    def part(self) -> str:
        """Set if each format draws the cell by itself, as it does that part of a row."""
        is_drawn = not self.is_field and self.name in ("title", "authors", "topics", "links")
        return self.name if is_drawn else ""

    @property
    def can_sort(self) -> bool:
        return self.part != "links"


class Cell(Struct, frozen=True, gc=False, array_like=True):
    text: Text = EMPTY
    key: SortKey | None = None
    """None in an empty cell, which comes last in either direction."""


class Table:
    def __init__(self, catalog: Catalog, config: Config) -> None:
        """There are no columns unless the owner has chosen the table layout."""
        self.columns = _columns(catalog.papers, config) if config.lists.layout == "table" else ()
        self._makers = [_cell_maker(column, catalog, config) for column in self.columns]

    def cells(self, paper: Paper) -> tuple[Cell, ...]:
        return tuple([make(paper) for make in self._makers])


def ranks(cells: Sequence[Cell]) -> list[int]:
    """Each cell's place in its column's order, from 1. An empty cell has 0."""
    keys = sorted({cell.key for cell in cells if cell.key})
    places: dict[SortKey | None, int] = {key: place for place, key in enumerate(keys, 1)}
    return [places.get(cell.key, 0) for cell in cells]


def _columns(papers: Sequence[Paper], config: Config) -> tuple[Column, ...]:
    fields = {*config.fields, *BUILT_IN_FIELDS, *(name for one in papers for name in one.fields)}
    known = {name: Column(name, config.wording.say(label), False) for name, label in LABELS.items()}
    # `group_by`, `--where` and search call these by the singular.
    known |= {name: known[f"{name}s"] for name in ("author", "topic", "collection", "keyword")}
    known |= {name: Column(name, config.field(name).label, True) for name in sorted(fields)}
    by_case = {name.casefold(): column for name, column in known.items()}
    columns = []
    for name in config.lists.columns or (*FIRST_COLUMNS, *config.fields):
        if not (column := known.get(name) or by_case.get(name.casefold())):
            close = difflib.get_close_matches(name, known, n=1)
            remedy = f"use one of {', '.join(LABELS)}, or declare [fields.{name}]"
            remedy = f"did you mean `{close[0]}`?" if close else remedy
            where = config.locate("lists", "columns", name)
            raise error(where, f"lists.columns: `{name}` is not known", remedy)
        columns.append(column)
    # The title is the way to a paper's page.
    return tuple(
        dict.fromkeys(columns if known["title"] in columns else [known["title"], *columns])
    )


def _cell_maker(column: Column, catalog: Catalog, config: Config) -> Callable[[Paper], Cell]:
    wording, locale = config.wording, config.wording.locale
    match "" if column.is_field else column.name:
        case "title":
            return lambda paper: _cell(paper.title, locale)
        case "summary":
            return lambda paper: _cell(_summary(paper, wording), locale)
        case "notes":
            return lambda paper: _cell(parse_text(paper.notes), locale)
    values_of = _values_reader(column, catalog, wording)
    first = config.field(column.name).order if column.is_field else ()
    in_use = {value for paper in catalog.papers for value in values_of(paper)}
    key = functools.cache(value_order(first, in_use, locale))

    @functools.cache
    def cell(values: tuple[str, ...]) -> Cell:
        shown = ", ".join(values[:MOST_VALUES_A_CELL]) + ", …" * (len(values) > MOST_VALUES_A_CELL)
        # A value is stored as plain text, in which only formulas and addresses are still marked.
        text = parse_text(shown)
        return Cell(text if text.plain == shown else Text(shown), min(map(key, values)))

    return lambda paper: cell(values) if any(values := tuple(values_of(paper))) else Cell()


def _values_reader(
    column: Column, catalog: Catalog, wording: Wording
) -> Callable[[Paper], Sequence[str]]:
    if column.is_field:
        return lambda p: [shown_value(value, wording) for value in p.fields.get(column.name, ())]
    topics = {topic.slug: topic.name for topic in catalog.topics if topic.slug != OTHER}
    readers: dict[str, Callable[[Paper], Sequence[str]]] = {
        "authors": lambda p: [f"{n.family} {n.given}" for n in (p.authors or p.editors)[:1]],
        "year": lambda paper: [str(paper.year or "")],
        "venue": lambda paper: [short_venue(paper)],
        "kind": lambda paper: [wording.say(KINDS.get(paper.kind, ""))],
        "topics": lambda paper: [topics[slug] for slug in paper.topics[:1] if slug in topics],
        "collections": lambda paper: paper.collections,
        "keywords": lambda paper: paper.keywords,
        "links": lambda paper: (),
    }
    return readers[column.name]


def _summary(paper: Paper, wording: Wording) -> Text:
    if paper.summary and paper.summary_by == "model":
        return paper.summary + Text(" " + wording.say("(model-written)"))
    return paper.summary or paper.gist


def _cell(text: Text, locale: str) -> Cell:
    return Cell(text, (0, 0, natural(text.plain, locale))) if text else Cell()
