"""`add --arxiv`, `add --daily`, and the feeds of a bare `add`."""

import json

import pytest
from support import RELEASES, tree

from papershelf.commands.add import arxiv as arxiv_api

PLACES = "content/.papershelf-feeds.json"
ARXIV_FEED = '[[feeds]]\narxiv = "abs:bandit"\nsince = 2026-01-01\n'
DAILY_FEED = "[[feeds]]\ndaily = true\nsince = 2026-06-01\n"


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr(arxiv_api, "PAGE_SIZE", 2)
    monkeypatch.setattr(arxiv_api, "NEWEST", 3)


def numbers(project):
    return sorted(int(paper["arxiv"][5:]) for paper in project.export())


def reached(project):
    return [
        place["reached"] for place in json.loads((project.root / PLACES).read_bytes())["places"]
    ]


def publish_monthly(arxiv):
    for month in range(1, 6):
        arxiv.publish(month, f"2026-0{month}-01")


def test_a_query_is_paged_on_one_connection_every_three_seconds(project, arxiv, clock):
    publish_monthly(arxiv)
    arxiv.publish(9, "2025-12-31")
    project.run("add", "--arxiv", 'cat:cs.LG OR ti:"a (b"', "--since", "2026-01-01")
    assert numbers(project) == [1, 2, 3, 4, 5]
    dated = '(cat:cs.LG OR ti:"a (b") AND submittedDate:[202601010000 TO 202606122359]'
    asked = [(r.query["search_query"], r.query["start"]) for r in arxiv.requests]
    assert asked == [(dated, "0"), (dated, "2"), (dated, "4")]
    assert clock.waits == [3, 3]
    assert len({request.port for request in arxiv.requests}) == 1
    assert not (project.root / PLACES).exists()

    again = project.run("add", "--arxiv", "cat:cs.LG", "--since", "2026-01-01")
    assert again.stdout.splitlines()[1:] == ["0 added, 5 already there, 0 not found"]


def test_a_query_without_a_first_day_takes_the_newest_and_says_so(project, arxiv):
    publish_monthly(arxiv)
    assert "2 older papers match too; --since" in project.run("add", "--arxiv", "abs:bandit").stdout
    assert numbers(project) == [3, 4, 5]


def test_a_query_without_matches_succeeds(project):
    assert "0 added" in project.run("add", "--arxiv", "abs:none", "--since", "0001-01-01").stdout


@pytest.mark.parametrize("total", [5, 0])
def test_an_empty_page_in_the_middle_is_asked_for_again(project, arxiv, total):
    publish_monthly(arxiv)
    arxiv.script = [None, (200, arxiv.feed([], total))]
    project.run("add", "--arxiv", "abs:bandit", "--since", "2026-01-01")
    assert [request.query["start"] for request in arxiv.requests] == ["0", "2", "2", "4"]
    assert numbers(project) == [1, 2, 3, 4, 5]


def test_a_short_page_skips_nothing(project, arxiv):
    publish_monthly(arxiv)
    arxiv.script = [(200, arxiv.feed(arxiv.papers[:1], total=5))]
    project.run("add", "--arxiv", "abs:bandit", "--since", "2026-01-01")
    assert numbers(project) == [1, 2, 3, 4, 5]


def test_a_page_that_repeats_for_ever_fails(project, arxiv):
    arxiv.outage = (200, arxiv.feed([arxiv.publish(1)], total=99_999))
    result = project.run("add", "--arxiv", "abs:bandit", "--since", "2026-01-01", status=1)
    assert "the same papers for two pages" in result.stderr


def test_a_long_result_is_never_paged_far(project, arxiv, monkeypatch):
    monkeypatch.setattr(arxiv_api, "DEEPEST_START", 4)
    for day in range(1, 13):
        arxiv.publish(day, f"2026-05-{day:02}")
    result = project.run("add", "--arxiv", "abs:bandit", "--since", "2026-01-01")
    assert result.stdout.endswith("12 added, 0 already there, 0 not found\n")
    assert {request.query["start"] for request in arxiv.requests} == {"0", "2"}


def test_arxivs_refusal_of_a_query_is_shown_at_once(project, arxiv):
    arxiv.outage = (400, arxiv.error("Invalid query string"))
    assert "Invalid query string" in project.run("add", "--arxiv", "x:y", status=1).stderr
    assert len(arxiv.requests) == 1


def test_refused_queries_do_not_stop_a_good_one(project, arxiv):
    arxiv.publish(1)
    arxiv.script = [(400, arxiv.error("Invalid query string"))] * 2
    result = project.run("add", "--arxiv", "x:y", "--arxiv", "y:z", "--arxiv", "ti:a", status=1)
    assert result.stderr.count("; check the query") == 2
    assert numbers(project) == [1]


