"""Each document's related papers, over which static/js/search/smoothing.js smooths its score."""

from collections.abc import Sequence

import msgspec

from papershelf.core.model import Paper
from papershelf.search.postings import write_numbers

DOCUMENTS_PER_FILE = 200


def related_files(papers: Sequence[Paper]) -> dict[str, bytes]:
    """Each file has, for each of its documents, a count and then so many documents."""
    documents = {paper.id: document for document, paper in enumerate(papers)}
    files = {}
    for part, start in enumerate(range(0, len(papers), DOCUMENTS_PER_FILE)):
        numbers = []
        for paper in papers[start : start + DOCUMENTS_PER_FILE]:
            numbers += [len(paper.related), *[documents[other.id] for other in paper.related]]
        files[f"related-{part}.json"] = msgspec.json.encode(write_numbers(numbers))
    return files
