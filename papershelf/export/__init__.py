"""The catalog in formats that other programs, and papershelf itself, read back."""

from collections.abc import Callable, Iterable

from papershelf.core.model import Catalog
from papershelf.export.bibtex import write_bibtex
from papershelf.export.csl import write_csl
from papershelf.export.jsonl import write_jsonl
from papershelf.export.ris import write_ris
from papershelf.export.table import write_csv

FORMATS: dict[str, Callable[[Catalog], Iterable[str]]] = {
    "jsonl": write_jsonl,
    "bibtex": write_bibtex,
    "ris": write_ris,
    "csl": write_csl,
    "csv": write_csv,
}
"""Each gives the pieces of one file, line ends included."""