def test_a_broken_entry_is_a_warning(project, arxiv):
    arxiv.publish(1), arxiv.publish(2, title="", abstract="")
    assert "warning: 1 of a page's entries" in project.run("add", "--arxiv", "abs:bandit").stderr
    assert numbers(project) == [1]


def test_an_arxiv_feed_goes_on_with_an_overlap(project, arxiv, set_today):
    project.write("papershelf.toml", ARXIV_FEED)
    arxiv.publish(1, "2026-02-01"), arxiv.publish(2, "2026-06-10")
    project.run("add")
    before = tree(project.root / "content")
    assert "0 added, 1 already there" in project.run("add").stdout
    assert tree(project.root / "content") == before

    set_today("2026-08-01")
    arxiv.publish(3, "2026-06-03"), arxiv.publish(4, "2026-07-20")
    assert "submitted since 2026-05-27" in project.run("add").stdout
    assert numbers(project) == [1, 2, 3, 4]
    assert reached(project) == ["2026-07-20"]


def test_a_feed_without_a_first_day_never_reaches_further_back(project, arxiv):
    project.write("papershelf.toml", '[[feeds]]\narxiv = "abs:bandit"\n')
    for number, day in enumerate(("01", "02", "02", "03", "04")):
        arxiv.publish(number, f"2026-06-{day}")
    assert "3 added" in project.run("add").stdout
    assert "0 added" in project.run("add").stdout
    arxiv.publish(9, "2026-06-03")
    assert "1 added" in project.run("add").stdout


def test_an_arxiv_feed_stops_at_what_was_stored_and_catches_up(project, arxiv):
    project.write("papershelf.toml", "\n" + ARXIV_FEED)
    publish_monthly(arxiv)
    arxiv.script, arxiv.outage = [None], (200, arxiv.feed([], total=5))
    assert (
        "papershelf.toml:2: error: arXiv sent an empty page" in project.run("add", status=1).stderr
    )
    assert (numbers(project), reached(project)) == ([1, 2], ["2026-02-01"])
    arxiv.outage = None
    project.run("add")
    assert (numbers(project), reached(project)) == ([1, 2, 3, 4, 5], ["2026-05-01"])


def test_a_page_out_of_order_does_not_advance_a_feed(project, arxiv):
    project.write("papershelf.toml", ARXIV_FEED)
    publish_monthly(arxiv)
    arxiv.script, arxiv.outage = [(200, arxiv.feed(arxiv.papers[:2:-1], total=5))], (503, "")
    project.run("add", status=1)
    arxiv.outage = None
    project.run("add")
    assert numbers(project) == [1, 2, 3, 4, 5]


def test_an_earlier_since_fetches_the_older_papers(project, arxiv):
    publish_monthly(arxiv)
    project.write("papershelf.toml", ARXIV_FEED.replace("01-01", "04-01"))
    assert "2 added" in project.run("add").stdout
    project.write("papershelf.toml", ARXIV_FEED)
    assert "3 added" in project.run("add").stdout


def test_a_days_list_is_paged_from_zero(project, huggingface):
    for number in range(3):
        huggingface.publish(number, "2026-06-05")
    project.run("add", "--daily", "2026-06-05")
    assert [request.query["p"] for request in huggingface.requests] == ["0", "1", "2"]
    assert [paper["collections"] for paper in project.export()] == [["Daily Papers"]] * 3
    assert b"someaccount" not in b"".join(tree(project.root / "content").values())
    assert "0 added, 3 already there" in project.run("add", "--daily", "2026-06-05").stdout


def test_daily_without_a_date_takes_the_latest_list(project, huggingface):
    huggingface.publish(1, "2026-06-09"), huggingface.publish(2, "2026-06-10")
    huggingface.script = [(400, '{"error": "invalid date"}')]
    assert "the daily papers of 2026-06-10" in project.run("add", "--daily").stdout
    assert numbers(project) == [2]
    project.run("add", "--daily", "--since", "2026-06-09")
    assert numbers(project) == [1, 2]


def test_a_day_without_a_list_is_said_to_have_none(project):
    assert "no daily papers for 2026-06-07" in project.run("add", "--daily", "2026-06-07").stdout


