"""`add --identify`, against a stand-in that searches."""

import itertools
import json
import lzma
import random
import re
import shlex
import shutil

import pytest
from support import REPOSITORY, SHARED, needs_shared, tree

TIDES = (
    "Harbour pilots have long relied on printed tables to predict the height of coastal tides. "
    r"We present a recursive filter that corrects those tables in $O(n \log n)$ steps from a "
    "single pressure gauge. The filter treats wind and river discharge as slowly drifting "
    "disturbances, which it estimates jointly. Across eleven estuaries it halves the error of "
    "the forecast during winter storms. We discuss how small ports could adopt it cheaply."
)
MOSS = (
    "Little is known about how mosses colonise the shaded walls of abandoned quarries. We "
    "photographed ninety such walls every month for a decade, and traced each cushion by hand. "
    "Growth follows the seepage of water far more closely than it follows light. A simple "
    "percolation model reproduces the patterns that we observed on every wall but two."
)
LAST_SENTENCE = "We discuss how small ports could adopt it cheaply."


@pytest.fixture(autouse=True)
def searching(arxiv):
    arxiv.searches = True


def listing(project, *abstracts):
    project.write("content/list.txt", "\n\n".join(abstracts) + "\n")


def identify(project, **options):
    return project.run("add", "--identify", **options).stdout


def by_title(project):
    return {paper["title"]: paper for paper in project.export()}


def test_a_bare_abstract_keeps_its_url_and_its_text_and_gains_the_rest(project, arxiv, clock):
    arxiv.publish(1, title="Tides", abstract=TIDES), arxiv.publish(2, abstract=MOSS[::-1])
    mine = re.sub(r"[$\\]", "", TIDES).replace(LAST_SENTENCE, "Our code is available.")
    listing(project, mine, MOSS)
    assert "add --identify" in project.build().stdout
    before = {paper["abstract"]: paper["path"] for paper in project.export()}
    assert identify(project).splitlines() == [
        "Papers without an arXiv id or a DOI: 2",
        "[1/2] Identified: 2606.00001 Tides (content/list.txt:1)",
        "[2/2] Not found: content/list.txt:3 Little is known about how mosses colonise the...",
        "0 added, 1 identified, 0 already there, 1 not found",
    ]
    assert clock.waits == [3] * (len(arxiv.requests) - 1)
    assert {paper["abstract"]: paper["path"] for paper in project.export()} == before
    found = by_title(project)["Tides"]
    assert (found["year"], found["authors"][0]["family"]) == (2026, "Example")
    assert (found["url"], found["other_abstracts"]) == ("https://arxiv.org/abs/2606.00001v2", [])
    assert not project.build("--strict").stderr
    assert "Tides</h1>" in project.page(found["path"])
    assert "DOI: 1\n" in identify(project)


def test_another_run_of_words_is_tried_when_the_best_has_changed(project, arxiv):
    listing(project, TIDES)
    first, rest = TIDES.split(". ", 1)
    arxiv.publish(1, abstract=f"Ships need water. {rest}")
    arxiv.publish(2, abstract=f"{first}. {MOSS}")
    arxiv.script = [(200, arxiv.feed(arxiv.papers[1:], 1))]
    assert "Identified: 2606.00001" in identify(project)
    queries = [request.query["search_query"] for request in arxiv.requests]
    assert len(set(queries)) == len(queries) > 1
    assert all(re.fullmatch(r'abs:"[a-z ]+"', query) for query in queries)


@pytest.mark.parametrize(
    "theirs",
    [
        [TIDES[: TIDES.index("Across")] + MOSS],
        [TIDES.replace("tides", "fogs").replace("filter", "net").replace("winter", "summer")],
        [f"{TIDES} It won in 2019."],
        [TIDES, TIDES],
        [f"{TIDES} It lost to gauges."],
        [f"{TIDES.replace('it halves', 'it never halves')} It won in 2018."],
    ],
    ids=["sequel", "template", "next year's", "twins", "other ending", "denial"],
)
def test_the_nearest_neighbour_is_named_and_refused(project, arxiv, theirs):
    listing(project, f"{TIDES} It won in 2018.")
    for number, abstract in enumerate(theirs):
        arxiv.publish(number, abstract=abstract)
    said = identify(project)
    assert re.search(r"Close but refused: content/list.txt:1 Harbour .*\(2606.00000 Bandits", said)
    assert list(tree(project.root / "content")) == ["list.txt"]


def test_a_reworded_ending_is_left_for_the_owner_to_confirm_with_one_command(project, arxiv):
    project.write("content/my list.txt", TIDES.replace(LAST_SENTENCE, "Ferry crews liked it."))
    arxiv.publish(1, title="Tides", abstract=TIDES)
    project.build()
    (before,) = project.export()
    words = shlex.split(re.search("run: papershelf (.*)", identify(project))[1])
    assert (words, project.export()) == (["add", "2606.00001", "--for", "content/my list.txt:1"], [before])  # fmt: skip
    assert "1 identified" in project.run(*words).stdout
    (after,) = project.export()
    assert (after["title"], after["path"]) == ("Tides", before["path"])
    assert "no one paper without an arXiv id" in project.run(*words, status=1).stderr
    project.run("add", *words[2:], status=2)


