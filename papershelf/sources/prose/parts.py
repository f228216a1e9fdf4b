"""A part is a block with the role of each of its words. It may start a paper, or add to one."""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from papershelf.sources.prose.blocks import ShownBlock, ShownLine
from papershelf.sources.prose.description import Description
from papershelf.sources.prose.labeller import AUTHORS, REMARK, TAG, TITLE, Labelling, Span, label
from papershelf.sources.prose.labels import is_known, is_mark, read_labelled, split_label
from papershelf.sources.prose.links import linked_titles, masked
from papershelf.sources.prose.pieces import BREAK, WRAP
from papershelf.sources.prose.spans import read_badge, read_spans
from papershelf.sources.recognise.venues import has_date
from papershelf.text import Mark, Text

USUAL_LABEL = 0.02
"""Words before a colon are a label if this share of a file's blocks have them."""
LONGEST_LEAD = 15
"""Titles that more characters than these come before are named in a sentence."""

_ANCHOR = re.compile(r"#|https://github\.com/[^/]+/[^/#]+/?(?:blob/\w+/README\.md)?#(?!readme)")
_NUMBER = re.compile(r"(?:\[\w{1,12}\]|\(?\d{1,3}[.)]) ")
_BETWEEN_TITLES = re.compile(
    r"(?: ?\([^()]{1,30}\))?(\W*?(?:[,;/&+]|\b(?:and|or|vs)\b)\W*)(?:[Tt]he )?"
)
_UNFINISHED = re.compile(r"(?:[,&]|\w-|\b(?:an?|the|of|and|[Ii]n|for|from|on|to|via|with))$")


@dataclass
class Part:
    block: ShownBlock
    text: Text
    """Its lines that have no label, joined."""
    labelled: list[tuple[str, Text]]
    labelling: Labelling
    has_usual_label: bool

    @functools.cached_property
    def opening(self) -> Description:
        """What it says if it starts a paper."""
        paper = Description()
        self.add_to(paper, is_first=True)
        return paper

    @functools.cached_property
    def details(self) -> Description:
        """What it says if it adds to one."""
        paper = Description()
        self.add_to(paper)
        return paper

    def add_to(self, paper: Description, *, is_first: bool = False) -> None:
        text, labelled = self.text, self.labelled
        spans = self.labelling.without_title
        if is_first and not self.has_labelled_title:
            spans = self.labelling.with_title
        elif self.labelling.lead > 0:  # What reads like a second title is a short name or a remark.
            spans = [Span(s.role.replace(TITLE, TAG), *s[1:]) for s in self.labelling.with_title]
        if not is_first and self.label and text.plain.startswith(self.block.lines[0].text.plain):
            first = self.block.lines[0]
            labelled = [split_label(first, may_be_title=False), *labelled]
            start = len(first.text.plain)
            text = Text(" " * start) + text.slice(start, len(text.plain))
            spans = [one._replace(start=max(one.start, start)) for one in spans if one.end > start]
        read_spans(paper, text, spans)
        for name, value in labelled:
            read_labelled(paper, name, value)
        for line in self.block.lines:
            for badge in line.badges:
                read_badge(paper, badge)

    @functools.cached_property
    def label(self) -> str:
        """That of its first line, if it only adds to a paper."""
        name, value = split_label(self.block.lines[0], may_be_title=False)
        is_likely = name and not self.is_whole and not has_date(masked(value))
        return name if self.has_usual_label or is_likely else ""

    @property
    def has_labelled_title(self) -> bool:
        return any(name.lower() == "title" for name, _ in self.labelled)

    @property
    def has_title(self) -> bool:
        return self.labelling.lead > 0 or self.has_labelled_title

    @property
    def words(self) -> int:
        """Of its title."""
        return len(self.opening.title.plain.split()) * self.has_title

    @functools.cached_property
    def style(self) -> str:
        """How its title is set off."""
        start, end = next((s[1:] for s in self.labelling.with_title if s.role == TITLE), (0, 0))
        kinds = {mark.kind for mark in self.text.marks if mark.start <= start < mark.end}
        is_quoted = self.text.plain[max(start - 1, 0) : start] in ('"', "“")
        styles = (kind for kind in ("link", "strong", "em") if kind in kinds)
        return next(styles, "quoted" if is_quoted else "plain") if end else "plain"

    @property
    def is_marked(self) -> bool:
        return self.has_labelled_title or (self.has_title and self.style not in ("plain", "em"))

    @property
    def is_prose(self) -> bool:
        spans = self.labelling.without_title
        said = sum(span.end - span.start for span in spans if span.role == REMARK)
        is_mostly = 2 * said > sum(span.end - span.start for span in spans)
        return not self.has_title and is_mostly

    @property
    def is_reference(self) -> bool:
        """Whether it has authors, then a title, and a venue or a date."""
        roles = [span.role for span in self.labelling.with_title if span.role in (AUTHORS, TITLE)]
        return self.has_title and roles[:1] == [AUTHORS] and self.opening.is_cited

    @property
    def is_whole(self) -> bool:
        """Whether it is a paper even below another's title."""
        return self.is_reference or (self.words > 2 and self.opening.is_scholarly)