def test_a_daily_feed_starts_a_week_back_and_sees_a_list_grow(project, huggingface, set_today):
    project.write("papershelf.toml", "[[feeds]]\ndaily = true\n")
    huggingface.publish(1, "2026-06-05"), huggingface.publish(2, "2026-06-12")
    assert "since 2026-06-06" in project.run("add").stdout

    set_today("2026-06-22")
    huggingface.publish(3, "2026-06-12"), huggingface.publish(4, "2026-06-13")
    huggingface.requests.clear()
    project.run("add")
    assert numbers(project) == [2, 3, 4]
    assert huggingface.days_asked == [f"2026-06-{day}" for day in range(10, 23)]
    assert reached(project) == ["2026-06-13"]


def test_a_daily_feed_does_not_pass_a_day_that_was_cut_short(project, huggingface):
    project.write("papershelf.toml", DAILY_FEED)
    for number, day in enumerate(("01", "02", "02", "02", "11")):
        huggingface.publish(number, f"2026-06-{day}")
    huggingface.script, huggingface.outage = [None] * 3, (429, "")
    project.run("add", status=1)
    assert (numbers(project), reached(project)) == ([0, 1, 2], ["2026-06-01"])
    huggingface.outage = None
    project.run("add")
    assert numbers(project) == [0, 1, 2, 3, 4]


def test_a_paper_that_is_there_gains_each_feeds_collection_once(project, arxiv, huggingface):
    project.write(
        "papershelf.toml", f'{ARXIV_FEED}collection = "*R&amp;D*;  Bandits"\n{DAILY_FEED}'
    )
    mine = {"title": "Mine", "authors": ["Li Wu"], "arxiv": "2606.00001", "collections": ["Read"]}
    project.write_papers([mine, {"title": "Hidden", "arxiv": "2606.00003", "hidden": True}])
    [before] = project.export()
    for number in (1, 2, 3):
        arxiv.publish(number)
        huggingface.publish(number, "2026-06-11")
    assert "Already there: 2606.00001 Mine (now in Daily Papers)" in project.run("add").stdout

    new, old = project.export()
    assert sorted(new["collections"]) == ["Daily Papers", "R&D; Bandits"]
    assert sorted(old["collections"]) == ["Daily Papers", "R&D; Bandits", "Read"]
    assert (old["path"], old["title"]) == (before["path"], "Mine")
    files = tree(project.root / "content")
    assert not any("00003" in name for name in files)
    project.run("add")
    assert tree(project.root / "content") == files


def test_one_failing_feed_does_not_stop_the_next(project, arxiv, huggingface):
    project.write("papershelf.toml", ARXIV_FEED + DAILY_FEED)
    arxiv.outage = (406, "")
    huggingface.publish(1, "2026-06-11")
    assert "1 added" in project.run("add", status=1).stdout
    assert reached(project) == ["2026-06-11"]


def test_arguments_leave_the_feeds_alone(project, arxiv, huggingface):
    project.write("papershelf.toml", DAILY_FEED)
    project.run("add", arxiv.publish(1)["id"])
    assert not huggingface.requests


def test_a_bare_add_without_feeds_says_what_to_do(project):
    assert "[[feeds]]" in project.run("add", status=2).stderr


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ('collection = "X"', "4: error: a feed needs one source"),
        ('arxiv = "a"\ndaily = true', "4: error: a feed needs one source"),
        ('\narxiv = "(a"', "6: error: bad query"),
        ('daily = true\nsince = "June"', "6: error: bad `since`"),
    ],
)
def test_a_bad_feed_is_named_by_its_line(project, arxiv, table, message):
    project.write("papershelf.toml", f"{ARXIV_FEED}[[feeds]]\n{table}\n")
    assert f"papershelf.toml:{message}" in project.run("add", status=1).stderr
    assert not arxiv.requests


STORED_PLACES = """\
{"format": 1, "places": [
{"feed":{"arxiv":"abs:bandit","daily":false,"since":"2026-01-01","collection":""},\
"first":"2026-01-01","reached":"2026-06-10"}
]}
"""


def test_the_format_of_the_places_stays(project, arxiv):
    project.write("papershelf.toml", ARXIV_FEED)
    arxiv.publish(1, "2026-06-10")
    project.run("add")
    assert (project.root / PLACES).read_bytes() == STORED_PLACES.encode()
    assert not project.build("--strict").stderr


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "1: error: the feeds' places are damaged"),
        (STORED_PLACES.replace("[\n", "[\n<<<<<<< HEAD\n"), "2: error: the feeds' places are"),
        (STORED_PLACES.replace("06-10", "06-31"), "2: error: the feeds' places are damaged"),
        ('{"format": 2, "other": []}', "1: error: it has format 2"),
    ],
)
def test_damaged_or_newer_places_are_refused_and_kept(project, arxiv, content, message):
    project.write("papershelf.toml", ARXIV_FEED)
    path = project.write(PLACES, content)
    assert f"{PLACES}:{message}" in project.run("add", status=1).stderr
    assert path.read_bytes() == content.encode()
    assert not arxiv.requests


