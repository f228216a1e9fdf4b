"""Text as authors type it, with TeX, Markdown emphasis and formulas, as one rich value."""

from papershelf.text.name import Name
from papershelf.text.parse import Dialect, parse_text
from papershelf.text.rich import EMPTY, Mark, Text

__all__ = ["EMPTY", "Dialect", "Mark", "Name", "Text", "parse_text"]
