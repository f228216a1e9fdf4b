"""A small catalog with every kind of page, built once for the tests that only read it."""

import json
import random

import pytest
from support import Project, hosted

BASE_URL = "https://example.org/lab/papers/"
AWKWARD_TITLE = '</script><img src=x> ]]> "Quoted" & {{ 7*7 }} \x0b\x08 100% #1_a'
SUBJECTS = {
    "Tidal Energy": "tide turbine estuary current blade barrage seabed flow",
    "Bird Song": "song finch syllable dialect chorus tutor melody nest",
    "Bread Baking": "dough yeast crust gluten oven flour starter crumb",
}
LETTERS = str.maketrans("0123456789", "abcdefghij")
PEOPLE = ["Ada Example", "Bo Sample", "Chloé Muster", "Dan van Placeholder"]
CONFIG = """
title = "Test & Shelf"
description = "Invented papers."
accent = "#ffd400"
footer = "Kept by *us*. See [the topics](topics/)."
pages = ["docs"]
navigation = [{ label = "Lab", url = "https://example.org/lab/" }]
""" + "".join(f'[[topics]]\nname = "{name}"\nphrases = ["{name.lower()}"]\n' for name in SUBJECTS)
GUIDE = """# Guide

See [the notes](notes.md#a-table) and `code`.

```python
print("<b>", "a very long line that must not make the page any wider than the screen it is on")
```
"""
NOTES = """# Notes

## A table

| Key | Meaning | Unbreakable |
|:--|--:|---|
| `a` | $x_1 * y_2 * z$ | `aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa` |
"""


def invented_papers(count):
    chance = random.Random(1)
    for number in range(count):
        topic = list(SUBJECTS)[number % len(SUBJECTS)]
        words = chance.choices(SUBJECTS[topic].split(), k=12)
        yield {
            "id": f"p{number}",
            "title": f"{topic} Study {number}: {words[0]} and {words[1]}",
            "authors": [PEOPLE[number % len(PEOPLE)], f"Once Only{f'{number}'.translate(LETTERS)}"],
            "abstract": f"We study {topic.lower()}. The {' and the '.join(words)} all matter.",
            "year": 2020 + number % 4,
            "venue": "Journal of Tests" if number % 2 else "TestConf",
            "collections": ["Reading Group"],
            "pin_topics": [topic],
        }


SPECIAL_PAPERS = [
    {
        "id": "full",
        "former_ids": ["old-full"],
        "title": "Tides in $O(n^2)$ Time with GPUs",
        "authors": ["Ada Example", {"given": "", "family": "The Tide and Wave Consortium"}],
        "abstract": "We bound $"
        + " + ".join(f"x_{{{n}}}" for n in range(40))
        + r"$ and $$\begin{aligned}a&=\color{red}b\\c&=\boxed{d}\end{aligned}$$ Code is at "
        + "https://github.com/example/"
        + "tides" * 20,
        "other_abstracts": ["An earlier wording.", "A still earlier wording."],
        "summary": "A bound on tides.",
        "summary_by": "model",
        "notes": "# Verdict\n\nRead **this** with [p0](papers/p0/).",
        "kind": "article",
        "year": 2024,
        "month": 3,
        "venue": "Journal of Tests",
        "pages": "10-20",
        "doi": "10.1000/xyz_1",
        "arxiv": "2403.00001",
        "keywords": ["bounds"],
        "pin_topics": ["Tidal Energy"],
    },
    {"id": "awkward", "title": AWKWARD_TITLE, "authors": ["Eve O'Test"], "year": 2024},
    {"id": "formula", "title": "=SUM(A1), or -- {not} ~", "venue": "@R&D_50%", "year": 2024},
    {"id": "summarised", "title": "Only Summarised", "summary": "Brief.", "summary_by": "model"},
]
BARE_ABSTRACT = (
    "Sourdough is hard to time. We propose Crumb Clock Estimation (CCE), a method that predicts "
    "when dough is ready from its smell. It halves the number of flat loaves in our kitchen."
)


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("catalog"))
    project.write("papershelf.toml", CONFIG)
    project.write("docs/guide.md", GUIDE)
    project.write("docs/notes.md", NOTES)
    project.write("content/bare.txt", BARE_ABSTRACT)
    project.write_papers(invented_papers(66))
    project.build(env={"SOURCE_DATE_EPOCH": "1700000000"})
    project.write_papers(SPECIAL_PAPERS, "content/special.jsonl")
    project.build("--base-url", BASE_URL, "--strict", env={"SOURCE_DATE_EPOCH": "1710000000"})
    project.papers = {paper["id"]: paper for paper in project.export()}
    project.bare = next(paper for paper in project.papers.values() if paper["title_derived"])
    return project


@pytest.fixture(scope="session")
def url(built):
    with hosted(built.site) as address:
        yield address


@pytest.fixture
def papers():
    return lambda count: list(invented_papers(count))


@pytest.fixture
def stored_shelf(page):
    return lambda: json.loads(page.evaluate("localStorage['papershelf:/lab/papers/']"))
