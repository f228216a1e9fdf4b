"""Where the services differ from their manuals, or say more than a title and an abstract."""

import pytest
from support import tree


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("au:del_maestro", 'au:"del maestro"'),
        ('ti:bandits AND au:"del_maestro"', 'ti:bandits AND au:"del maestro"'),
        ("(au:del_maestro OR au:van_dam)", '(au:"del maestro" OR au:"van dam")'),
    ],
)
def test_an_underscore_in_a_name_is_sent_as_a_space(project, arxiv, typed, sent):
    arxiv.searches = True
    arxiv.publish(1, authors=["Ada Del Maestro"]), arxiv.publish(2)
    assert "1 added" in project.run("add", "--arxiv", typed, "--since", "2026-01-01").stdout
    assert arxiv.requests[0].query["search_query"].startswith(f"({sent}) AND")


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("au:(del_maestro OR lee)", 'au:("del maestro" OR lee)'),
        ('ti:"au:a_b" AND abs:x_1', 'ti:"au:a_b" AND abs:x_1'),
    ],
)
def test_only_names_lose_their_underscores(project, arxiv, typed, sent):
    project.run("add", "--arxiv", typed)
    assert arxiv.requests[0].query["search_query"] == sent


def test_its_doi_gives_a_preprint_its_published_citation(project, arxiv, crossref):
    arxiv.publish(1, doi="10.1000/xyz", journal_ref="J. Moss 4, e17 (2027)")
    project.run("add", "2606.00001")
    project.build()
    [before] = project.export()
    assert "J. Moss 4, e17 (2027)" in project.page(before["path"])
    assert "(Crossref has no citation of it)" in project.run("add", "10.1000/xyz").stdout

    published = {"volume": "4", "article-number": "e17", "issued": {"date-parts": [[2027]]}}
    author = {"given": "Ada", "family": "Example"}
    crossref.publish("10.1000/xyz", title=[before["title"]], author=[author], **published)
    assert "Completed: 10.1000/xyz" in project.run("add", "10.1000/xyz").stdout
    [after] = project.export()
    cited = [after[key] for key in ("path", "arxiv", "kind", "venue", "year", "pages")]
    assert cited == [before["path"], "2606.00001", "article", "Journal of Moss", 2027, "e17"]
    assert "1 already there" in project.run("add", "10.1000/xyz").stdout
    assert len(crossref.requests) == 2


def test_the_owners_own_citation_is_not_fetched_again(project, crossref):
    project.write_papers([{"title": "A", "venue": "B", "doi": "10.1000/c", "arxiv": "2606.00001"}])
    assert "1 already there" in project.run("add", "10.1000/c").stdout
    assert not crossref.requests


def test_a_chapter_is_stored_as_its_publisher_meant_it(project, crossref):
    mining = {"URL": "https://example.org/tdm.pdf", "content-type": "application/pdf"}
    chapter = {
        "type": "book-chapter",
        "container-title": ["Lecture Notes in Moss Science", "Advances in Moss"],
        "abstract": "<jats:p>&lt;p&gt;Moss grows on every stone that we saw.&lt;/p&gt;</jats:p>",
        "link": [mining | {"intended-application": "text-mining"}],
    }
    crossref.publish("10.1000/ch", **chapter)
    project.run("add", "10.1000/ch")
    [paper] = project.export()
    assert (paper["venue"], paper["pdf"]) == ("Advances in Moss", None)
    assert paper["abstract"] == "Moss grows on every stone that we saw."


@pytest.mark.parametrize("args", [["2606.00001", "10.1000/r"], ["--missing"]])
def test_a_retraction_or_a_withdrawal_reaches_the_page(project, arxiv, crossref, args):
    arxiv.publish(1, comment="This paper has been withdrawn by the authors")
    notice = {"DOI": "10.1000/notice", "type": "retraction", "label": "Retraction"}
    crossref.publish("10.1000/r", abstract=None, **{"updated-by": [notice]})
    if args == ["--missing"]:
        mine = [{"title": "Bandits", "arxiv": "2606.00001"}, {"title": "Moss", "doi": "10.1000/r"}]
        project.write_papers(mine)
    project.run("add", *args)
    project.build("--strict")
    for paper, word in zip(project.export(), ("withdrawn", "retracted"), strict=True):
        assert paper["retraction"] == word
        assert word in project.page(paper["path"]).lower()


def test_a_query_notes_once_that_a_paper_was_withdrawn_since(project, arxiv):
    paper = arxiv.publish(1)
    project.run("add", paper["id"])
    paper["comment"] = "Withdrawn: the proof has a gap"
    assert "(now marked as withdrawn)" in project.run("add", "--arxiv", "ti:bandits").stdout
    before = tree(project.root / "content")
    project.run("add", "--arxiv", "ti:bandits")
    assert tree(project.root / "content") == before
    assert [paper["retraction"] for paper in project.export()] == ["withdrawn"]


@pytest.mark.parametrize("latest", ["2026-06-11", "2026-06-08", "2026-04-01"])
def test_the_latest_daily_list_is_read_after_a_break_of_any_length(project, huggingface, latest):
    huggingface.latest = latest
    huggingface.publish(1, latest)
    assert f"the daily papers of {latest}" in project.run("add", "--daily").stdout
    assert len(huggingface.days_asked) <= 5
    assert "1 already there" in project.run("add", "--daily", "--since", "2026-03-30").stdout
    assert "no daily papers for 2026-06-12" in project.run("add", "--daily", "2026-06-12").stdout


def test_any_other_refusal_of_an_old_day_is_a_failure(project, huggingface):
    huggingface.outage = (400, '{"error": "date is no longer a parameter"}')
    assert "status 400" in project.run("add", "--daily", status=1).stderr
