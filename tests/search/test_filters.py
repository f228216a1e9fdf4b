"""A filter means what it says, and a partial match never passes for a match."""

import json

import pytest
from playwright.sync_api import expect
from support import Project, hosted

CONFIG = """
[fields.session]
filter = true
order = ["Opening"]

[fields.room]

[fields.sort]
filter = true

[[people]]
name = "Ada Olm"
highlight = true

[lists]
authors = 2
"""
CROWD = [f"Ann {letter}son" for letter in "BCDEFGHIJKLMNOPQRSTUVWXYZ"] * 2


def paper(id_, title, *authors, **more):
    return {"id": id_, "title": title, "authors": authors, **more}


PAPERS = [
    paper("peters", "Kites", "Jan Peters", venue="ICRA", year=2015, session="3", status="Oral"),
    paper("peter", "Gliders", "Peter Stone", venue="IROS", year=2017, session="13", status="Oral"),
    paper("man", "Balloons", "Man Lan", venue="RSS", year=2018, session="30", status="Poster"),
    paper("manning", "Parsers", "Chris Manning", session="Opening", room="Zanzibar", sort="odd"),
    paper("umlaut", "Mills", "Jo Müller", session="3", status="Poster"),
    paper("ue", "Grain", "Al Mueller"),
    paper("u", "Flour", "Cy Muller"),
    paper("xue", "Snow", "Bo Xue"),
    paper("xu", "Dawn", "Bo Xu"),
    paper("wang", "Long Walls", "Wei Wang", "Sergey Levine", venue="Field Notes"),
    paper("split", "Short Walls", "Li Wei", "Wang Fang"),
    paper("crowd", "Colliders", *dict.fromkeys(CROWD), "Zoe Quill", "Ada Olm", "Yan Last"),
    paper("experience", "Menus", abstract="Two user experiences of fake news."),
    paper("experiment", "Buttons", abstract="New user experiments on fake analyses of colour."),
    paper("neurips", "Neurons", venue="NeurIPS", year=2025, arxiv="2305.18290"),
    paper(
        "old", "Strings", venue="NeurIPS", year=2019, arxiv="hep-th/9901001", doi="10.1234/A_b.7"
    ),
    paper("edited", "Handbook", editors=["Eve Dittor", "Max Plank"], kind="book"),
    paper("chapter", "Preface", "Una Writ", editors=["Eve Dittor"], kind="chapter"),
    paper(
        "rich",
        "Lidar Loop Closure",
        "Bo Li*",
        "Ada Olm*",
        "others",
        year=2020,
        venue="IROS",
        award="Best Paper",
        retraction="retracted",
        pdf="a b.pdf",
        code="https://github.com/olm/loops",
        image="loop.gif",
    ),
    paper("loop", "Loop Quantum Gravity", year=2021, venue="Annals"),
    {"id": "bare", "abstract": "We present Marmot, a method for counting burrows from the air."},
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("filters"))
    project.write("papershelf.toml", CONFIG)
    project.write("content/a b.pdf", "%PDF-1.4")
    project.write(
        "content/loop.gif", b"GIF89a\1\0\1\0\x80\0\0\0\0\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"
    )
    project.write_papers(PAPERS)
    project.build()
    with hosted(project.site) as url:
        yield url


