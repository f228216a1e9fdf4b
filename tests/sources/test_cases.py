"""Small inputs of many kinds, each with its right result."""

import json

import pytest
from support import CASES

READING = json.loads((CASES / "reading.json").read_bytes())


def agrees(paper, expected):
    people = paper["authors"] or paper["editors"]
    part = expected.get("title_has", "")
    found = paper | {
        "families": [person["family"] for person in people],
        "title_has": part if part in paper["title"] else paper["title"],
    }
    return {key: found[key] for key in expected} == expected


@pytest.mark.parametrize("case", READING, ids=lambda case: case["file"])
def test_a_case_reads_rightly(project, case):
    papers = project.export(CASES / "reading" / case["file"])
    assert len(papers) == case["count"]
    for expected in case["papers"]:
        paper = next((paper for paper in papers if agrees(paper, expected)), None)
        assert paper, (expected, papers)
        papers.remove(paper)
