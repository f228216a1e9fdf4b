"""A paper's own page."""

from urllib.parse import quote

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from papershelf.core import paths
from papershelf.core.config import Config
from papershelf.core.links import all_links
from papershelf.core.model import Paper, venue_and_year
from papershelf.core.packing import Parcel, Reduced
from papershelf.core.rows import SHORT_VENUE, shown_value
from papershelf.core.times import in_order_of_time
from papershelf.render import metadata
from papershelf.render.groups import Groups
from papershelf.render.rows import Byline, Credit, fields_by_name, note_on_marks
from papershelf.render.theme import Page
from papershelf.render.views import Address, AnyLink, Chip, Link, Site, SlotView, shortened
from papershelf.text import EMPTY, Text

WITHOUT_LINES = (".json", ".ods", ".xls", ".xlsb", ".xlsm", ".xlsx")
"""In these files a record's place is its number."""


class Related(Struct, frozen=True, gc=False, array_like=True):
    id: str
    title: Text
    title_derived: bool
    phrases: tuple[str, ...]

    @property
    def path(self) -> str:
        return paths.paper(self.id)


class Fact(Struct, frozen=True, gc=False):
    """A labelled line under the title. A value that has no page has an empty path."""

    label: str
    values: tuple[Link, ...]


class PaperView(Struct, frozen=True, kw_only=True, gc=False, array_like=True):
    id: str
    title: Text
    title_derived: bool
    fingerprint: str
    byline: Byline
    author_note: str
    venue: AnyLink | None
    year: AnyLink | None
    facts: tuple[Fact, ...]
    slots: tuple[tuple[int, SlotView], ...]
    """In order of time, each with its lasting number."""
    retraction: str
    image_size: tuple[int, int] | None
    abstract: Text
    other_abstracts: tuple[Text, ...]
    summary: Text
    summary_by: str
    notes: str
    keywords: tuple[str, ...]
    topics: tuple[Chip, ...]
    collections: tuple[AnyLink, ...]
    related: tuple[Related, ...]
    edit_url: str
    citation_style: str
    is_brief: bool
    """A large site has no room on each page for BibTeX, or to say its facts twice."""
    _people: tuple[AnyLink, ...]
    _cited: Paper
    _base_url: str
    _link_labels: dict[str, str]

    def __reduce__(self) -> Reduced:
        """Most of what a build sends to its workers is these."""
        return Parcel(self, PaperView).__reduce__()

    @property
    def authors(self) -> tuple[AnyLink, ...]:
        return () if self.byline.are_editors else self._people

    @property
    def credits(self) -> list[Credit]:
        return [self.byline.credit(at, link.path) for at, link in enumerate(self._people)]

    @property
    def venue_has_year(self) -> bool:
        return venue_and_year(self._cited.venue, self._cited.year) == self._cited.venue

    @property
    def fields(self) -> dict[str, tuple[str, ...]]:
        return fields_by_name(self._cited.fields.items())

    @property
    def image(self) -> str:
        return self._url(self._cited.image)

    @property
    def description(self) -> str:
        return shortened(self._cited.gist, metadata.LONGEST_DESCRIPTION).plain

    @property
    def links(self) -> list[Address]:
        return [
            Address(link.label, self._url(link.url))
            for link in all_links(self._with_abstracts(), self._link_labels)
        ]

    @property
    def reference(self) -> Markup:
        return Markup(self._cited.reference)

    @property
    def bibtex(self) -> str:
        return "" if self.title_derived else self._cited.bibtex

    @property
    def citation_tags(self) -> list[tuple[str, str]]:
        return metadata.citation_tags(self._described(), self._base_url)

    @property
    def meta_description(self) -> str:
        return metadata.description(self._described())

    @property
    def json_ld(self) -> Markup:
        return metadata.json_ld(self._cited)

    def _with_abstracts(self) -> Paper:
        return replace(self._cited, abstract=self.abstract, other_abstracts=self.other_abstracts)

    def _described(self) -> Paper:
        return self._cited if self.is_brief else self._with_abstracts()

    def _url(self, link: str) -> str:
        return paths.root_from(paths.paper(self.id)) + quote(link) if paths.is_local(link) else link


