"""Over random edits, a URL leads to its own paper or to none, and comes back with its paper.

Thousands of builds are needed, so this calls the stage itself. A record's notes say which paper it
truly is, and no rule reads them.
"""

import datetime
import random

import pytest
from msgspec.structs import replace

from papershelf.catalog import merge_records
from papershelf.core import paths
from papershelf.core.config import Config
from papershelf.core.model import Reading, Record
from papershelf.core.problems import Location
from papershelf.core.runner import Runner
from papershelf.lock.entries import Lock
from papershelf.lock.file import dump_lock, parse_lock
from papershelf.text import Name, parse_text

OLM, BIRCH = Name("Ada", "Olm"), Name("Ben", "Birch")


def words(draw, count):
    return " ".join("".join(draw.choices("bcdfghklmnprstaeou", k=7)) for _ in range(count))


def lookalikes():
    """Different papers that have much in common."""
    draw = random.Random(0)

    def paper(title, *authors, full=False, **facts):
        if full:
            link = f"https://example.org/{words(draw, 1)}"
            facts |= {"abstract": parse_text(words(draw, 30)), "url": link}
        return Record(title=parse_text(title), authors=authors, **facts)

    letters = {"venue": "Pond Letters", "kind": "article"}
    chapter = {"doi": "10.1234/fenlife", "kind": "chapter", "year": 2020}
    return [
        paper("Deep Learning for Image Segmentation", Name("Wei", "Wang"), full=True, year=2018),
        paper("Deep Learning for Speech Recognition", Name("Li", "Wang"), full=True, year=2024),
        paper("Counting Newts in Ditches, Part I", OLM, year=2020),
        paper("Counting Newts in Ditches, Part II", OLM, year=2020),
        paper("Editorial", OLM, year=2018, volume="1", **letters),
        paper("Editorial", OLM, year=2022, volume="5", **letters),
        paper("Tides in Small Ponds", OLM, year=2015, venue="Fen Congress", pages="1-8"),
        paper("Tides in Small Ponds", OLM, BIRCH, year=2020, pages="100-140", **letters),
        paper("Frogs of the Wet Fen", Name("Gil", "Gorse"), pages="1-10", **chapter),
        paper("Owls Hunting at Night", Name("Hal", "Holly"), pages="11-20", **chapter),
        paper("A Toolkit for Marsh Surveys", BIRCH, full=True, arxiv="2401.00010"),
        paper("A Toolkit for Marsh Surveys", BIRCH, full=True, arxiv="2506.00020"),
        paper("Weighing Moss on Walls", url="https://example.org/moss"),
        paper("Weighing Lichen on Roofs", url="https://example.org/lichen"),
        paper("Rain Gauges Compared Again", BIRCH, id="rain"),
        paper("Snow Depth from Shadows", id="snow"),
        paper("", abstract=parse_text(words(draw, 60))),
    ]


def misspell(record, draw):
    *start, last = record.title.plain.split(" ")
    longest = max(start, key=len, default="")
    if len(longest) < 5:
        return record
    return replace(
        record, title=parse_text(" ".join([*start, last]).replace(longest, longest + "e"))
    )


def retitle(record, draw):
    return replace(record, title=parse_text(words(draw, 4))) if record.title else record


def revise_abstract(record, draw):
    kept = record.abstract.plain.split(" ")[:-1]
    return (
        replace(record, abstract=parse_text(f"{' '.join(kept)} {words(draw, 1)}"))
        if kept
        else record
    )


def add_doi(record, draw):
    return replace(record, doi=record.doi or f"10.1234/{words(draw, 1)}")


def move_link(record, draw):
    return replace(record, url=f"https://example.org/{words(draw, 1)}")


def add_author(record, draw):
    new = (Name("Cy", words(draw, 1)),) if record.authors else ()
    return replace(record, authors=record.authors + new)


def rename(record, draw):
    return replace(record, id=record.id and f"{record.notes}-{draw.choice('ab')}")


CORRECTIONS = [misspell, revise_abstract, add_doi, move_link, add_author, rename]


def build(records, lock, day):
    placed = (replace(one, source=Location("papers", line)) for line, one in enumerate(records))
    today = datetime.date(2020, 1, day)
    return merge_records(Reading(tuple(placed)), lock, Config(), Runner(), today)


@pytest.mark.parametrize("seed", range(4))
def test_a_url_stays_with_its_paper(seed):
    for number in range(10):
        follow_history(random.Random(f"{seed} {number}"))


def follow_history(draw):
    versions = {f"p{n}": [replace(one, notes=f"p{n}")] for n, one in enumerate(lookalikes())}
    present, lock, owners, published = {}, Lock(), {}, []
    for day in range(1, 15):
        before, steady = dict(present), set()
        for name, history in versions.items():
            chance = draw.random()
            if name not in present or chance < 0.15:
                present.pop(name, None)
                if draw.random() < 0.5:
                    present[name] = draw.choice(history)
            elif chance < 0.25:
                present[name] = retitle(present[name], draw)
            else:
                if chance < 0.5:
                    present[name] = draw.choice(CORRECTIONS)(present[name], draw)
                steady.add(name)
            history += [present[name]] if name in present else []
        copies = [one for one in present.values() if one.authors and not one.id]
        records = [*present.values(), *draw.sample(copies, min(2, len(copies)))]
        draw.shuffle(records)

        merged = build(records, lock, day)
        lock = parse_lock(dump_lock(merged.lock))
        assert build(records[::-1], lock, day + 1).lock == lock
        assert sorted(paper.notes for paper in merged.papers) == sorted(present)

        leads_to = {paths.paper(paper.id): paper.notes for paper in merged.papers}
        published += [(url, present[name], day) for url, name in leads_to.items()]
        leads_to |= {old: leads_to[new] for old, new in merged.lock.redirects().items()}
        for url, name in leads_to.items():
            assert owners.setdefault(url, name) == name, (url, present[name])
        for url, record, when in published:
            is_corrected = when == day - 1 and record.notes in steady
            if is_corrected or present.get(record.notes) == record:
                assert url in leads_to, (record, before.get(record.notes), present[record.notes])