@pytest.mark.parametrize(
    ("query", "wanted", "note"),
    [
        ("author:Peters", "peters", ""),
        ("author:PETER", "peter", ""),
        ("author:Manning", "manning", ""),
        ("Manning", "manning", ""),
        ('"Peter"', "peter", ""),
        ("author:Müller", "umlaut ue u", ""),
        ("author:mueller", "umlaut ue", ""),
        ("author:muller", "umlaut u", ""),
        ('author:"Jo Mueller"', "umlaut", ""),
        ("Müller", "umlaut ue u", ""),
        ("author:Xu", "xu", ""),
        ("author:Levien", "wang", "No author is named “Levien”; showing results for “levine”."),
        ("author:Sergy Levine", "wang", "showing results for “sergey levine”"),
        ("author:S. Levine", "wang", "showing results for “levine”"),
        ("author:Sergey Lev", "wang", ""),
        ("author:Kites", "", "No author is named “Kites”."),
        ("walls -author:Levien", "wang split", "No author is named “Levien”."),
        ("author:Dittor", "edited chapter", ""),
        ('"user experience"', "experience", ""),
        ('"user experiment"', "experiment", ""),
        ('"analysis of color"', "experiment", ""),
        ("fake -news", "experiment", ""),
        ("fake -new", "experience", ""),
        ("fake -experience", "experiment", ""),
        ('"user experience" "news fake"', "experience", "the exact phrase “news fake”"),
        ('"user experience" "new user"', "", ""),
        ('"fake news" buttons', "", ""),
        ("Author: Levine", "wang", ""),
        ("Walls Author: Levine", "wang", ""),
        ("author:Wei Wang", "wang", ""),
        ("author:wei wang walls", "wang", ""),
        ("author:Wang, Wei", "wang", ""),
        ("author:Wang short", "split", ""),
        ("author:Levine Wang", "wang", "No author is named “Levine Wang”"),
        ("author:peters OR author:stone", "peters peter", ""),
        ("(author:Wei Wang or author:Man Lan) -kites", "wang man", ""),
        ("author:Xu OR Jan Peters", "xu peters", ""),
        ("author:Xu,Xue", "xu xue", ""),
        ("kite OR glider", "peters peter", ""),
        ("venue:rss OR year:2015", "man peters", ""),
        ("venue:icra,rss", "peters man", ""),
        ("venue:icra, rss", "peters man", ""),
        ('venue:"field notes",rss', "wang man", ""),
        ("venue:Field Notes walls", "wang", ""),
        ("venue:icra,nature", "peters", "No venue matches “nature”."),
        ("year:2015-17", "peters peter", ""),
        ("year:2015 to 2017", "peters peter", ""),
        ("year:>2015 year:<2019", "peter man", ""),
        ("year:2020s", "neurips rich loop", ""),
        ("year:soon", "", "“soon” is not a year"),
        ("journal:icra", "", "“journal:” is searched as a word"),
        ("kites NOT", "peters", "“NOT” is no operator"),
        ("kites author:", "peters", "“author:” needs something"),
        ("NeurIPS 2025", "neurips", ""),
        ("2305.18290", "neurips", ""),
        ("arXiv: 2305.18290v2", "neurips", ""),
        ("https://arxiv.org/pdf/2305.18290v3.pdf", "neurips", ""),
        ("https://doi.org/10.48550/arXiv.2305.18290", "neurips", ""),
        ("arxiv.org/abs/hep-th/9901001 2305.18290", "old neurips", ""),
        ("10.1234/a_B.7.", "old", ""),
        ("https://doi.org/10.1234%2FA_b.7", "old", ""),
        ("2305.18291", "", "No paper here has the identifier “2305.18291”."),
        ("session:3", "peters umlaut", ""),
        ("session:1", "", "No session matches “1”."),
        ("Session: 3 session:13", "peters umlaut peter", ""),
        ("status:oral", "peters peter", ""),
        ("decision:oral session:3", "peters", ""),
        ("session:3 -status:oral", "umlaut", ""),
        ("zanzibar", "manning", ""),
        ("sort:odd", "manning", ""),
    ],
)
def test_full_matches_and_what_is_said(ask, site, query, wanted, note):
    answer = ask(site, query)
    assert {row["id"] for row in answer["rows"] if row["missing"] is None} == set(wanted.split())
    assert note in " ".join(answer["notes"]) if note else answer["notes"] == []


def test_a_partial_match_may_lack_what_pasted_text_quotes(ask, site):
    text = 'we wonder whether anyone studied "fake news" on buttons with colour in their own lab'
    missing = {row["id"]: row["missing"] for row in ask(site, text)["rows"]}
    assert "fake news" in missing["experiment"]
    assert "fake news" not in missing["experience"]


