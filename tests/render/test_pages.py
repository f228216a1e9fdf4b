"""Which pages a site has, and what they say."""

import posixpath
import re
from html import unescape

import pytest
from support import tree


def links(project, path):
    """The site paths that a page refers to."""
    found = re.findall(r'(?:href|src)="([^"]*)"', (project.site / path).read_text("utf-8"))
    for link in (re.split("[?#]", unescape(link))[0] for link in found):
        if link and ":" not in link:
            link += "index.html" if link.endswith("/") else ""
            yield posixpath.normpath(posixpath.join(posixpath.dirname(path), link))


def depths(project):
    found, queue = {"index.html": 0}, ["index.html"]
    for path in queue:
        for link in links(project, path) if path.endswith(".html") else ():
            if link not in found:
                found[link] = found[path] + 1
                queue.append(link)
    return found


def row_ids(html):
    return re.findall(r'<li class="row" data-id="([^"]+)"', html)


def test_every_link_leads_to_a_file(built):
    reached = depths(built)
    assert [path for path in reached if not (built.site / path).is_file()] == []
    assert {f"papers/{id}/index.html" for id in built.papers} <= set(reached)


def test_a_long_list_keeps_every_paper_near_the_home_page(project, monkeypatch):
    monkeypatch.setattr("papershelf.render.lists.ROWS_A_PAGE", 2)
    project.write_papers({"id": f"p{n}", "title": f"Paper {n}"} for n in range(120))
    project.build("content")
    reached = depths(project)
    assert max(reached[f"papers/p{n}/index.html"] for n in range(120)) <= 4


def test_a_list_has_each_paper_once_and_the_latest_first(built):
    pages = [built.page(f"collections/reading-group/{rest}") for rest in ("", "page/2/")]
    ids = row_ids("".join(pages))
    assert sorted(ids) == sorted(f"p{n}" for n in range(66))
    years = [built.papers[id]["year"] for id in ids]
    assert years == sorted(years, reverse=True)


def test_a_large_catalog_still_lists_every_paper(project, papers, monkeypatch):
    monkeypatch.setattr("papershelf.core.rows.LARGE_CATALOG", 5)
    project.write_papers(papers(9))
    project.build()
    page = project.page("collections/reading-group/")
    assert len(set(re.findall(r"papers/p\d/", page))) == 9
    assert "row-gist" not in page
    assert "ld+json" not in project.page("papers/p0/")
    assert not any(b'"gist"' in shard for shard in tree(project.site / "data/papers").values())


def test_new_groups_papers_by_the_day_they_came(built):
    later, earlier = built.page("new/").split("14 November 2023")
    assert "9 March 2024" in later
    assert sorted(row_ids(later)) == ["awkward", "formula", "full", "summarised"]
    assert "p0" in row_ids(earlier + built.page("new/page/2/"))


def test_sections_without_data_do_not_appear(project):
    project.write_papers([{"title": "Alone"}])
    project.build("content", "--base-url", "https://example.org/")
    for section in ("authors", "venues", "years", "collections", "new", "pages", "feed.xml"):
        assert not (project.site / section).exists()
        assert f'"{section}' not in project.page("")


def test_only_the_most_prolific_authors_get_pages(project):
    names = ["Ada Example"] * 3 + ["Bo Sample"] * 2 + ["Cy Once"]
    project.write_papers(
        {"id": f"p{n}", "title": f"T{n}", "authors": [a]} for n, a in enumerate(names)
    )
    project.build()
    assert sorted(tree(project.site / "authors")) == [
        "ada-example/index.html",
        "bo-sample/index.html",
        "index.html",
    ]
    project.write("papershelf.toml", "author_pages = 1")
    project.build()
    for page in ("papers/p3/", "authors/", "authors/bo-sample/"):
        assert "search/?q=author:%22Bo+Sample%22" in project.page(page)


def test_the_author_index_is_by_family_name_and_finds_each_letter(project, monkeypatch):
    monkeypatch.setattr("papershelf.render.indexes.NAMES_A_PAGE", 20)
    families = [f"{start}{end}" for start in ("Ab", "Év", "Zo") for end in "abcdefghijklmno"]
    project.write_papers([{"title": "Crowded", "authors": [f"Max {name}" for name in families]}])
    project.build()
    pages = [project.page(f"authors/{rest}") for rest in ("", "page/2/", "page/3/")]
    assert re.findall(r">Max (\w+)<", "".join(pages)) == families
    assert "authors/page/2/#letter-E" in pages[0]
    assert 'id="letter-E"' in pages[1]