def test_the_very_text_is_preferred_to_a_sequels(project, arxiv):
    listing(project, TIDES)
    arxiv.publish(1, abstract=TIDES.replace("eleven", "twelve")), arxiv.publish(2, abstract=TIDES)
    assert "Identified: 2606.00002" in identify(project)


def test_versions_of_a_paper_become_one_page_unless_that_is_hidden(project, arxiv):
    arxiv.publish(1, abstract=TIDES), arxiv.publish(2, abstract=MOSS)
    listing(project, TIDES, TIDES.replace(LAST_SENTENCE, "The code is public."), MOSS)
    mine = {"title": "My Title", "arxiv": "2606.00001", "year": 1999}
    project.write_papers([mine, {"title": "No", "arxiv": "2606.00002", "hidden": True}])
    project.build()
    before = [paper["path"] for paper in project.export()]
    said = identify(project)
    assert (said.count("merged with"), said.count("you have hidden that paper")) == (2, 1)
    project.build("--strict")
    assert len(project.export()) == 2
    assert by_title(project)["My Title"]["year"] == 1999
    assert all(project.page(path) for path in before)


def test_a_curators_record_without_a_title_is_identified(project, arxiv):
    arxiv.publish(1, abstract=TIDES)
    project.write_papers([{"id": "mine", "abstract": TIDES, "notes": "Good."}])
    identify(project)
    assert [(p["id"], p["arxiv"]) for p in project.export()] == [("mine", "2606.00001")]


def test_titles_are_sought_at_arxiv_and_then_at_crossref(project, arxiv, crossref):
    title = r"Über-Bandits AND $\epsilon$: Why (Not) a Second Arm?"
    arxiv.publish(1, title=title, authors=["Ada Müller", "Bo Sample", "Cy Third"])
    arxiv.publish(2, title="Moss on Quarry Walls", authors=["Ada Example", "Bo van Sample"])
    crossref.publish("10.1000/far", title=["Lichen on Stone Roofs, Revisited"])
    crossref.publish("10.1000/near", title=["Lichen on Stone Roofs"], page="3-9")
    mine = {"venue": "ICML", "year": 2027, "url": "https://example.org/mine"}
    project.write_papers(
        [
            {"title": title, "authors": "A. Muller et al."} | mine,
            {"title": "MOSS ON QUARRY WALLS", "authors": ["Ada Example*"], "kind": "book"},
            {"title": "Lichen on stone roofs", "authors": ["Cy Placeholder"], "venue": "J. Moss"},
        ]
    )
    project.build()
    before = project.export()
    assert "3 identified" in identify(project)
    assert [request.query["query.author"] for request in crossref.requests] == ["Placeholder"]
    lichen, moss, bandits = after = project.export()
    for old, new in zip(before, after, strict=True):
        kept = ("path", "title", "venue", "year", "url", "kind")
        assert all(new[key] == old[key] for key in kept if old[key])
        assert new["abstract"]
    assert (bandits["arxiv"], len(bandits["authors"])) == ("2606.00001", 3)
    assert (moss["arxiv"], moss["authors"]) == ("2606.00002", before[1]["authors"])
    assert (lichen["doi"], lichen["year"], lichen["pages"][0]) == ("10.1000/near", 2020, "3")
    assert not project.build("--strict").stderr


@pytest.mark.parametrize(
    ("mine", "why"),
    [
        ({}, "yours has no author"),
        ({"authors": ["Bo van Sample"]}, "its first author is Ada Example"),
        ({"authors": ["Zoe Example"]}, "its first author is Ada Example"),
        ({"title": "Editorial", "authors": ["Ada Example"]}, "needs the same year"),
        ({"title": "Moss on Old Stone", "authors": ["Cy Placeholder"], "year": 1990}, "its year"),
        ({"title": "Moss on New Stone", "authors": ["Cy Placeholder"]}, "10.1000/c fits as well"),
    ],
)
def test_a_title_alone_proves_nothing(project, arxiv, crossref, mine, why):
    arxiv.publish(1, title="Bandits with Many Arms"), arxiv.publish(2, title="Editorial")
    for doi, age in zip("abc", ("Old", "New", "New"), strict=True):
        crossref.publish(f"10.1000/{doi}", title=[f"Moss on {age} Stone"])
    project.write_papers([{"title": "Bandits with Many Arms"} | mine])
    assert re.search(f"Close but refused: content/papers.jsonl:1 .*{why}", identify(project))
    assert len(tree(project.root / "content")) == 1


def test_an_abstract_confirms_a_title_that_has_no_author(project, arxiv):
    arxiv.publish(1, title="Tides", abstract=TIDES)
    project.write_papers([{"title": "Tides", "abstract": TIDES.replace("cheaply", "soon")}])
    identify(project)
    assert [(p["arxiv"], len(p["authors"])) for p in project.export()] == [("2606.00001", 2)]