def test_a_row_shows_why_it_matches(search, site):
    search.open(site, "?q=author:Quill")
    assert search.text(".row-authors") == ["Ann Bson, Ann Cson, …, Zoe Quill, Ada Olm et al."]
    assert search.text("mark") == ["Zoe Quill"]
    search.find("author:Mueller year:..3000 OR session:3")
    assert search.text("mark") == ["Jo Müller"]
    search.find('"user experience"')
    assert search.text("mark") == ["user experiences"]
    search.find("zanzibar")
    assert "Room: Zanzibar" in search.text(".row-gist")[0]
    search.find("parsers")
    assert search.text(".row-gist") == []


def test_a_field_has_a_facet_in_the_owners_order(page, search, site):
    search.open(site, "?utm_source=feed")
    sessions = page.locator("label:has([name=session]) span:not(.count)")
    expect(sessions).to_have_text(["Opening", "Session 3", "Session 13", "Session 30"])
    assert page.locator("[name=room]").count() == 0
    for value in ("3", "13"):
        page.check(f"[name=session][value='{value}']")
    assert set(search.ids()) == {"peters", "peter", "umlaut"}
    page.check("[name=decision][value=Oral]")
    assert set(search.ids()) == {"peters", "peter"}
    assert page.text_content("#ticked") == "3"


def test_only_full_matches_are_counted_and_exported(page, search, site):
    assert search.open(site, "?q=loop+closure+lidar") == ["rich", "loop"]
    expect(page.locator("li[data-partial]")).to_have_attribute("data-id", "loop")
    expect(page.locator("label:has([name=venue])")).to_have_text(["IROS1"])
    expect(page.locator("#export-ris")).to_have_text("1 paper as RIS")
    with page.expect_download() as download:
        page.click("#export-ris")
    assert download.value.path().read_text("utf-8").count("TY  -") == 1
    search.find("quantum lidar")
    assert search.text("#count") == ["No paper has every word; 2 partial matches"]
    expect(page.locator("#export")).to_be_hidden()


def test_a_failed_export_says_so_on_screen_until_the_next_search(page, search, site):
    page.set_viewport_size({"width": 1000, "height": 400})
    page.route("**/data/papers/*", lambda route: route.fulfill(status=503))
    search.open(site)
    page.click("#export-csv")
    expect(page.locator("#export-failure")).to_be_in_viewport(ratio=1)
    search.find("kites")
    expect(page.locator("#export-failure")).to_be_hidden()
    assert all("503" in error for error in page.errors)
    page.errors.clear()


@pytest.mark.parametrize("is_unfolded", [False, True])
def test_back_keeps_the_place_on_a_phone(page, search, site, is_unfolded):
    page.set_viewport_size({"width": 360, "height": 600})
    search.open(site, "?n=20")
    if is_unfolded:
        page.click("#show-facets")
        page.wait_for_selector("#facets input")
    link = page.locator("#results h3 a").nth(12)
    link.scroll_into_view_if_needed()
    top = link.bounding_box()["y"]
    link.click()
    page.wait_for_selector(".paper")
    page.go_back()
    search.ids()
    if is_unfolded:
        page.wait_for_selector("#facets input")
    assert link.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_rows_are_the_same_in_lists_in_search_and_on_the_shelf(page, search, site):
    script = """(rows) => Object.fromEntries(rows.map((row) => [
      row.dataset.id,
      [...row.querySelectorAll(":not(button, button *, p:empty, .chips)")]
        .filter((part) => part.textContent || part.src)
        .map((part) => [
          part.tagName, part.className, part.href ?? part.src, part.textContent.trim(),
        ]),
    ]))"""
    ids = ["rich", "crowd", "edited", "chapter", "peters", "bare", "neurips"]

    def shown():
        page.wait_for_selector("[data-id=rich]")
        rows = page.eval_on_selector_all(".row", script)
        return {one: rows[one] for one in ids}

    page.goto(f"{site}papers/")
    listed = shown()
    assert {"Retracted", "Best Paper", "Code", "Bo Li*, Ada Olm* et al."} < {
        part[3] for part in listed["rich"]
    }
    assert listed["rich"][-1][0] == "IMG"
    search.open(site, "?n=30")
    assert shown() == listed
    shelf = json.dumps({"version": 1, "saved": ids, "read": []})
    page.evaluate("(shelf) => localStorage.setItem('papershelf:/lab/papers/', shelf)", shelf)
    page.goto(f"{site}saved/")
    assert shown() == listed
