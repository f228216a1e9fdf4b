"""What a list says of one paper, and the steps that put its parts there."""

import re
from dataclasses import dataclass, field

from papershelf.sources.prose.blocks import ESCAPED
from papershelf.sources.prose.links import GAP, ListedLink, gapped, is_count, is_label, listed_link
from papershelf.sources.recognise.identifiers import leads_to_paper
from papershelf.sources.recognise.labels import names_a_link, words_of
from papershelf.sources.recognise.venues import (
    PREPRINT,
    VENUE_WORD,
    has_date,
    is_imprint,
    kind_of,
)
from papershelf.text import EMPTY, Text

LONGEST_VENUE = 25
"""In words."""


@dataclass
class Description:
    """All that a list says of one paper."""

    title: Text = EMPTY
    values: dict[str, str] = field(default_factory=dict)
    """By our keys."""
    links: list[ListedLink] = field(default_factory=list)
    """The title's own has no label."""
    resources: list[ListedLink] = field(default_factory=list)
    """Links in the owner's fields, which may lead to other papers."""
    keywords: list[str] = field(default_factory=list)
    fields: dict[str, list[str]] = field(default_factory=dict)
    remarks: list[Text] = field(default_factory=list)
    byline_line: int | None = None
    """Which of the entry's lines is only its authors."""
    seeks_names: bool = True
    links_its_venue: bool = False

    @property
    def is_cited(self) -> bool:
        """Whether it has two of a reference's authors, venue and date."""
        return len(self.values.keys() & {"authors", "venue", "date"}) > 1

    @property
    def is_scholarly(self) -> bool:
        has_id = "doi" in self.values or "arxiv" in self.values
        return has_id or self.is_cited or any(link.is_scholarly for link in self.links)

    @property
    def has_paper_link(self) -> bool:
        return any(link.is_of_paper for link in self.links)

    @property
    def has_details(self) -> bool:
        return bool(self.links or self.values.keys() & {"authors", "date", "doi", "arxiv"})

    def put(self, key: str, value: str) -> None:
        if value:
            self.values.setdefault(key, value)


def is_prose(text: str) -> bool:
    words = re.findall(r"(?<![\w/.-])[^\W\d_]{2,}", text)
    is_lower = len(words) >= 6 and sum(word.islower() for word in words) > 0.6 * len(words)
    is_reference = is_lower and len(words) <= LONGEST_VENUE and has_date(text)
    is_reference = is_reference and bool(VENUE_WORD.search(text[:60]) or kind_of(text[:60]))
    return (is_lower and not is_reference) or "。" in text or "！" in text


def names_in(text: Text, plain: str, start: int = 0, end: int | None = None) -> str:
    """Without the raised numbers that point to affiliations."""
    for mark in text.marks:
        if mark.kind == "sup" and not re.search("[*†‡]", plain[mark.start : mark.end]):
            plain = gapped(plain, mark.start, mark.end)
    names = re.sub(rf"[\[(]?{GAP}+[\])]?|{ESCAPED}", "", plain[start:end]).strip(" ;:")
    names = re.sub(r",? (?:\.\.\.|…|\. \. \.),? (?:& )?(.*)", r", \1 et al.", names)
    return re.sub(
        r"(?<=\w\w)(?<!\bal)(?<![JS]r)\.$", "", re.sub(r"et\.? ?al\b\.?", "et al.", names)
    )


def take_links(paper: Description, text: Text, plain: str, *, only_labels: bool = False) -> str:
    """Returns the text without the links, but for those whose words are a venue."""
    signs = list(plain)
    for mark in text.marks:
        if mark.kind != "link" or is_count(mark.target):
            continue
        shown = text.plain[mark.start : mark.end]
        if is_label(text, mark) or not (only_labels or GAP in signs[mark.start : mark.end]):
            is_venue = _is_venue(shown, is_label(text, mark) or leads_to_paper(mark.target))
            before = text.plain[max(0, mark.start - 30) : mark.start]
            label = "Paper" if is_venue else _label_before(before, shown)
            paper.links_its_venue |= is_venue
            paper.links.append(listed_link(label, mark.target))
            start = max(0, mark.start - (len(label) + 2 if label != shown and not is_venue else 0))
            signs[start : mark.end] = shown if is_venue else GAP * (mark.end - start)
    return "".join(signs)


def _is_venue(shown: str, is_of_paper: bool) -> bool:
    words = words_of(shown.replace(ESCAPED, ""))
    if preprint := PREPRINT.match(words):  # Alone, it only names the link.
        return preprint.end() < len(words) and "//" not in words and bool(re.search(r"\d", words))
    is_dated = has_date(shown) and not re.search(r"://|\d{4}[./]\w{3}", shown)
    return is_dated or bool(is_of_paper and is_imprint(words) and not names_a_link(words))


def _label_before(before: str, shown: str) -> str:
    """A bare address may have its label in front: "Code: https://...", "[pdf] (https://...)"."""
    found = re.search(r"(\w+)(?:: ?|\]+ ?\()$", before) if "://" in shown else None
    return found[1] if found and names_a_link(found[1]) else shown


def put_imprint(paper: Description, imprint: dict[str, str]) -> None:
    # A paper that has been published is cited by its venue, and not as the preprint that it was.
    venue, held = imprint["venue"], paper.values.get("venue", "")
    is_published = kind_of(venue) or ("date" in imprint and re.fullmatch(r"[A-Z]\S*[A-Z]", venue))
    if PREPRINT.match(held) and is_published:
        del paper.values["venue"]
        paper.values.pop("year", "")
    # The year beside the venue is the paper's; a date elsewhere may be its preprint's.
    if venue and "date" in imprint and "venue" not in paper.values:
        paper.put("year", imprint["date"] if imprint["date"].isdigit() else "")
    if imprint["venue"].lower() == "book":
        imprint = imprint | {"kind": "book", "venue": ""}
    for key, value in imprint.items():
        if key in ("award", "decision"):
            paper.fields.setdefault(key, [value.capitalize()])
        elif key == "date" and len(value) > len(paper.values.get(key, "")):
            paper.values[key] = value
        else:
            paper.put(key, value)
