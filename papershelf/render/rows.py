"""A paper as one row of a list, and the line of names under a title."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from papershelf.core import paths
from papershelf.core.model import Picture
from papershelf.core.rows import BylineRule, RowFacts
from papershelf.core.table import Cell
from papershelf.core.wording import Wording
from papershelf.render.views import Address, Chip, address, shortened
from papershelf.text import Text

GAP = "…"


class Credit(Struct, frozen=True, gc=False):
    """A name as a byline prints it."""

    label: str
    marks: str = ""
    highlight: bool = False
    path: str = ""


class Byline(Struct, frozen=True, gc=False, array_like=True):
    """A paper's authors, or its editors if it has none."""

    names: tuple[str, ...]
    marks: tuple[str, ...]
    """One for each name, or none at all."""
    role: str
    """Empty for authors."""
    is_partial: bool
    """The source itself says "et al."."""
    rule: BylineRule
    _et_al: str
    pinned: str = ""
    """A name that is never cut, since the list is theirs."""

    @property
    def are_editors(self) -> bool:
        return bool(self.role)

    def credit(self, at: int, path: str = "") -> Credit:
        name, marks = self.names[at], self.marks[at] if self.marks else ""
        return Credit(name, marks, name in self.rule.highlighted, path)

    def shortened(self) -> list[Credit]:
        """The names that a row has room for, with a gap where some are left out."""
        shown = [at for at in range(len(self.names)) if self.shows(at)]
        credits = []
        for before, at in zip([-1, *shown], shown, strict=False):
            if at > before + 1:
                credits.append(Credit(GAP))
            credits.append(self.credit(at))
        return credits

    @property
    def ending(self) -> str:
        """What follows the names when all are shown."""
        return f" {self._et_al}{self.role}" if self.is_partial else self.role

    @property
    def short_ending(self) -> str:
        is_cut = self.names and not self.is_partial and not self.shows(len(self.names) - 1)
        return f" {self._et_al}{self.role}" if is_cut else self.ending

    def shows(self, at: int) -> bool:
        rule, is_last = self.rule, at == len(self.names) - 1
        is_kept = self.names[at] in rule.highlighted or self.names[at] == self.pinned
        return at < rule.first or (rule.last and is_last) or is_kept


class Row(Struct, frozen=True, gc=False, array_like=True):
    id: str
    title: Text
    title_derived: bool
    byline: Byline
    venue: str
    year: int | None
    retraction: str
    facts: RowFacts
    _gist: Text
    topics: tuple[Chip, ...]
    thumbnail: Picture | None
    _fields: tuple[tuple[str, tuple[str, ...]], ...]
    cells: tuple[Cell, ...]
    """Only in the table layout."""

    def __hash__(self) -> int:
        """Each list looks its rows up among those that are rendered already."""
        return hash(self.id)

    def naming(self, author: str) -> "Row":
        """The row with this author among those shown."""
        if self.byline.shows(self.byline.names.index(author)):
            return self
        return replace(self, byline=replace(self.byline, pinned=author))

    @property
    def path(self) -> str:
        return paths.paper(self.id)

    @property
    def names(self) -> tuple[str, ...]:
        return () if self.byline.are_editors else self.byline.names

    @property
    def authors(self) -> str:
        names = ", ".join([credit.label + credit.marks for credit in self.byline.shortened()])
        return names and names + self.byline.short_ending

    @property
    def published(self) -> str:
        return self.facts.published

    @property
    def badges(self) -> tuple[str, ...]:
        return self.facts.badges

    @property
    def links(self) -> list[Address]:
        return [address(link.label, link.url) for link in self.facts.links]

    @property
    def image(self) -> Address | None:
        return address("", self.thumbnail.url) if self.thumbnail else None

    @property
    def gist(self) -> Text:
        return shortened(self._gist)

    @property
    def fields(self) -> dict[str, tuple[str, ...]]:
        return fields_by_name(self._fields)


def role(editors: int, wording: Wording) -> str:
    return " " + (wording.say("(eds.)") if editors > 1 else wording.say("(ed.)"))


def note_on_marks(marks: Iterable[str], wording: Wording) -> str:
    """No more than the marks beside the names can be trusted to mean."""
    uses, notes = Counter("".join(marks).replace(",", "")), []
    if uses["*"] > 1 and uses.pop("*"):
        notes.append("* " + wording.say("Equal contribution."))
    if uses:
        notes += [*uses, wording.say("Marked so in the source.")]
    return " ".join(notes)


def fields_by_name(fields: Iterable[tuple[str, tuple[str, ...]]]) -> dict[str, tuple[str, ...]]:
    """A field that the paper lacks has no values, so that one template serves every paper."""
    return defaultdict(tuple, fields)
