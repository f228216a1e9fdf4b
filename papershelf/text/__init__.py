"""This package turns text and names, as authors type them, into values.

A `Text` is one line of plain Unicode, with a `Mark` on each range that is a formula, a link or
emphasis. `parse_text` makes one from a *source* that may hold TeX, Markdown or HTML, and a `Text`
writes itself as HTML or TeX. A `Name` is a person's or an organisation's name in its parts.
To *fold* a spelling is to drop its case and accents, so that two spellings can be compared.
"""

from papershelf.text.name import Name
from papershelf.text.parse import Dialect, parse_text
from papershelf.text.rich import EMPTY, Mark, Text

__all__ = ["EMPTY", "Dialect", "Mark", "Name", "Text", "parse_text"]