def paper_page(paper: Paper, groups: Groups, config: Config, site: Site) -> Page:
    context = {"site": site, "paper": _view(paper, groups, config)}
    return Page(paths.file_of(paper.path), "paper.html", context)


def _view(paper: Paper, groups: Groups, config: Config) -> PaperView:
    rows, authors, row = groups.rows, groups.authors.links, groups.rows[paper.id]
    marks = row.byline.marks
    return PaperView(
        id=paper.id,
        title=paper.title,
        title_derived=paper.title_derived,
        fingerprint=paper.fingerprint,
        byline=row.byline,
        author_note=paper.author_note or (note_on_marks(marks, groups.wording) if marks else ""),
        venue=groups.venues.links.get(paper.venue),
        year=groups.years.links.get(str(paper.year)),
        facts=_facts(paper, groups) if paper.fields or paper.editors or paper.genre else (),
        slots=_slots(paper, groups) if paper.slots else (),
        retraction=paper.retraction,
        image_size=paper.image_size,
        abstract=paper.abstract,
        other_abstracts=paper.other_abstracts,
        summary=paper.summary,
        summary_by=paper.summary_by,
        notes=paper.notes,
        keywords=paper.keywords,
        topics=row.topics if groups.has_topics else (),
        collections=tuple([groups.collections.links[name] for name in paper.collections if name]),
        related=tuple(
            [
                Related(r.id, rows[r.id].title, rows[r.id].title_derived, r.phrases)
                for r in paper.related
            ]
        ),
        edit_url=_edit_link(config.edit_url, paper),
        citation_style=config.citation_style,
        is_brief=groups.is_large,
        _people=tuple([authors[name] for name in row.byline.names if name]),
        _cited=cited(paper),
        _base_url=config.base_url,
        _link_labels=groups.rules.link_labels,
    )


def _slots(paper: Paper, groups: Groups) -> tuple[tuple[int, SlotView], ...]:
    slots = in_order_of_time(paper.slots)
    return tuple((paper.slots.index(slot) + 1, groups.slot_view(slot)) for slot in slots)


def _facts(paper: Paper, groups: Groups) -> tuple[Fact, ...]:
    facts = [Fact(groups.wording.say("Type"), (Link(paper.genre, ""),))] if paper.genre else []
    if paper.authors and paper.editors:
        facts.append(
            Fact(
                groups.wording.say("Edited by"),
                tuple(Link(str(name), "") for name in paper.editors),
            )
        )
    for name, label in groups.field_labels.items():
        values = [value for value in paper.fields.get(name, ()) if value]
        if name == SHORT_VENUE:
            values = [value for value in values if value not in paper.venue]
        pages = groups.filters[name].links if name in groups.filters else {}
        if values:
            links = (
                Link(shown_value(v, groups.wording), pages[v].path if pages else "") for v in values
            )
            facts.append(Fact(label, tuple(links)))
    return tuple(facts)


def _edit_link(pattern: str, paper: Paper) -> str:
    if not pattern or not paper.sources or paper.sources[0].file.startswith(("/", "../")):
        return ""
    source = paper.sources[0]
    if "{path}" not in pattern and "{line}" not in pattern:
        pattern = pattern.rstrip("/") + "/{path}#L{line}"
    line = 1 if source.file.lower().endswith(WITHOUT_LINES) else source.line
    return pattern.replace("{line}", str(line)).replace("{path}", quote(source.file))


def cited(paper: Paper) -> Paper:
    """The paper without what a citation leaves out, such as source lines, which often shift."""
    return replace(
        paper,
        abstract=EMPTY,
        other_abstracts=(),
        summary=EMPTY,
        summary_by="",
        notes="",
        keywords=(),
        collections=(),
        pin_topics=(),
        sources=(),
        related=(),
        main_links=(),
    )