def test_the_feeds_go_on_from_where_the_first_release_left_them(project, arxiv, huggingface):
    project.copy(RELEASES / "d53fa80" / "catalog")
    before = tree(project.root / "content")
    arxiv.publish(1, "2026-02-01"), huggingface.publish(2, "2026-06-11")
    assert "submitted since 2026-01-18" in project.run("add").stdout
    assert tree(project.root / "content") == before


@pytest.mark.parametrize(
    "query",
    [
        "ti:newts and abs:ponds andnot ti:toads",
        "Title:newts+AND+abstract:ponds AND NOT ti:toads",
        "ti:newts ANDNOT ti:toads AND abs:ponds",
        "abs:ponds not ti:toads not ti:frogs",
        '(ti:newts or ti:"salt and pepper") and abs:ponds ANDNOT ti:toads',
    ],
)
def test_arxiv_is_sent_what_a_query_meant(project, arxiv, query):
    arxiv.searches = True
    papers = [
        ("Newts", "ponds"),
        ("Newts", "lakes"),
        ("Frogs", "ponds"),
        ("Newts and Toads", "ponds"),
    ]
    for number, (title, place) in enumerate(papers):
        arxiv.publish(number, title=title, abstract=f"Rivers and {place}.")
    project.run("add", "--arxiv", query, "--since", "2026-01-01")
    assert numbers(project) == [0]


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        ("cat:cs.CL ti:retrieval", "as in: cat:cs.CL AND ti:retrieval"),
        ("ti:dense passage retrieval", 'as in: ti:"dense passage retrieval"'),
        ("cat:cs.CL cat:cs.IR and au:olm", "as in: (cat:cs.CL OR cat:cs.IR) AND au:olm"),
        ("ti:newts AND", "each operator has a term after it"),
        ("ti:a) OR (ti:b", "pair up"),
    ],
)
def test_a_query_that_arxiv_would_widen_is_refused_with_a_correction(project, arxiv, query, advice):
    project.write("papershelf.toml", f"[[feeds]]\narxiv = '{query}'\n")
    assert advice in project.run("add", status=1).stderr
    assert advice in project.run("add", "--arxiv", query, status=2).stderr
    assert not arxiv.requests


def test_a_site_thanks_arxiv_for_what_its_api_gave(project, arxiv):
    arxiv.publish(1)
    project.write_papers([{"title": "Mine", "arxiv": "2101.00010"}])
    project.build()
    assert "Thank you" not in project.page("")
    project.run("add", "2606.00001"), project.build()
    assert "Thank you to arXiv for use of its open access interoperability." in project.page("")


@pytest.mark.parametrize("used", [0, 8])
def test_a_backfill_keeps_within_hugging_faces_allowance(project, huggingface, clock, used):
    huggingface.allowance, huggingface.asked[clock.now // 300] = 8, used
    for day in range(1, 13):
        huggingface.publish(day, f"2026-06-{day:02}")
    said = project.run("add", "--daily", "--since", "2026-06-01").stdout
    assert numbers(project) == list(range(1, 13))
    assert sum(max(0, asked - 8) for asked in huggingface.asked.values()) == bool(used)
    assert said.count("s, as Hugging Face asks") == len(huggingface.asked) - 1 > 1


def test_a_stopped_backfill_resumes_and_a_finished_one_starts_over(project, huggingface):
    for day in range(1, 13):
        huggingface.publish(day, f"2026-06-{day:02}")
    backfill = ("add", "--daily", "--since", "2026-06-01")
    huggingface.script, huggingface.outage = [None] * 16, (503, "")
    project.run(*backfill, status=1)
    for first in ("2026-06-06", "2026-06-01"):
        huggingface.outage, huggingface.requests[:] = None, []
        project.run(*backfill)
        assert (huggingface.days_asked[0], numbers(project)) == (first, list(range(1, 13)))
    assert not (project.root / PLACES).exists()


def test_a_stopped_query_resumes(project, arxiv):
    publish_monthly(arxiv)
    backfill = ("add", "--arxiv", "abs:bandit", "--since", "2026-01-01")
    arxiv.script, arxiv.outage = [None] * 2, (503, "")
    project.run(*backfill, status=1)
    arxiv.outage = None
    assert "submitted since 2026-03-18" in project.run(*backfill).stdout
    assert numbers(project) == [1, 2, 3, 4, 5]
