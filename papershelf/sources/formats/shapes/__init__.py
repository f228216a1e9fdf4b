"""Other programs' JSON, YAML and front matter.

These differ mostly in what they call a field, so each is a `Shape`: a test that recognises one
of its objects, and a table of where it keeps each of our keys.
"""

from papershelf.sources.formats.shapes.csl import CSL
from papershelf.sources.formats.shapes.openreview import OPENREVIEW
from papershelf.sources.formats.shapes.services import (
    ARXIV_SNAPSHOT,
    EUROPE_PMC,
    HUGGING_FACE,
    OPENALEX,
    ORCID,
    SEMANTIC_SCHOLAR,
)
from papershelf.sources.formats.shapes.websites import ACADEMICPAGES, HUGO

SHAPES = (
    OPENREVIEW,
    HUGGING_FACE,
    ARXIV_SNAPSHOT,
    OPENALEX,
    SEMANTIC_SCHOLAR,
    EUROPE_PMC,
    ORCID,
    HUGO,
    CSL,
    ACADEMICPAGES,
)
"""The first that fits an object reads it."""
