"""The guide "A lab's publications"."""

from guide import follow
from support import Project, png

BIBLIOGRAPHY = """---
---
@inproceedings{tides, title = {Tides in Small Ponds}, author = {Birch*, Bo and Cedar*, Cy and Olm, A.},
  booktitle = {Proceedings of the Pond Congress}, abbr = {PC}, year = 2024, selected = {true}, award = {Best Paper},
  pdf = {tides.pdf}, preview = {tides.png}, code = {https://example.org/code}, annotation = {* Equal contribution}}
@article{mud, title = {Mud and Memory}, author = {Olm, Ada and Dunn, Di}, journal = {Fen Review}, year = 2021}
@article{frogs, title = {Counting Frogs}, author = {Dunn, Di}, journal = {Fen Review}, year = 2020}
"""


def test_the_guide_leads_from_al_folios_files_to_a_site(project):
    project.write("old/_bibliography/papers.bib", BIBLIOGRAPHY)
    project.write("old/_config.yml", "title: blank\nfirst_name: Ada\nlast_name: Olm")
    project.write("old/assets/pdf/tides.pdf", "paper")
    project.write("old/assets/img/publication_preview/tides.png", png(4, 3))
    lab = follow("lab.md", Project(project.root / "old"))

    papers = {paper["title"]: paper for paper in lab.export()}
    assert sorted(papers) == ["Counting Frogs", "Mud and Memory", "Tides in Small Ponds"]
    assert (lab.site / papers["Tides in Small Ponds"]["pdf"]).read_text() == "paper"
    home = lab.page("")
    shown = [
        "We study what lives",
        "Best Paper",
        "thumbnail.webp",
        "https://example.org/code",
        "Ada Olm",
        *papers,
    ]
    assert [words for words in shown if words not in home] == []
    assert "A. Olm" not in home
    assert "Equal contribution" in lab.page(papers["Tides in Small Ponds"]["path"])
    assert "https://example.org/olm/" in lab.page("authors/ada-olm")
    assert "Professor" in lab.page("people")
    own = (lab.root / "olm.html").read_text("utf-8")
    assert [title for title in sorted(papers) if title in own] == [
        "Mud and Memory",
        "Tides in Small Ponds",
    ]