def test_names_never_share_a_page_or_take_a_reserved_one(project):
    names = ["C++", "C#", "C", "page", "CON", "+++", "!!!", "数学"]
    project.write_papers(
        {"id": f"p{n}", "title": f"T{n}", "collections": [name]} for n, name in enumerate(names)
    )
    project.build()
    folders = [path.name for path in (project.site / "collections").iterdir() if path.is_dir()]
    listed = {slug: row_ids(project.page(f"collections/{slug}/")) for slug in folders}
    assert sorted(listed.values()) == [[f"p{n}"] for n in range(len(names))]
    assert listed["c"] == ["p2"]
    assert not {"page", "con"} & set(folders)


def test_venues_that_differ_in_case_share_a_page(project):
    venues = ["TestConf", "TESTCONF", "TestConf"]
    project.write_papers({"title": f"T{n}", "venue": venue} for n, venue in enumerate(venues))
    project.build()
    assert len(row_ids(project.page("venues/testconf/"))) == 3
    assert "<h1>TestConf</h1>" in project.page("venues/testconf/")


def test_the_topic_index_has_sizes_and_charts(built):
    topic = built.page("topics/").split(">Bird Song<")[1].split("</li>")[0]
    assert "22 papers" in topic
    assert "Papers by year from 2020 to 2024" in topic


@pytest.mark.parametrize(
    "expected",
    [
        '<a href="https://arxiv.org/abs/2403.00001">arXiv</a>',
        '<a href="https://arxiv.org/pdf/2403.00001">PDF</a>',
        '<a href="https://doi.org/10.1000/xyz_1">DOI</a>',
        'tidestides">Code</a>',
        "An earlier wording.",
        "A still earlier wording.",
        '<h2>Model-written summary</h2>\n<p class="summary">A bound on tides.',
        '<h3>Verdict</h3>\n<p>Read <strong>this</strong> with <a href="../../papers/p0/">',
        "@article{full,",
        "bounds",
    ],
)
def test_a_paper_page_shows(built, expected):
    assert expected in built.page("papers/full/")


def test_related_papers_are_listed_and_a_derived_title_is_marked(project, papers):
    project.write_papers(papers(12))
    bare = "We study tidal energy. The tide and the turbine and the estuary and the barrage matter."
    project.write("content/bare.txt", f"{bare} We propose a blade for the seabed current. " * 2)
    project.build()
    pages = [project.page(f"papers/p{n}/").partition("Related papers")[2] for n in range(12)]
    [path] = [paper["path"] for paper in project.export() if paper["title_derived"]]
    listed = re.findall(rf'"{path.replace("papers", "..")}">.*?</li>', "".join(pages))
    assert listed
    assert all("Derived title" in item for item in listed)


def test_a_summary_stands_in_for_a_missing_abstract(built):
    expected = '<h2>Model-written summary</h2>\n<p class="abstract">Brief.</p>'
    assert expected in built.page("papers/summarised/")


def test_the_record_on_a_bare_abstracts_page_claims_it(project):
    project.write("content/bare.txt", "We weigh clouds with kites, and find them heavy. " * 4)
    project.build()
    [bare] = project.export()
    assert "Derived title" in project.page(bare["path"])
    assert "Know this paper?" not in project.page(bare["path"])
    project.write("papershelf.toml", 'edit_url = "https://example.org/edit/"')
    project.build()
    record = re.search(r'<pre class="copyable">(.*?)</pre>', project.page(bare["path"]), re.S)[1]
    project.write("content/mine.yaml", unescape(record))
    project.build()
    [paper] = project.export()
    assert (paper["title"], paper["abstract"]) == ("The real title", bare["abstract"])
    assert "fingerprint" not in project.page(paper["path"])


def test_a_new_paper_leaves_unrelated_pages_alone(project, papers):
    project.write_papers(papers(60))
    project.build()
    before = tree(project.site)
    project.write_papers([{"title": "Zebra Stripes", "year": 1999}, *papers(60)])
    project.build()
    after = tree(project.site)
    changed = [path for path in before if after.get(path) != before[path]]
    assert "index.html" in changed
    assert not [
        path for path in changed if path.startswith(("venues", "authors", "saved", "static"))
    ]
    assert len([path for path in changed if path.startswith("papers/")]) < 30
