"""This package writes the catalog in formats that other programs, and papershelf itself, read.

A *citation* is what identifies a paper to a reader of a bibliography: its title, authors, venue,
date and identifiers. An *export* is one file that holds every paper's citation, and as much else
as the format has room for. Each format has one module, and none of them touches the disk.

The browser exports a reader's saved papers with writers of its own, in static/js/shelf/.
tests/cases/citations.json holds both sets of writers to the same results.
"""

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
