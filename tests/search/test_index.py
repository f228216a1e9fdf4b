"""The browser and the build agree on tokens, and the shards score as one whole lunr index does."""

import itertools
import json
import lzma
import random

import pytest
from lunr.builder import Builder
from support import SHARED, hosted, invented_paper, invented_papers, needs_shared, tree

from papershelf.search.words import marked_words, term, words

TOKENISE = """async (json) => {
  const { Index } = await import("../static/js/search/index.js");
  const { tokeniser } = await Index.open("default");
  const [texts, words] = JSON.parse(json);
  return JSON.stringify([
    texts.map((text) => tokeniser.markedWords(text).join(" ")),
    words.map((word) => tokeniser.term(word)),
  ]);
}"""
SCORE = """async (queries) => {
  const { Index } = await import("../static/js/search/index.js");
  const { bm25, score } = await import("../static/js/search/score.js");
  const { anyForm } = await import("../static/js/search/lookup.js");
  const index = await Index.open("default"), ids = await index.file("ids");
  return Promise.all(queries.map(async (words) => {
    const postings = await Promise.all(words.map((word) => anyForm(index, [word])));
    const weighed = postings.map((one) => ({ weights: bm25(index, one.postings), boost: 1 }));
    const scores = score(weighed, [...ids.keys()]);
    return Object.fromEntries([...scores].map(([document, score]) => [ids[document], score]));
  }));
}"""
SUFFIXES = "s ies sses eed ed ing y ly ational izer isation ness ful ative ement ion our e ll yse"


def disagreements(page, site, texts):
    spelled = [" ".join(marked_words(text)) for text in texts]
    distinct = sorted({word.lstrip("-") for line in spelled for word in line.split()})
    page.goto(f"{site}topics/")
    theirs = json.loads(page.evaluate(TOKENISE, json.dumps([texts, distinct])))
    ours = [*spelled, *map(term, distinct)]
    return [
        one
        for one in zip(texts + distinct, ours, theirs[0] + theirs[1], strict=True)
        if one[1] != one[2]
    ]


@needs_shared
def test_same_tokens_for_every_word_of_the_corpus(page, cases_site):
    distinct = set()
    with lzma.open(SHARED / "corpus" / "papers.jsonl.xz", "rt", encoding="utf-8") as lines:
        for paper in map(json.loads, lines):
            distinct.update(
                " ".join([paper["title"], paper["abstract"], *paper["authors"]]).split()
            )
    ordered = sorted(distinct)
    texts = [" ".join(ordered[start : start + 20]) for start in range(0, len(ordered), 20)]
    assert len(distinct) > 300_000
    assert disagreements(page, cases_site, texts) == []


def test_same_tokens_for_odd_words(page, cases_site):
    draw = random.Random(0)
    roots = [
        "".join(letters) for n in range(4) for letters in itertools.product("aeyblst", repeat=n)
    ]
    roots += ["".join(draw.choices("aeiouybclnstwx2", k=draw.randint(4, 8))) for _ in range(1500)]
    texts = [" ".join(root + suffix for suffix in SUFFIXES.split()) for root in roots]
    pieces = [
        *"aZé-–‐ '’+#\\_{$İıßΣσςβϵµя图ガ한ก𠀀𝒪ﬁ²™\u0301\xad\u200b\x00\x85\u2028क़िًب",
        "'s",
        "c#",
        "\\ell",
    ]
    texts += ["".join(draw.choices(pieces, k=8)) for _ in range(5000)]
    assert disagreements(page, cases_site, texts) == []


def tokens(*texts):
    """The terms of some texts, and of their hyphenated pairs run together."""
    marked = [marked_words(text) for text in texts]
    pairs = [pair for one in marked for pair in itertools.pairwise(one) if pair[1][0] == "-"]
    found = [*itertools.chain(*marked), *map("".join, pairs)]
    return [term(word.replace("-", "")) for word in found]


def test_shards_score_as_one_whole_lunr_index(project, page):
    draw = random.Random(0)
    papers = invented_papers(300)
    for paper in papers:
        filler = draw.choices(["north", "well-known", "common", "common"], k=draw.randint(0, 70))
        paper["abstract"] += " " + " ".join(filler)
    project.write_papers(papers)
    project.build()
    assert len(list(project.site.glob("search/*/terms-*.json"))) > 5
    assert b"common" in next(project.site.glob("search/*/positions-0.json")).read_bytes()

    builder = Builder()
    builder.ref("id")
    builder.field("text")
    builder.field("authors")
    for paper in project.export():
        names = [f"{name['given']} {name['family']}" for name in paper["authors"]]
        text = tokens(paper["abstract"], paper["title"], paper["title"])
        builder.add({"id": paper["id"], "text": text, "authors": words(" ".join(names))})
    whole = builder.build()

    others = ["common", "north", "ada", "trials", "wellknown", "known", "baseline"]
    queries = [
        sorted({*draw.sample(words(paper["title"]), 2), *draw.sample(others, 2)})
        for paper in papers[:40]
    ]
    with hosted(project.site) as url:
        page.goto(f"{url}topics/")
        sharded = page.evaluate(SCORE, queries)
    for query, scores in zip(queries, sharded, strict=True):
        wanted = {
            found["ref"]: found["score"] for found in whole.search(" ".join(map(term, query)))
        }
        assert scores == pytest.approx(wanted, abs=1e-9)


def test_a_phrase_of_frequent_words_is_exact(project, ask):
    draw = random.Random(1)
    papers = [
        {
            "id": f"p{n}",
            "title": f"Run {n}",
            "abstract": " ".join(draw.choices(["up", "of", "down"], k=300)),
        }
        for n in range(40)
    ]
    phrase = "up of up down down"
    project.write_papers(papers)
    project.build()
    with hosted(project.site) as url:
        found = {row["id"] for row in ask(url, f'"{phrase}"')["rows"]}
    assert found == {paper["id"] for paper in papers if phrase in paper["abstract"]}
    assert 0 < len(found) < len(papers)


def test_a_new_paper_leaves_most_result_text_in_place(project):
    project.write_papers(invented_papers(600))
    project.build()
    before = tree(project.site / "search" / "rows")
    project.write_papers([invented_paper(600)], "content/new.jsonl")
    project.build()
    after = tree(project.site / "search" / "rows")
    kept = before.keys() & after.keys()
    assert len(before) / 2 < len(kept) < len(after)
    assert all(before[name] == after[name] for name in kept)


def test_papers_without_words(project, ask):
    project.write_papers([{"id": "wordless", "title": "???"}])
    project.build()
    with hosted(project.site) as url:
        assert [ask(url, query)["full"] for query in ("", "word")] == [1, 0]


@pytest.mark.parametrize(
    "spellings",
    [
        "optimise optimised optimisation optimizing",
        "supervise supervised supervision",
        "criticise criticize",
        "neighbourhood neighborhoods",
        "favourite favorite",
        "centre centred centers",
        "labelled labeling",
        "catalogue catalogs",
        "haemoglobin hemoglobin",
        "manoeuvre manoeuvring maneuvers",
        "defence defense",
        "try tries",
    ],
)
def test_spellings_share_a_term(spellings):
    assert len(set(map(term, words(spellings)))) == 1


def test_words_that_differ_keep_their_own_terms():
    different = "four for tour tor pour poor generalization generation general one on are ar use us"
    assert len(set(map(term, different.split()))) == len(different.split())