def test_a_common_title_is_narrowed_by_its_author(project, arxiv):
    for number in range(30):
        arxiv.publish(number, title=f"Sparse Bandit Learning {number}", authors=["Li Wu"])
    arxiv.publish(99, "2020-01-01", title="Sparse Bandit Learning")
    project.write_papers([{"title": "Sparse Bandit Learning", "authors": ["Ada Example"]}])
    assert "Identified: 2606.00099" in identify(project)


def test_an_interrupted_run_resumes_and_a_finished_one_starts_over(project, arxiv):
    arxiv.publish(1, abstract=TIDES), arxiv.publish(2, abstract=MOSS)
    unknown = " ".join(reversed(TIDES.replace(".", "").lower().split())).capitalize() + "."
    listing(project, unknown, TIDES, MOSS)
    arxiv.script, arxiv.outage = [None, None], (429, "", {"Retry-After": "999"})
    result = project.run("add", "--identify", status=1)
    assert "1 identified, 0 already there, 1 not found" in result.stdout
    assert "so 1 of the papers must wait" in result.stderr

    arxiv.outage, arxiv.requests[:] = None, []
    assert "1 identified, 0 already there, 1 not found" in identify(project)
    assert len(arxiv.requests) == 1
    identify(project)
    assert len(arxiv.requests) == 2


def test_crossrefs_outage_does_not_hold_up_arxiv(project, arxiv, crossref):
    crossref.outage = (503, "")
    papers = [arxiv.publish(number, title=f"Bandit Arms of Kind {number}") for number in range(4)]
    project.write_papers([{"title": p["title"], "authors": p["authors"]} for p in papers])
    del arxiv.papers[:3]
    result = project.run("add", "--identify", status=1)
    assert "1 identified" in result.stdout
    assert "Crossref answered with status 503, so 3 of the papers must wait" in result.stderr


def test_the_shipped_catalog_has_three_papers_to_seek(project):
    shutil.copytree(REPOSITORY / "content", project.root / "content", ignore=lambda *_: ["added"])
    assert identify(project).endswith("3 not found\n")


def corpus(size):
    with lzma.open(SHARED / "corpus" / "papers.jsonl.xz") as lines:
        return [json.loads(line) for line in itertools.islice(lines, size)]


def another_version(abstract, draw):
    """With its TeX stripped in one of three ways, and one sentence replaced, but not the last."""
    stripped = re.sub(draw.choice([r"\$[^$]*\$", r"[$\\]", r"\\[a-zA-Z]+|[${}]"]), "", abstract)
    sentences = re.split(r"(?<=[.?!])\s+(?=[A-Z])", stripped)
    new = "Extensive ablations on twelve further benchmarks corroborate these surprising findings."
    sentences[draw.randrange(max(1, len(sentences) - 1))] = new
    return " ".join(sentences)


def score(project, arxiv, papers):
    """Of 200 abstracts that arXiv has and 50 that it lacks: how many are right, and the wrong."""
    draw = random.Random(0)
    papers = sorted(papers, key=lambda paper: "$" not in paper["abstract"])
    with_tex, others = papers[:50], draw.sample(papers[50:], 200)
    held, lacking = with_tex + others[:150], others[150:]
    for number, paper in enumerate(papers):
        if paper not in lacking:
            arxiv.publish(number, **{key: paper[key] for key in ("title", "authors", "abstract")})
    given = [another_version(paper["abstract"], draw) for paper in held[:100]]
    given += [paper["abstract"] for paper in held[100:] + lacking]
    project.write_papers([{"abstract": abstract} for abstract in given])
    found = re.findall(r"Identified: (\S+) .*\(content/papers.jsonl:(\d+)", identify(project))
    pairs = [(papers[int(id_[5:])], (held + lacking)[int(line) - 1]) for id_, line in found]
    wrong = [(ours["title"], theirs["title"]) for ours, theirs in pairs if ours is not theirs]
    return len(pairs) - len(wrong), wrong


@needs_shared
def test_real_abstracts_are_identified_and_none_wrongly(project, arxiv):
    right, wrong = score(project, arxiv, corpus(1500))
    assert (right >= 190, wrong) == (True, []), right


@needs_shared
def test_no_real_abstract_with_another_ending_is_taken_for_the_paper(project, arxiv):
    split = (re.split(r"(?<=[.?!])\s+(?=[A-Z])", paper["abstract"]) for paper in corpus(60))
    papers = [one for one in split if one[4:] and not re.search("http|available", " ".join(one))]
    sequels = []
    for number, (sentences, other) in enumerate(itertools.pairwise(papers)):
        arxiv.publish(number, abstract=" ".join(sentences))
        cut = -1 - number % 2
        sequels.append({"abstract": " ".join(sentences[:cut] + other[cut:])})
    project.write_papers(sequels)
    said = identify(project)
    assert (said.count("Identified"), said.count("If it is the same paper")) == (0, len(sequels))
