"""What a list says of one paper."""

import re
from dataclasses import dataclass, field

from papershelf.sources.prose.links import ListedLink
from papershelf.sources.recognise.venues import PREPRINT, kind_of
from papershelf.text import EMPTY, Text


@dataclass
class Description:
    title: Text = EMPTY
    values: dict[str, str] = field(default_factory=dict)
    """By our keys."""
    links: list[ListedLink] = field(default_factory=list)
    """The title's own has no label."""
    resources: list[ListedLink] = field(default_factory=list)
    """Links in remarks and in the owner's fields, which may lead to other papers."""
    keywords: list[str] = field(default_factory=list)
    fields: dict[str, list[str]] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    links_its_venue: bool = False
    has_distinction: bool = False
    """Its venue comes with a word such as "Oral"."""

    @property
    def is_cited(self) -> bool:
        """Whether it has two of a reference's authors, venue and date."""
        return len(self.values.keys() & {"authors", "venue", "date"}) > 1

    @property
    def is_scholarly(self) -> bool:
        has_id = "doi" in self.values or "arxiv" in self.values
        return has_id or self.is_cited or any(link.is_scholarly for link in self.links)

    @property
    def has_details(self) -> bool:
        return bool(self.links or self.values.keys() & {"authors", "date", "doi", "arxiv"})

    def put(self, key: str, value: str) -> None:
        if value:
            self.values.setdefault(key, value)

    def put_imprint(self, imprint: dict[str, str]) -> None:
        # A paper that has been published is cited by its venue, not as the preprint that it was.
        venue, date = imprint["venue"], imprint.get("date", "")
        is_published = kind_of(venue) or (date and re.fullmatch(r"[A-Z]\S*[A-Z]", venue))
        if is_published and PREPRINT.match(self.values.get("venue", "")):
            del self.values["venue"]
            self.values.pop("year", "")
        # The year beside the venue is the paper's; a date elsewhere may be its preprint's.
        if venue and date.isdigit() and "venue" not in self.values:
            self.put("year", date)
        if venue.lower() == "book":
            imprint = imprint | {"kind": "book", "venue": ""}
        for key, value in imprint.items():
            if key in ("award", "decision"):
                self.fields.setdefault(key, [value.capitalize()])
                self.has_distinction |= key == "decision"
            elif key == "date" and len(value) > len(self.values.get(key, "")):
                self.values[key] = value
            else:
                self.put(key, value)
