"""Other people's JSON and front matter. They differ in field names, so each is a table."""

from papershelf.sources.formats.shapes.csl import CSL
from papershelf.sources.formats.shapes.services import (
    ARXIV_SNAPSHOT,
    HUGGING_FACE,
    OPENALEX,
    OPENREVIEW,
    SEMANTIC_SCHOLAR,
)
from papershelf.sources.formats.shapes.websites import ACADEMICPAGES, HUGO

SHAPES = (
    OPENREVIEW,
    HUGGING_FACE,
    ARXIV_SNAPSHOT,
    OPENALEX,
    SEMANTIC_SCHOLAR,
    HUGO,
    CSL,
    ACADEMICPAGES,
)
"""The first that fits an object reads it."""
