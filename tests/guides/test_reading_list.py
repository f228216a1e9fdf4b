"""The guide "A reading list"."""

import csv

from guide import follow
from support import Project

README = """# Awesome Ponds

A list of papers about ponds. Please send us more.

## Contents

- [Water](#water)
- [Animals](#animals)

## Water

### Tides

- **Tides in Small Ponds** (ICML 2021), A. Olm et al. [[pdf]](https://arxiv.org/pdf/2101.00010)
- **Frogs | Tides** (2020), C. Cedar and D. Dunn [[code]](https://example.org/code)

## Animals

- **Frogs | Tides** (2020), C. Cedar and D. Dunn
- **Counting Newts from the Air** (2019), E. Elm [[paper]](https://doi.org/10.1234/n)

## License

Free for all.
"""
TOPICS = {
    "Tides in Small Ponds": ["Tides"],
    "Frogs | Tides": ["Animals", "Tides"],
    "Counting Newts from the Air": ["Animals"],
}


def topics(papers):
    return {paper["title"]: sorted(paper["topics"]) for paper in papers}


def test_the_guide_leads_from_a_readme_to_a_site_and_back(project):
    ponds = Project(project.root / "ponds")
    ponds.write("README.md", README)
    paths = sorted(paper["path"] for paper in ponds.export("README.md"))
    follow("reading-list.md", ponds)

    with (project.root / "read.csv").open(encoding="utf-8-sig") as sheet:
        assert sorted(row["title"] for row in csv.DictReader(sheet)) == sorted(TOPICS)
    papers = ponds.export()
    assert (topics(papers), sorted(paper["path"] for paper in papers)) == (TOPICS, paths)
    assert "awesome-ponds/edit/main/content/papers.jsonl#L" in ponds.page(paths[0])
    assert (ponds.root / ".github/workflows/publish.yml").exists()
    readme = (ponds.root / "README.md").read_text("utf-8")
    assert readme.startswith("# Awesome Ponds\n\nTo add a paper")
    project.write("README.md", readme)
    assert topics(project.export("README.md")) == TOPICS


def test_each_paper_links_to_its_line_of_the_readme(project):
    project.write("README.md", README)
    config = 'edit_url = "https://github.com/olm/ponds/edit/main/"\n[[sources]]\npath = "README.md"'
    project.write("papershelf.toml", config)
    project.build()
    (newts,) = (p for p in project.export() if "Newts" in p["title"])
    assert "ponds/edit/main/README.md#L20" in project.page(newts["path"])