def parts_of(blocks: Sequence[ShownBlock]) -> list[Part]:
    blocks = [one for block in blocks if not _is_contents(block) for one in _each_title(block)]
    crowded = [block for block in blocks if block.kind == "paragraph" and block.lines[1:]]
    lines = iter(_labelled([replace(one, lines=[line]) for one in crowded for line in one.lines]))
    cut = {
        id(one): list(_cut(one, list(itertools.islice(lines, len(one.lines))))) for one in crowded
    }
    return _labelled([one for block in blocks for one in cut.get(id(block), [block])])


def _is_contents(block: ShownBlock) -> bool:
    """Whether it is only links to other places in the file."""
    marks = [mark for line in block.lines for mark in line.text.marks if mark.kind == "link"]
    if block.kind in ("heading", "row") or not all(_ANCHOR.match(mark.target) for mark in marks):
        return False
    length = sum(len(line.text.plain) for line in block.lines)
    return 2 * sum(mark.end - mark.start for mark in marks) > length


def _each_title(block: ShownBlock) -> Iterator[ShownBlock]:
    """A line that lists linked titles, as in "A (2003) and B (2006)", is as many entries."""
    if block.kind in ("heading", "row"):
        yield block
        return
    line, start = block.lines[0], 0
    for one, following in itertools.pairwise(linked_titles(line.text)):
        between = _BETWEEN_TITLES.fullmatch(line.text.plain, one.end, following.start)
        if not between or one.target == following.target or one.start - start > LONGEST_LEAD:
            break
        yield replace(block, lines=[line._replace(text=line.text.slice(start, between.start(1)))])
        start = following.start
    if start:
        rest = line._replace(text=line.text.slice(start, len(line.text.plain)))
        block = replace(block, lines=[rest, *block.lines[1:]])
    yield block


def _labelled(blocks: Sequence[ShownBlock]) -> list[Part]:
    names = [[split_label(line, may_be_title=False)[0] for line in one.lines] for one in blocks]
    uses, fewest = Counter(itertools.chain(*names)), 3 + USUAL_LABEL * len(blocks)
    usual = {name for name in uses if name and (uses[name] >= fewest or is_known(name))}
    texts, labelled = [], []
    for block in blocks:
        free: list[ShownLine] = []
        pairs: list[tuple[str, Text]] = []
        for at, line in enumerate(block.lines):
            name, value = split_label(line, may_be_title=not at)
            pairs.append((name, value)) if name in usual or line.label else free.append(line)
        texts.append(_joined(free))
        labelled.append(pairs)
    # Among links or words, as under "Code", a mark only says that there are none.
    worded = {name for pairs in labelled for name, value in pairs if not is_mark(value)}
    blank = set(filter(is_known, worded))
    labelled = [
        [(name, value) for name, value in pairs if name not in blank or not is_mark(value)]
        for pairs in labelled
    ]
    labellings = label(texts, [(block.kind, block.depth) for block in blocks])
    are_usual = (not usual.isdisjoint(found[:1]) for found in names)
    return list(map(Part, blocks, texts, labelled, labellings, are_usual))


def _joined(lines: Sequence[ShownLine]) -> Text:
    starts = itertools.accumulate((len(line.text.plain) + 1 for line in lines), initial=0)
    marks = (
        Mark(mark.start + start, mark.end + start, mark.kind, mark.target)
        for line, start in zip(lines, starts, strict=False)
        for mark in line.text.marks
    )
    plain = "".join((WRAP if line.is_wrapped else BREAK) + line.text.plain for line in lines)
    return Text(plain[1:], tuple(marks))


def _cut(block: ShownBlock, lines: Sequence[Part]) -> Iterator[ShownBlock]:
    """Several papers may share a paragraph, with no blank line between them."""
    start = 0
    for at in range(1, len(lines)):
        if _starts_another(lines[start], lines[max(start, at - 5) : at], lines[at]):
            yield replace(block, lines=block.lines[start:at])
            start = at
    yield replace(block, lines=block.lines[start:])


def _starts_another(first: Part, above: Sequence[Part], line: Part) -> bool:
    if _NUMBER.match(first.text.plain):
        return bool(_NUMBER.match(line.text.plain))
    if _UNFINISHED.search(above[-1].text.plain[-10:]):
        return False
    if _starts_with_names(first):
        is_whole = any(one.has_title for one in above)
        is_whole &= any(has_date(one.text.plain) for one in above)
        is_ended = not masked(above[-1].text)[-1:].islower()
        goes_on = line.has_title or has_date(line.text.plain) or line.text.plain.endswith(",")
        return is_whole and is_ended and goes_on and _starts_with_names(line)
    if not (first.has_title and line.words > 2 and line.style == first.style):
        return False
    return first.is_marked or (first.opening.has_details and line.opening.has_details)


def _starts_with_names(line: Part) -> bool:
    spans = line.labelling.with_title if line.has_title else line.labelling.without_title
    return bool(spans) and spans[0].role == AUTHORS
